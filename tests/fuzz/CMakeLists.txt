# A libFuzzer program for each reader; scripts/fuzz builds and runs them.
foreach(reader tables arrays snapshots scenes rules)
  add_executable(fuzz_${reader} ${reader}.cpp)
  volery_configure(fuzz_${reader})
  target_link_libraries(fuzz_${reader} PRIVATE volery_tracks)
  if(VOLERY_FUZZ)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  else()
    # Known to the linter, and never built.
    set_target_properties(fuzz_${reader} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()

# With sanitizers the kernels take minutes to optimize, which a short run does not win back.
if(VOLERY_FUZZ_BRIEFLY)
  set_property(SOURCE ${PROJECT_BINARY_DIR}/units/src/rules_kernels.cpp TARGET_DIRECTORY volery_engine
    APPEND PROPERTY COMPILE_OPTIONS -O0)
endif()
