// Index::fixed_velocities() in lanes.
#if defined(VOLERY_SPACE_FIXED_VELOCITIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_FIXED_VELOCITIES_INL
#undef VOLERY_SPACE_FIXED_VELOCITIES_INL
#else
#define VOLERY_SPACE_FIXED_VELOCITIES_INL
#endif

#include "math/lanes-inl.hpp"
#include "space/index.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

template <int D>
class FixedVelocities {
 public:
  HWY_INLINE explicit FixedVelocities(const Index& index) : has_guests_(index.has_guests()) {
    for (int axis = 0; axis < D; ++axis) columns_[axis] = index.fixed_velocities(axis);
  }

  // One bird's in all lanes, another's in each, and each lane's own.
  HWY_INLINE Ints of_bird(int axis, std::size_t slot) const { return ints(columns_[axis][slot]); }
  HWY_INLINE Ints of_birds(int axis, Ints slots) const { return gather(columns_[axis], slots); }
  HWY_INLINE Ints of_block(int axis, Ints slots, std::size_t first) const {
    return has_guests_ ? of_birds(axis, slots) : load(columns_[axis] + first);
  }

 private:
  const std::int32_t* columns_[D];
  bool has_guests_;
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
