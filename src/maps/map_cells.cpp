#include "maps/map_cells.hpp"

#include <algorithm>

#include "maps/focal_view.hpp"
#include "maps/frame_trees.hpp"

namespace volery::core {
namespace {

// The sums of one part of the frames.
class CellSums {
 public:
  CellSums(const Motion& motion, const Maps& maps) : motion_(motion), maps_(maps) {}

  void add_frame(std::size_t frame, const BirdTree& tree, const MapOptions& options) {
    cells_.resize(maps_.side * maps_.side);
    const std::span<const Motion::Sample> samples = motion_.samples_in(frame);
    const double interval = interval_around(motion_, frame);
    for (std::size_t leaf = tree.first_leaf(); leaf < 2 * tree.first_leaf(); ++leaf) {
      if (tree.birds_in(leaf).empty() || is_set(options.stop)) continue;
      near_.clear();
      list_near(tree, tree.box(leaf), BirdTree::kRoot);
      for (const KdItem& bird : tree.birds_in(leaf)) {
        const std::optional<FocalView> view =
            FocalView::of(samples[bird.index], interval, motion_.dimensions, maps_.rest_speed,
                          options.is_y_up || motion_.is_y_up);
        if (view) add_focal(bird, *view);
      }
    }
  }

  // Returns the number of its focal animals.
  double add_to(std::vector<MapCell>& sums) const {
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      sums[cell].samples += cells_[cell].samples;
      sums[cell].turning += cells_[cell].turning;
      sums[cell].speeding += cells_[cell].speeding;
    }
    return focal_count_;
  }

 private:
  // One search serves all the animals of a leaf.
  void list_near(const BirdTree& tree, const Box& from, std::size_t node) {
    if (tree.squared_gap(from, node) > radius_ * radius_) return;
    if (tree.is_leaf(node)) {
      near_.insert(near_.end(), tree.birds_in(node).begin(), tree.birds_in(node).end());
      return;
    }
    list_near(tree, from, 2 * node);
    list_near(tree, from, 2 * node + 1);
  }

  void add_focal(const KdItem& bird, const FocalView& view) {
    ++focal_count_;
    const auto index_of = [&, scale = 1 / maps_.cell_width()](double at) {
      return std::min(static_cast<std::size_t>((at + maps_.reach) * scale), maps_.side - 1);
    };
    for (const KdItem& other : near_) {
      const auto place = view.place_of(motion_.offset(bird.position, other.position), maps_.reach);
      if (!place || other.index == bird.index) continue;
      MapCell& cell = cells_[index_of((*place)[1]) * maps_.side + index_of((*place)[0])];
      ++cell.samples;
      cell.turning += view.turning;
      cell.speeding += view.speeding;
    }
  }

  const Motion& motion_;
  const Maps& maps_;
  double radius_ = maps_.reach * map_diagonal(motion_.dimensions);
  std::vector<KdItem> near_;
  std::vector<MapCell> cells_;
  double focal_count_ = 0;
};

// Of sums. A cell on the middle line is its own image, so it keeps its samples.
void pool_mirror_images(Maps& maps) {
  for (std::size_t index = 0; index < maps.cells.size(); ++index) {
    const std::size_t image = index + maps.side - 1 - 2 * (index % maps.side);
    MapCell &left = maps.cells[index], &right = maps.cells[image];
    if (image == index) left.turning = 0;
    if (image <= index) continue;
    left.samples = right.samples += left.samples;
    left.density = right.density = (left.density + right.density) / 2;
    left.speeding = right.speeding += left.speeding;
    left.turning = -(right.turning -= left.turning);
  }
}

}  // namespace

Status fill_cells(const Motion& motion, const MapOptions& options, Maps& maps) {
  std::vector<CellSums> parts(kFrameParts, CellSums(motion, maps));
  VOLERY_TRY(
      visit_frames(motion, options, [&](std::size_t part, std::size_t frame, const BirdTree& tree) {
        parts[part].add_frame(frame, tree, options);
      }));
  maps.cells.resize(maps.side * maps.side);
  double focal_count = 0;
  for (const CellSums& part : parts) focal_count += part.add_to(maps.cells);
  const double width = maps.cell_width();
  const double room = width * width * (maps.dimensions == 3 ? 2 * kSlabShare * maps.reach : 1);
  const auto center = [&](std::size_t index) {
    return (static_cast<double>(index) + 0.5 - static_cast<double>(maps.side) / 2) * width;
  };
  for (MapCell& cell : maps.cells) {
    cell.density =
        focal_count > 0 ? static_cast<double>(cell.samples) / focal_count / room : Motion::kNone;
  }
  if (maps.is_mirrored) pool_mirror_images(maps);
  for (std::size_t index = 0; index < maps.cells.size(); ++index) {
    MapCell& cell = maps.cells[index];
    const double share =
        cell.samples >= maps.min_samples ? 1 / static_cast<double>(cell.samples) : Motion::kNone;
    cell.right = center(index % maps.side);
    cell.ahead = center(index / maps.side);
    cell.turning *= share;
    cell.speeding *= share;
  }
  return {};
}

}  // namespace volery::core
