volery_add_tests(play SOURCES experiments_test.cpp session_test.cpp setup_test.cpp
  LIBRARIES volery_test_support)
