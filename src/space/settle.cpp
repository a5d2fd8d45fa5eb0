#include "space/settle.hpp"
#include "math/random-inl.hpp"
#include "space/edges-inl.hpp"
#include "space/solids-inl.hpp"
#include "state/birds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

constexpr int kShortestWayTries = 4;  // then, as between overlapping obstacles, ever wider hops
constexpr int kTries = 64;

template <int D>
void settle_block(const Settling& settling, Birds& birds, std::size_t slot) {
  Block<D> block = load_block<D>(birds, slot);
  apply_edges(settling.arena, block.position, block.velocity);
  const Mask drawn = !less(block.ids, ints(settling.first_drawn_id));
  LaneDraws draws(settling.random_key, block.ids);
  for (int attempt = 0; attempt < kTries && !settling.solids.empty(); ++attempt) {
    const Trespass<D> trespass = find_trespass(settling.solids, block.position);
    if (!any(trespass.lanes)) break;
    const Floats beyond = only(drawn, (1.0F - sqrt(draws.uniform())) * trespass.thickness);
    Vec<D> hop = trespass.normal * (trespass.depth + beyond);
    if (attempt >= kShortestWayTries) {
      const Floats width =
          select(trespass.of_tank, floats(1), floats(static_cast<float>(attempt) / 2));
      const Vec<D> direction = draws.direction<D>();
      hop = hop + direction * (draws.uniform() * trespass.thickness * width);
    }
    add_where(trespass.lanes, block.position, hop);
    apply_edges(settling.arena, block.position, block.velocity);
  }
  store(block.position, birds, Layout::position(), slot);
  store(block.velocity, birds, birds.layout().velocity(), slot);
}

}  // namespace

void settle(const Settling& settling, Birds& birds) {
  for (std::size_t slot = 0; slot < birds.size(); slot += kLanes) {
    settling.arena.dimensions == 2 ? settle_block<2>(settling, birds, slot)
                                   : settle_block<3>(settling, birds, slot);
  }
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

void settle(const SimdTarget& simd, const Settling& settling, Birds& birds) {
  birds.pad();
  VOLERY_KERNEL(settle, simd)(settling, birds);
  birds.pad();
}

}  // namespace volery::core
#endif
