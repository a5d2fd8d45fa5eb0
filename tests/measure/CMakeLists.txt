volery_add_tests(measure SOURCES extras_test.cpp measures_test.cpp nearness_test.cpp LIBRARIES volery_test_support)
