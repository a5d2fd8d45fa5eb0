#include "measure/bird_tree.hpp"

#include "base/freed_memory.hpp"
#include "base/sort.hpp"

namespace volery::core {
namespace {

float into_period(float coordinate, float period) {
  if (coordinate >= 0 && coordinate < period) return coordinate;
  const double image = coordinate - std::floor(double{coordinate} / period) * period;
  return std::clamp(static_cast<float>(image), 0.0F, period);
}

}  // namespace

std::optional<BirdTree> BirdTree::of(const BirdList& birds, const std::optional<Point>& wrap_size) {
  BirdTree tree;
  tree.dimensions_ = birds.dimensions;
  tree.items_.resize(birds.size());
  for (int axis = 0; axis < birds.dimensions; ++axis) {
    const float period = wrap_size ? (*wrap_size)[axis] : 0;
    if (period > 0) tree.period_[axis] = period;
    for (std::uint32_t bird = 0; bird < tree.size(); ++bird) {
      const float at = birds.positions[std::size_t{bird} * birds.dimensions + axis];
      tree.items_[bird].position[axis] = period > 0 ? into_period(at, period) : at;
      tree.items_[bird].index = bird;
    }
  }
  std::vector<KdItem> scratch(tree.size());
  order_as_kd_tree(tree.items_, scratch, kLeafSize);
  scratch = std::vector<KdItem>();
  give_back_freed_memory(tree.size());

  // Only now, so that the boxes can take the place of the scratch.
  const std::size_t leaves = (birds.size() + kLeafSize - 1) / kLeafSize;
  if (!tree.boxes_.reserve(leaves)) return std::nullopt;
  tree.boxes_.resize(leaves);
  for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
    Box& box = tree.boxes_.leaf(leaf) = {};
    for (const KdItem& bird : tree.birds_in(tree.first_leaf() + leaf)) {
      box.enclose({bird.position, bird.position});
    }
  }
  tree.boxes_.join_leaves();
  return tree;
}

void BirdTree::list_within(Point center, double radius, std::vector<std::uint32_t>& indices) const {
  for (int axis = 0; axis < dimensions_; ++axis) {
    if (period_[axis] == kInfinity) continue;
    center[axis] = into_period(center[axis], static_cast<float>(period_[axis]));
  }
  indices.clear();
  add_within(kRoot, center, radius * radius, indices);
  sort_by(indices);
}

void BirdTree::add_within(std::size_t node, const Point& center, double squared_radius,
                          std::vector<std::uint32_t>& indices) const {
  if (squared_gap({center, center}, node) > squared_radius) return;
  if (!is_leaf(node)) {
    add_within(2 * node, center, squared_radius, indices);
    add_within(2 * node + 1, center, squared_radius, indices);
    return;
  }
  for (const KdItem& bird : birds_in(node)) {
    if (squared_distance(center, bird.position) <= squared_radius) indices.push_back(bird.index);
  }
}

}  // namespace volery::core
