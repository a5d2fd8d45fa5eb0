# What the Python module shares. It needs no library but the engine.
add_library(volery_scene_io STATIC input_file.cpp scene_page.cpp text_reader.cpp)
volery_configure(volery_scene_io)
target_link_libraries(volery_scene_io PUBLIC volery_engine)
if(NOT VOLERY_TOOLS)
  return()
endif()

find_package(fmt 9 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo>=1.16)

add_library(volery_io STATIC
  cells.cpp column_roles.cpp csv_writers.cpp heading.cpp npy_reader.cpp npy_writer.cpp
  number_reader.cpp output_file.cpp output_target.cpp table_header.cpp table_rows.cpp
  track_columns.cpp track_motion.cpp track_order.cpp track_start.cpp track_table.cpp
  track_times.cpp tracks.cpp wide_columns.cpp)
target_sources(volery_io PRIVATE
  plot.cpp plot_axis.cpp plot_canvas.cpp plot_curves.cpp plot_heat_map.cpp plot_page.cpp)
volery_configure(volery_io)
target_link_libraries(volery_io PUBLIC volery_scene_io fmt::fmt PkgConfig::cairo
  PRIVATE FastFloat::fast_float)
