target_sources(volery_engine PRIVATE
  controls.cpp experiments.cpp fitting.cpp pointer.cpp session.cpp setup.cpp tools.cpp)
