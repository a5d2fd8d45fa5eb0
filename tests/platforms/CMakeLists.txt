add_executable(volery_probe probe.c)
volery_configure_c(volery_probe)
target_link_libraries(volery_probe PRIVATE volery_engine)
