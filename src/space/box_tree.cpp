#include "space/box_tree.hpp"

#include <bit>

namespace volery::core {

std::size_t BoxTree::width_for(std::size_t leaves) { return std::bit_ceil(leaves); }

void BoxTree::resize(std::size_t leaves) {
  first_leaf_ = width_for(leaves);
  for (std::size_t index = leaves; index < first_leaf_; ++index) leaf(index) = {};
}

void BoxTree::join_leaves() {
  for (std::size_t node = first_leaf_ - 1; node > 0; --node) {
    nodes_[node] = nodes_[2 * node];
    nodes_[node].enclose(nodes_[2 * node + 1]);
  }
}

}  // namespace volery::core
