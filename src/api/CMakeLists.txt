target_sources(volery_engine PRIVATE
  c_change.cpp c_create.cpp c_read.cpp default_runtime.cpp entry.cpp handle.cpp hosted_world.cpp
  settings.cpp thread_pool.cpp)
set_property(SOURCE c_create.cpp TARGET_DIRECTORY volery_engine
  APPEND PROPERTY COMPILE_DEFINITIONS VOLERY_RELEASE="${PROJECT_VERSION}")
