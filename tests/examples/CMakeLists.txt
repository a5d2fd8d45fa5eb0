# The examples, on the shared library. examples.test.js runs them.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples)
volery_configure_c(text_sky)
foreach(example watch_order lagoon)
  if(TARGET ${example})
    target_compile_options(${example} PRIVATE -O1 -Wall -Wextra -Wshadow -fno-exceptions -fno-rtti)
  endif()
endforeach()
