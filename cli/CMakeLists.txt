find_package(CLI11 2.1 REQUIRED)

# What volery and volery-mpi share.
add_library(volery_cli_common STATIC
  arguments.cpp command_line.cpp interruption.cpp output_claims.cpp program.cpp progress_bar.cpp
  scene_options.cpp sweep.cpp sweep_outputs.cpp terminal.cpp)
volery_configure(volery_cli_common)
target_link_libraries(volery_cli_common PUBLIC volery_study PRIVATE CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS VOLERY_RELEASE="${PROJECT_VERSION}")

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI 3 QUIET COMPONENTS CXX)
if(MPI_FOUND)
  add_executable(volery_mpi mpi_main.cpp mpi_post.cpp mpi_runners.cpp)
  set_target_properties(volery_mpi PROPERTIES OUTPUT_NAME volery-mpi)
  volery_configure(volery_mpi)
  target_link_libraries(volery_mpi PRIVATE volery_cli_common MPI::MPI_CXX)
endif()

add_executable(volery_cli
  main.cpp page.cpp run.cpp run_outputs.cpp run_start.cpp scenes.cpp summary.cpp)
target_sources(volery_cli PRIVATE measure.cpp measure_outputs.cpp track_meter.cpp track_options.cpp)
set_target_properties(volery_cli PROPERTIES OUTPUT_NAME volery)
volery_configure(volery_cli)
target_link_libraries(volery_cli PRIVATE volery_cli_common)
target_sources(volery_cli PRIVATE render.cpp render_options.cpp render_source.cpp)
target_link_libraries(volery_cli PRIVATE volery_film)

set(page_source ${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp)
add_custom_command(OUTPUT ${page_source} DEPENDS ${page} embed_page.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DSOURCE=${page_source}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake)
target_sources(volery_cli PRIVATE ${page_source})
target_include_directories(volery_cli PRIVATE .)
