// An index of things with extent: obstacles and fields.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "space/box_tree.hpp"

namespace volery::core {

class BoxList {
 public:
  static constexpr Box kEverywhere{{-Box::kFar, -Box::kFar, -Box::kFar},
                                   {Box::kFar, Box::kFar, Box::kFar}};

  // The leaves' order follows from the boxes alone, so floats may be summed in it.
  [[nodiscard]] bool build(std::span<const Box> boxes);

  bool empty() const { return items_.empty(); }
  const BoxTree& tree() const { return tree_; }
  std::uint32_t item_at(std::size_t leaf) const { return items_[leaf]; }

 private:
  BoxTree tree_;
  std::vector<std::uint32_t> items_;
};

Box box_around(const Point& center, const Point& half_size, float margin);

}  // namespace volery::core
