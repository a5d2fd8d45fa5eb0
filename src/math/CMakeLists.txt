target_sources(volery_engine PRIVATE functions.cpp)
