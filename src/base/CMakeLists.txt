target_sources(volery_engine PRIVATE float_mode.cpp words.cpp)
