find_package(GTest REQUIRED)
include(GoogleTest)

# One test program for a folder: volery_add_tests(NAME SOURCES a.cpp b.cpp [LIBRARIES more]).
function(volery_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  volery_configure(${name}_tests)
  # Test bodies are long and run once; optimizing them would take longer than they do.
  target_compile_options(${name}_tests PRIVATE -O1)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE volery_engine GTest::gmock_main ${arg_LIBRARIES})
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file ${folders})
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
