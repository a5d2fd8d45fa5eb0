if(NOT VOLERY_TOOLS)
  return()
endif()
volery_add_tests(film
  SOURCES mishaps_test.cpp pictures_test.cpp points_test.cpp tracks_test.cpp video_test.cpp)
add_dependencies(film_tests volery_cli)
target_compile_definitions(film_tests PRIVATE VOLERY_PROGRAM="$<TARGET_FILE:volery_cli>")
