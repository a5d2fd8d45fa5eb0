if(NOT VOLERY_TOOLS)
  return()
endif()
volery_add_tests(study SOURCES sweep_test.cpp LIBRARIES volery_study)
