add_library(volery_test_support STATIC birds.cpp clearance.cpp reference.cpp scenes.cpp worlds.cpp)
volery_configure(volery_test_support)
target_include_directories(volery_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(volery_test_support PUBLIC volery_engine GTest::gtest)
