find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# A C program on a sanitized library needs the sanitizers' C++ runtime.
if(CMAKE_BUILD_TYPE STREQUAL Sanitized)
  set(CMAKE_C_LINK_EXECUTABLE ${CMAKE_CXX_LINK_EXECUTABLE})
endif()

add_library(volery_test_support STATIC)
volery_configure(volery_test_support)
volery_add_folder(volery_test_support support)
target_include_directories(volery_test_support PUBLIC .)
target_compile_definitions(volery_test_support PUBLIC VOLERY_PROJECT="${PROJECT_SOURCE_DIR}"
  $<$<CONFIG:Sanitized>:VOLERY_SANITIZED>)
target_link_libraries(volery_test_support PUBLIC volery_engine GTest::gtest)

# One program for a folder of tests: volery_add_tests(FOLDER [LIBRARIES more] [EXCEPT a.cpp]).
function(volery_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;EXCEPT")
  add_executable(${name}_tests)
  volery_configure(${name}_tests)
  volery_add_folder(${name}_tests ${name} EXCEPT ${arg_EXCEPT})
  # Test bodies are long and run once; optimizing them would take longer than they do.
  target_compile_options(${name}_tests PRIVATE -Og)
  target_link_libraries(${name}_tests PRIVATE volery_test_support GTest::gmock_main ${arg_LIBRARIES})
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60)
endfunction()

foreach(folder math language scene space world measure api)
  volery_add_tests(${folder})
endforeach()
volery_add_tests(draw LIBRARIES volery_draw)
volery_add_tests(play LIBRARIES volery_play)
volery_add_tests(rules LIBRARIES rapidcheck)

# The GPU's back end, compiled for the host.
add_library(volery_emulated_gpu STATIC gpu/emulated_gpu.cpp gpu/emulated_memory.cpp)
volery_configure(volery_emulated_gpu)
target_compile_options(volery_emulated_gpu PRIVATE $<$<CONFIG:Release>:-O2>)
target_include_directories(volery_emulated_gpu PRIVATE . ${PROJECT_BINARY_DIR})
target_link_libraries(volery_emulated_gpu PRIVATE volery_engine)
# GCC then reports each of its loads and stores to emulated_memory.cpp. No sanitizer's library is used.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set_source_files_properties(gpu/emulated_gpu.cpp PROPERTIES COMPILE_OPTIONS -fsanitize=kernel-address)
  target_compile_definitions(volery_emulated_gpu PUBLIC VOLERY_WATCHES_MEMORY)
endif()
volery_add_tests(gpu LIBRARIES volery_emulated_gpu EXCEPT emulated_gpu.cpp emulated_memory.cpp)

# A program of its own, since it watches every allocation. Apple's linker cannot wrap a symbol, and
# a sanitizer brings its own allocator.
if(NOT APPLE AND NOT CMAKE_BUILD_TYPE STREQUAL Sanitized)
  volery_add_tests(allocation)
  target_link_options(allocation_tests PRIVATE LINKER:--wrap=malloc)
endif()

add_executable(c_program api/c_program.c)
volery_configure_c(c_program)
target_link_libraries(c_program PRIVATE volery_engine)
add_test(NAME api.CProgram COMMAND c_program)

# For scripts/refresh-reference, and the test that its pages are fresh.
add_executable(key_reference ${PROJECT_SOURCE_DIR}/scripts/reference/keys.cpp)
volery_configure(key_reference)
target_compile_options(key_reference PRIVATE -Og)
target_link_libraries(key_reference PRIVATE volery_engine)

add_subdirectory(examples)
add_subdirectory(platforms)

if(VOLERY_TOOLS)
  add_subdirectory(fuzz)
  find_package(PNG REQUIRED)
  volery_add_tests(io LIBRARIES volery_tracks PkgConfig::cairo)
  volery_add_tests(assets LIBRARIES volery_assets PNG::PNG)
  volery_add_tests(maps LIBRARIES volery_maps)
  volery_add_tests(study LIBRARIES volery_study)
  volery_add_tests(film LIBRARIES volery_film)
  if(TARGET volery_mpi)
    volery_add_tests(cli)
    add_dependencies(cli_tests volery_mpi)
  else()
    volery_add_tests(cli EXCEPT sweep_mpi_test.cpp)
  endif()
  foreach(tests cli_tests film_tests)
    add_dependencies(${tests} volery_cli)
    target_compile_definitions(${tests} PRIVATE VOLERY_PROGRAM="$<TARGET_FILE:volery_cli>")
  endforeach()
endif()
