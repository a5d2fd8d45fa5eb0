find_package(rapidcheck REQUIRED)
volery_add_tests(rules
  SOURCES all_pairs_test.cpp cases_test.cpp classic_test.cpp couzin_test.cpp fields_test.cpp
    obstacles_test.cpp species_test.cpp starling_test.cpp turning_influences_test.cpp
    turning_step_test.cpp vicsek_test.cpp
  LIBRARIES volery_test_support rapidcheck)
target_compile_definitions(rules_tests PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
