find_package(Threads REQUIRED)

add_library(volery_study STATIC
  campaign.cpp findings.cpp journal.cpp runners.cpp sweep.cpp sweep_plot.cpp trial.cpp
  variation.cpp)
volery_configure(volery_study)
target_link_libraries(volery_study PUBLIC volery_io PRIVATE Threads::Threads)
set_source_files_properties(sweep.cpp PROPERTIES
  COMPILE_DEFINITIONS VOLERY_RELEASE="${PROJECT_VERSION}")
