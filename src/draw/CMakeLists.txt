add_library(volery_draw STATIC)
volery_configure(volery_draw)
# Without traps, GCC may turn branches into vector code. That changes no result.
target_compile_options(volery_draw PRIVATE -fno-exceptions -fno-trapping-math $<$<CONFIG:>:-O2>)
volery_add_folder(volery_draw ../frame HOT)
volery_add_folder(volery_draw . HOT)
target_link_libraries(volery_draw PUBLIC volery_engine)
