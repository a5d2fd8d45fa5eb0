if(NOT VOLERY_TOOLS)
  return()
endif()
volery_add_tests(io
  SOURCES output_test.cpp scene_page_test.cpp text_reader_test.cpp thread_pool_test.cpp
          track_start_test.cpp tracks_test.cpp
  LIBRARIES volery_io)
target_sources(io_tests PRIVATE plot_test.cpp)
