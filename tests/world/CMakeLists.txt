volery_add_tests(world
  SOURCES events_test.cpp extremes_test.cpp inert_keys_test.cpp same_bits_test.cpp
  LIBRARIES volery_test_support)

# A program of its own, since it watches every allocation. Apple's linker cannot wrap a symbol.
if(NOT APPLE)
  volery_add_tests(allocation SOURCES allocation_test.cpp LIBRARIES volery_test_support)
  target_link_options(allocation_tests PRIVATE LINKER:--wrap=malloc)
endif()
