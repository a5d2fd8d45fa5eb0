target_sources(volery_engine PRIVATE
  bird_tree.cpp correlation.cpp extents.cpp groups.cpp largest_group.cpp measures.cpp
  principal_axes.cpp spacing.cpp world_measures.cpp)
