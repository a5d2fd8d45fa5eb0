# Most of a small file's compile time goes to the standard headers, so the files of a folder are
# compiled as one unit, in units/ of the build. Their private names must therefore differ.
# Files with vector code make a second unit, which is compiled for each vector target.

# volery_add_unit(TARGET NAME [HOT|COLD] FILE...). Only a hot unit is worth the time that -O3 takes.
# A cold one takes little of the time of a step or a picture, so in the page it is made as small
# as can be.
function(volery_add_unit target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "HOT;COLD" "" "")
  set(plain "")
  set(kernels "")
  foreach(file ${arg_UNPARSED_ARGUMENTS})
    cmake_path(ABSOLUTE_PATH file)
    file(STRINGS ${file} is_kernel REGEX "^HWY_BEFORE_NAMESPACE")
    if(is_kernel)
      string(APPEND kernels "#include \"${file}\"\n")
    else()
      string(APPEND plain "#include \"${file}\"\n")
    endif()
  endforeach()

  set(sources ${PROJECT_BINARY_DIR}/units/${name}.cpp)
  file(CONFIGURE OUTPUT ${sources} CONTENT "@plain@" @ONLY)
  if(kernels)
    set(unit ${PROJECT_BINARY_DIR}/units/${name}_kernels.cpp)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/kernels.cpp.in ${unit} @ONLY)
    list(PREPEND sources ${unit})
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
      # Clang would join stores of zeros into a memory.fill, for which a browser calls a C function.
      set_property(SOURCE ${unit} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS -fno-builtin-memset)
    endif()
  endif()
  target_sources(${target} PRIVATE ${sources})

  if(arg_HOT)
    set(level $<$<CONFIG:MinSizeRel>:-O3>)
  elseif(arg_COLD)
    set(level $<$<CONFIG:Release>:-O2> $<$<AND:$<CONFIG:MinSizeRel>,$<CXX_COMPILER_ID:Clang>>:-Oz>)
  elseif(NOT target MATCHES "_tests$")
    set(level $<$<CONFIG:Release>:-O2>)
  endif()
  set_property(SOURCE ${sources} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${level})
endfunction()

# volery_add_folder(TARGET FOLDER [HOT|COLD] [EXCEPT FILE...]): every .cpp file there, as one unit.
function(volery_add_folder target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" EXCEPT)
  get_filename_component(folder ${folder} ABSOLUTE)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(file ${arg_EXCEPT})
    list(FILTER files EXCLUDE REGEX "/${file}$")
  endforeach()
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${folder})
  volery_add_unit(${target} ${name} ${arg_UNPARSED_ARGUMENTS} ${files})
endfunction()

# The rules, and every model, field and shape, in the order in which they can be one unit.
function(volery_rule_files result)
  set(all "")
  foreach(folder rules shapes fields models catalog)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
    list(APPEND all ${files})
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()

function(volery_add_rules target)
  volery_rule_files(rules)
  file(GLOB cpu CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cpu/*.cpp)
  volery_add_unit(${target} src/rules HOT ${rules} ${cpu})
endfunction()
