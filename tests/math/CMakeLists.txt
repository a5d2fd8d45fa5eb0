volery_add_tests(math SOURCES functions_test.cpp)
