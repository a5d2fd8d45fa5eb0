add_executable(volery_probe probe.c)
volery_configure_c(volery_probe)
# On Windows the DLL is what games use. Elsewhere one file runs under an emulator with no libraries.
target_link_libraries(volery_probe PRIVATE $<IF:$<PLATFORM_ID:Windows>,volery,volery_engine>)
