// One species in the GPU's memory, and the index that is built from it.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <utility>

#include "base/limits.hpp"
#include "gpu/index_kernels.hpp"
#include "gpu/memory.hpp"
#include "rules/backend.hpp"
#include "space/sight.hpp"

namespace volery::core::HWY_NAMESPACE {

// A call that returns false has found no room, and has left the birds as they were.
class DeviceFlock {
 public:
  explicit DeviceFlock(Device& device) : device_(&device) {}

  // Without the cells or the tree, which take a few bytes more.
  static std::size_t bytes_for(const FlockSize& size) {
    const std::size_t words = 2 * (size.layout.columns() + 1) + 2;
    return size.capacity * (4 * words + (size.layout.perches ? 2 : 1) * sizeof(Record) +
                            (size.layout.dimensions == 3 ? sizeof(RecordTail) : 0));
  }

  // This one may lose the birds.
  [[nodiscard]] bool reserve(const FlockSize& size) {
    const std::size_t room = stride_for(size.capacity);
    for (int set = 0; set < 2; ++set) {
      if (!values_[set].reserve(room * size.layout.columns()) || !ids_[set].reserve(room) ||
          !numbers_[set].reserve(room))
        return false;
    }
    return records_.reserve(room) && true_records_.reserve(size.layout.perches ? room : 0) &&
           tails_.reserve(size.layout.dimensions == 3 ? room : 0) && surveys_.reserve(2) &&
           scales_.reserve(1);
  }

  // Makes it so many birds, whose values are yet to be written.
  [[nodiscard]] bool shape_like(const Layout& layout, std::size_t count) {
    if (!reserve({count, layout})) return false;
    const auto view_of = [&](int set) {
      return BirdsView(layout, count, stride_for(count), values_[set].data(), ids_[set].data());
    };
    birds_ = view_of(0);
    index_.sorted = view_of(1);
    forget_index();
    return true;
  }

  [[nodiscard]] bool load(const Birds& from) {
    if (!shape_like(from.layout(), from.size())) return false;
    if (from.size() == 0) return true;
    device_->upload(birds_.ids(), from.ids(), from.size() * sizeof(std::int32_t));
    for (int column = 0; column < from.layout().columns(); ++column)
      device_->upload(birds_.column(column), from.column(column), from.size() * sizeof(float));
    return true;
  }

  void fetch(Birds& to) const {
    if (to.size() == 0) return;
    device_->download(to.ids(), birds_.ids(), to.size() * sizeof(std::int32_t));
    for (int column = 0; column < to.layout().columns(); ++column)
      device_->download(to.column(column), birds_.column(column), to.size() * sizeof(float));
    to.pad();
  }

  const BirdsView& birds() const { return birds_; }
  const Index& index() const { return index_; }
  const IndexRequest& request() const { return request_; }
  // One number for each bird, free from one index to the next.
  std::int32_t* spare_numbers() const {
    return reinterpret_cast<std::int32_t*>(numbers_[1].data());
  }

  // After the birds have been moved without a census.
  void forget_index() { progress_ = Progress::none; }

  // Until the next index is built, this one holds the birds as they were before the step.
  void take_back_step() {
    std::swap(birds_, index_.sorted);
    forget_index();
  }

  // For the kernel that writes the birds' next state to take, which saves a pass over them.
  Census begin_census() {
    progress_ = Progress::counted;
    if (!index_.grid.exists() && ++steps_on_tree_ >= kStepsBetweenTries &&
        grid_for(request_).exists())
      progress_ = Progress::none;
    return census();
  }

  // Whether build_index() will wait for the census.
  bool watches_crowding() const { return index_.grid.exists() && request_.sight.neighbors > 0; }

  [[nodiscard]] bool build_index(const IndexRequest& request) {
    if (request != request_) progress_ = Progress::none;
    request_ = request;
    if (progress_ == Progress::indexed) return true;
    const bool built = birds_.layout().dimensions == 2 ? build<2>() : build<3>();
    progress_ = built ? Progress::indexed : Progress::none;
    return built;
  }

 private:
  enum class Progress : std::uint8_t { none, counted, indexed };

  // With more crowded pairs than this for each bird, the tree finds the nearest sooner than the
  // grid.
  static constexpr std::size_t kMostCrowding = 4;
  static constexpr int kStepsBetweenTries = 32;  // of the grid, after it was found too crowded

  static std::size_t stride_for(std::size_t birds) { return (birds / 32 + 1) * 32; }

  // None for an open world, a nearly empty one, or one so small that a search would meet itself.
  GridLayout grid_for(const IndexRequest& request, double columns_per_row) const {
    constexpr double kMostCellsPerBird = 4;  // each takes 8 bytes
    const Arena& arena = request.arena;
    GridLayout grid;
    double total = 1;
    for (int axis = 0; axis < arena.dimensions; ++axis) {
      const double radii =
          static_cast<double>(arena.size[axis]) / arena.widened(request.sight.reach(), axis);
      if (arena.edges == Edges::open || (arena.wraps() && radii < 3)) return {};
      const double count = std::max(1.0, std::floor(axis == 0 ? radii * columns_per_row : radii));
      total *= count;
      if (total > kMostCellsPerBird * static_cast<double>(birds_.size()) + 4096) return {};
      grid.cells[axis] = static_cast<int>(count);
      grid.cells_per_unit[axis] = static_cast<float>(count / arena.size[axis]);
      grid.row_height[axis] = static_cast<float>(arena.size[axis] / count);
      grid.origin[axis] = arena.origin[axis];
      grid.slack[axis] = arena.farthest(axis) * 0x1p-20F;
    }
    static_assert(kMostCellsPerBird * kMaxBirds < INT32_MAX / 2);
    return grid;
  }

