volery_add_tests(scene SOURCES change_test.cpp read_test.cpp reference_test.cpp write_test.cpp)
target_compile_definitions(scene_tests PRIVATE SCENE_DOC="${PROJECT_SOURCE_DIR}/docs/scene.md")
