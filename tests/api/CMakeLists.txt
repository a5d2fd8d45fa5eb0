volery_add_tests(api SOURCES c_interface_test.cpp lockstep_test.cpp world_test.cpp)

add_executable(c_program c_program.c)
volery_configure_c(c_program)
target_link_libraries(c_program PRIVATE volery_engine)
add_test(NAME api.CProgram COMMAND c_program)
