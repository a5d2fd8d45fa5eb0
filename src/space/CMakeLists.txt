target_sources(volery_engine PRIVATE
  box_list.cpp box_tree.cpp collide.cpp grid.cpp heeded.cpp index.cpp kd_order.cpp nearest.cpp
  settle.cpp simd.cpp solids.cpp sums.cpp survey.cpp)
