target_sources(volery_engine PRIVATE
  become.cpp events.cpp id_order.cpp population.cpp snapshot.cpp steering.cpp step.cpp world.cpp)
