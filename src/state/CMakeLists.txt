target_sources(volery_engine PRIVATE birds.cpp)