  GridLayout grid_for(const IndexRequest& request) const {
    const GridLayout narrow = grid_for(request, 4);
    return narrow.exists() ? narrow : grid_for(request, 2);
  }

  Survey* survey() const { return surveys_.data() + survey_number_; }
  Census census() const {
    return {survey(), index_.grid, cell_counts_.data(), numbers_[0].data(), watches_crowding()};
  }

  template <int D>
  bool build() {
    index_.world = request_.arena;
    index_.records = records_.data();
    index_.true_records = birds_.layout().perches ? true_records_.data() : nullptr;
    index_.tails = tails_.data();
    index_.scales = scales_.data();
    if (progress_ == Progress::none && !count<D>()) return false;
    if (watches_crowding()) {
      unsigned long long pairs = 0;
      device_->download(&pairs, &survey()->crowded_pairs, sizeof pairs);
      if (pairs > kMostCrowding * birds_.size()) index_.grid = {};
    }
    if (!(index_.grid.exists() ? sort_by_cell<D>() : sort_along_curve<D>())) return false;
    survey_number_ = 1 - survey_number_;
    return (index_.grid.exists() && !request_.needs_tree) || build_tree<D>();
  }

  template <int D>
  bool count() {
    index_.grid = grid_for(request_);
    steps_on_tree_ = 0;
    const std::size_t cells = index_.grid.cell_count() + 1;
    if (!cell_counts_.reserve(cells) || !cell_starts_.reserve(cells)) return false;
    device_->zero(cell_counts_.data(), cells * sizeof(std::uint32_t));
    device_->zero(surveys_.data(), 2 * sizeof(Survey));
    device_->for_each(birds_.size(), CountBirds<D>{census(), birds_});
    return true;
  }

  Placement placement() const {
    return {birds_, index_, survey(), surveys_.data() + 1 - survey_number_,
            request_.sight.by_heading};
  }

  template <int D>
  bool sort_by_cell() {
    index_.cell_starts = cell_starts_.data();
    if (!device_->exclusive_sum(cell_counts_.data(), cell_starts_.data(),
                                index_.grid.cell_count() + 1))
      return false;
    device_->for_each(birds_.size(), PlaceByCell<D>{placement(), census()});
    return true;
  }

  // Whether many birds share a key, as a flock's do when another is very far away. Their boxes
  // would all overlap.
  bool is_too_coarse(const std::uint64_t* sorted_keys) {
    constexpr std::size_t kTooFewToMatter = 2048;
    if (birds_.size() < kTooFewToMatter) return false;
    device_->for_each(birds_.size() / kLeafSize - 1, CountTiedLeaves{sorted_keys, survey()});
    std::uint32_t tied = 0;
    device_->download(&tied, &survey()->tied_leaves, sizeof tied);
    return std::size_t{tied} * tied * kLeafSize > birds_.size();
  }

  template <int D>
  bool sort_along_curve() {
    if (birds_.size() == 0) return true;
    // The records are not written until the keys are done with.
    auto* const room = reinterpret_cast<std::uint64_t*>(records_.data());
    std::uint64_t* keys[2] = {room, room + stride_for(birds_.size())};
    std::uint32_t* slots[2] = {numbers_[0].data(), numbers_[1].data()};
    const auto sort_by = [&](CurvePass pass) {
      device_->for_each(birds_.size(), FindCurveKeys<D>{birds_, survey(), pass, keys[0], slots[0]});
      return device_->sort(keys, slots, birds_.size(), D * FindCurveKeys<D>::kBitsPerAxis);
    };
    if (!sort_by(CurvePass::first)) return false;
    if (is_too_coarse(keys[0]) && !(sort_by(CurvePass::fine) && sort_by(CurvePass::coarse)))
      return false;
    device_->for_each(birds_.size(), PlaceInOrder<D>{placement(), slots[0]});
    return true;
  }

  template <int D>
  bool build_tree() {
    const std::size_t leaves = std::bit_ceil((birds_.size() + kLeafSize - 1) / kLeafSize);
    if (!nodes_.reserve(2 * leaves) || !lowest_ids_.reserve(2 * leaves)) return false;
    index_.lowest_ids = lowest_ids_.data();
    index_.boxes = {nodes_.data(), leaves};
    device_->for_each(leaves, EncloseLeaves<D>{index_, nodes_.data()});
    for (auto filled = static_cast<std::uint32_t>(leaves); filled > 1;) {
      const int levels = std::min(std::countr_zero(filled), JoinNodes::kMostLevels);
      filled >>= levels;
      device_->for_each(filled, JoinNodes{nodes_.data(), lowest_ids_.data(), filled, levels});
    }
    return true;
  }

  Device* device_;
  BirdsView birds_;  // the newest state
  Index index_;
  IndexRequest request_;
  Progress progress_ = Progress::none;
  int survey_number_ = 0;  // a step reads one survey's results while it fills the other
  int steps_on_tree_ = 0;

  DeviceArray<float> values_[2];  // the birds, then the index's copy
  DeviceArray<std::int32_t> ids_[2];
  DeviceArray<std::uint32_t> numbers_[2];  // ranks in cells, or slots as they are sorted
  DeviceArray<Record> records_, true_records_;
  DeviceArray<RecordTail> tails_;
  DeviceArray<Survey> surveys_;
  DeviceArray<Scales> scales_;
  DeviceArray<std::uint32_t> cell_counts_, cell_starts_;
  DeviceArray<Box> nodes_;
  DeviceArray<std::int32_t> lowest_ids_;
};

}  // namespace volery::core::HWY_NAMESPACE
