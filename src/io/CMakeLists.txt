# What the Python module shares. It needs no library but the engine.
set(shared input_file.cpp scene_page.cpp text_reader.cpp)
add_library(volery_scene_io STATIC)
volery_configure(volery_scene_io)
volery_add_unit(volery_scene_io src/scene_io ${shared})
target_link_libraries(volery_scene_io PUBLIC volery_engine)
if(NOT VOLERY_TOOLS)
  return()
endif()

find_package(fmt 9 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo>=1.16)

add_library(volery_io STATIC)
volery_configure(volery_io)
volery_add_folder(volery_io . EXCEPT ${shared})
target_link_libraries(volery_io PUBLIC volery_scene_io fmt::fmt PkgConfig::cairo
  PRIVATE FastFloat::fast_float)
