target_sources(volery_engine PRIVATE
  avoidance.cpp couzin.cpp field_forces.cpp fields.cpp hunting.cpp reynolds.cpp starling.cpp
  vicsek.cpp)
