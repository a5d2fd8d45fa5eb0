// Birds in and out of lanes. `Columns` is Birds or BirdsView.
#if defined(VOLERY_STATE_BIRDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_STATE_BIRDS_INL
#undef VOLERY_STATE_BIRDS_INL
#else
#define VOLERY_STATE_BIRDS_INL
#endif

#include "math/vectors-inl.hpp"
#include "state/birds.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

static_assert(kWidestVector % kLanes == 0);

template <int D, class Columns>
HWY_INLINE Vec<D> load(const Columns& birds, int first_column, std::size_t slot) {
  VOLERY_EACH_AXIS(load(birds.column(first_column + axis) + slot));
}

template <int D>
HWY_INLINE void store(const Vec<D>& value, const BirdsView& birds, int first_column,
                      std::size_t slot) {
  for (int axis = 0; axis < D; ++axis) store(value[axis], birds.column(first_column + axis) + slot);
}

// A vector of any one bird, for all lanes.
template <int D>
class Broadcast {
 public:
  template <class Columns>
  HWY_INLINE Broadcast(const Columns& birds, int first_column) {
    for (int axis = 0; axis < D; ++axis) columns_[axis] = birds.column(first_column + axis);
  }

  // Positions, with x from another array.
  template <class Columns>
  HWY_INLINE Broadcast(const float* xs, const Columns& birds) : Broadcast(birds, 0) {
    columns_[0] = xs;
  }

  HWY_INLINE Vec<D> operator[](std::size_t slot) const {
    VOLERY_EACH_AXIS(floats(columns_[axis][slot]));
  }

 private:
  const float* columns_[D];
};

// Birds of one species, one to a lane.
template <int D>
struct Block {
  Vec<D> position, velocity;
  Ints ids;
  Ints slots;  // a padding lane names the bird that it repeats
};

template <class Columns>
HWY_INLINE Ints slots_from(const Columns& birds, std::size_t slot) {
  return min(counting_from(static_cast<std::int32_t>(slot)),
             ints(static_cast<std::int32_t>(birds.size() - 1)));
}

template <int D, class Columns>
HWY_INLINE Block<D> load_block(const Columns& birds, std::size_t slot) {
  return {load<D>(birds, 0, slot), load<D>(birds, D, slot), load(birds.ids() + slot),
          slots_from(birds, slot)};
}

// The birds in kLanes slots, which may lie anywhere.
template <int D, class Columns>
HWY_INLINE Block<D> gather_block(const Columns& birds, Ints slots) {
  Block<D> block;
  block.slots = slots;
  block.ids = gather(birds.ids(), block.slots);
  for (int axis = 0; axis < D; ++axis) {
    block.position[axis] = gather(birds.column(axis), block.slots);
    block.velocity[axis] = gather(birds.column(D + axis), block.slots);
  }
  return block;
}

// Writes the first `count` lanes to their slots.
HWY_INLINE void scatter(Floats value, float* column, const std::int32_t* slots, std::size_t count) {
  float lanes[kLanes];
  store(value, lanes);
  for (std::size_t lane = 0; lane < count; ++lane) column[slots[lane]] = lanes[lane];
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
