#include "space/survey.hpp"
#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

Survey survey_birds(const Birds& birds, SlotRun chunk) {
  Survey survey;
  const Layout& layout = birds.layout();
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    const float* const positions = birds.column(axis);
    const float* const velocities = birds.column(layout.velocity() + axis);
    Floats low = floats(Box::kFar);
    Floats high = floats(-Box::kFar);
    Floats fastest = floats(survey.fastest);
    for (std::size_t slot = chunk.begin; slot < chunk.end; slot += kLanes) {
      low = hn::Min(low, load(positions + slot));
      high = hn::Max(high, load(positions + slot));
      fastest = hn::Max(fastest, abs(load(velocities + slot)));
    }
    survey.bounds.low[axis] = hn::GetLane(hn::MinOfLanes(FloatTag(), low));
    survey.bounds.high[axis] = hn::GetLane(hn::MaxOfLanes(FloatTag(), high));
    survey.fastest = hn::GetLane(hn::MaxOfLanes(FloatTag(), fastest));
  }
  return survey;
}

Disorder measure_disorder(const Birds& birds, SlotRun chunk) {
  Floats sum = floats(0);
  Floats logs = floats(0);
  for (std::size_t slot = chunk.begin; slot + kLanes < chunk.end; slot += kLanes) {
    Floats distance = floats(0);
    for (int axis = 0; axis < birds.layout().dimensions; ++axis) {
      const float* const along = birds.column(axis) + slot;
      distance = distance + abs(load(along + 1) - load(along));
    }
    sum = sum + distance;
    logs = logs + to_floats(bits_of(distance)) * 0x1p-23F;
  }
  return {hn::GetLane(hn::SumOfLanes(FloatTag(), sum)),
          hn::GetLane(hn::SumOfLanes(FloatTag(), logs))};
}

CellSpan find_cells(const Birds& birds, SlotRun chunk, const Grid& grid, std::int32_t* cell_of) {
  Ints first = ints(INT32_MAX);
  Ints last = ints(0);
  for (std::size_t slot = chunk.begin; slot < chunk.end; slot += kLanes) {
    Ints cell = ints(0);
    for (int axis = birds.layout().dimensions - 1; axis >= 0; --axis) {
      const Floats along =
          (load(birds.column(axis) + slot) - grid.origin()[axis]) * grid.cells_per_unit()[axis];
      const int count = grid.cells()[axis];
      cell = cell * ints(count) + hn::Min(hn::ConvertTo(IntTag(), along), ints(count - 1));
    }
    store(cell, cell_of + slot);
    first = hn::Min(first, cell);
    last = hn::Max(last, cell);
  }
  return {hn::GetLane(hn::MinOfLanes(IntTag(), first)),
          hn::GetLane(hn::MaxOfLanes(IntTag(), last))};
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

Survey survey_birds(const SimdTarget& simd, const Birds& birds, SlotRun chunk) {
  return VOLERY_KERNEL(survey_birds, simd)(birds, chunk);
}

Disorder measure_disorder(const SimdTarget& simd, const Birds& birds, SlotRun chunk) {
  return VOLERY_KERNEL(measure_disorder, simd)(birds, chunk);
}

CellSpan find_cells(const SimdTarget& simd, const Birds& birds, SlotRun chunk, const Grid& grid,
                    std::int32_t* cell_of) {
  return VOLERY_KERNEL(find_cells, simd)(birds, chunk, grid, cell_of);
}

}  // namespace volery::core
#endif
