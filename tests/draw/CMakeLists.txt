volery_add_tests(draw SOURCES painter_test.cpp LIBRARIES volery_test_support)
