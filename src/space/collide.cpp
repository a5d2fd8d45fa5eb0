#include "space/edges-inl.hpp"
#include "space/solids-inl.hpp"
#include "space/tree_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

constexpr int kSlides = 4;
constexpr int kNewtonRounds = 12;
constexpr float kNoHit = 2;
constexpr float kSkinsClear = 3;  // a bird put back is put this far off

template <int D>
struct Hit {
  Floats when;  // as a share of the move
  Vec<D> normal;
  Floats lift;  // along the normal, that takes the move's end clear
};

// A convex shape lies behind each of its tangent planes. So a move whose end clears one misses the
// shape, and going on to that plane never goes too far (Newton's method, from the safe side).
template <int D>
HWY_INLINE Hit<D> sweep_outside(const Solid& solid, const Vec<D>& start, const Vec<D>& move,
                                Floats skin, Mask lanes) {
  Hit<D> hit{floats(kNoHit), zero<D>(), floats(0)};
  Floats when = floats(0);
  for (int round = 1; any(lanes); ++round) {
    const Surface<D> surface = surface_of(solid, start + move * when);
    const Floats closing = -dot(surface.normal, move);
    const Floats at_end = surface.clearance - closing * (1.0F - when);
    lanes = lanes & (at_end < skin);
    const Mask touching =
        round == kNewtonRounds ? lanes : lanes & (surface.clearance <= skin * 2.0F);
    hit = {select(touching, when, hit.when), select(touching, surface.normal, hit.normal),
           select(touching, skin * kSkinsClear - at_end, hit.lift)};
    lanes = hn::AndNot(touching, lanes);
    when = when + only(lanes, (surface.clearance - skin * 1.5F) / closing);
  }
  return hit;
}

// Within a convex tank, a move is safe if its end is.
template <int D>
HWY_INLINE Hit<D> sweep_inside(const Solid& solid, const Vec<D>& end, Floats skin) {
  const Surface<D> surface = surface_of(solid, end);
  return {select(surface.clearance < skin, floats(1), floats(kNoHit)), surface.normal,
          skin * kSkinsClear - surface.clearance};
}

template <int D>
HWY_INLINE Hit<D> first_hit(const Solids& solids, const Vec<D>& start, const Vec<D>& end) {
  const Vec<D> move = end - start;
  Hit<D> first{floats(kNoHit), zero<D>(), floats(0)};
  for (LeavesWithin<D> leaves(solids.tree(), {start, nullptr}, squared(move) * 1.001F);
       leaves.advance();) {
    const Solid& solid = solids.at_leaf(leaves.leaf());
    const Floats skin = length(move) * kSkinShare + solid.skin;
    const Hit<D> hit = solid.keeps_in ? sweep_inside(solid, end, skin)
                                      : sweep_outside(solid, start, move, skin, leaves.lanes());
    const Mask sooner = hit.when < first.when;
    first = {select(sooner, hit.when, first.when), select(sooner, hit.normal, first.normal),
             select(sooner, hit.lift, first.lift)};
  }
  return first;
}

}  // namespace

template <int D>
void move_among(const Solids& solids, const Arena& arena, float dt, Floats room, Vec<D>& position,
                Vec<D>& velocity) {
  Vec<D> move = velocity * dt;
  if (arena.wraps()) {  // obstacles are repeated for one lap only
    for (int axis = 0; axis < D; ++axis)
      move[axis] = clamp(move[axis], -arena.size[axis] / 2, arena.size[axis] / 2);
  }
  Vec<D> end = position + move;
  Vec<D> turned = velocity;
  Mask blocked = no_lanes();
  for (int slide = 0; slide <= kSlides; ++slide) {
    if (!arena.wraps()) apply_edges(arena, end, turned);
    if (slide == 0 && !any(length(end - position) * 1.001F >= room)) break;
    const Hit<D> hit = first_hit(solids, position, end);
    blocked = hit.when < kNoHit;
    if (!any(blocked)) break;
    const Floats inward = dot(turned, hit.normal);
    add_where(blocked, end, hit.normal * hit.lift);
    add_where(blocked & (inward < 0.0F), turned, hit.normal * (inward * -2.0F));
  }
  if (arena.wraps()) {
    end = wrapped(end, arena.size);
    // A tank that reaches over an edge has no far side to come in at.
    if (solids.any_keeps_in()) blocked = blocked | find_trespass(solids, end).lanes;
  }
  // Wedged, a bird stays where it is and turns round.
  position = select(blocked, position, end);
  velocity = select(blocked, -velocity, turned);
}

template <int D>
Trespass<D> find_trespass(const Solids& solids, const Vec<D>& position) {
  Trespass<D> worst{no_lanes(), zero<D>(), floats(0), floats(0), no_lanes()};
  for (LeavesWithin<D> leaves(solids.tree(), {position, nullptr}, floats(0)); leaves.advance();) {
    const Solid& solid = solids.at_leaf(leaves.leaf());
    const Surface<D> surface = surface_of(solid, position);
    const Floats depth = solid.skin * kSkinsClear - surface.clearance;
    const Mask worse =
        leaves.lanes() & (surface.clearance < solid.skin / 2) & (depth > worst.depth);
    worst = {worst.lanes | worse, select(worse, surface.normal, worst.normal),
             select(worse, depth, worst.depth),
             select(worse, floats(solid.thickness), worst.thickness),
             solid.keeps_in ? worst.of_tank | worse : hn::AndNot(worse, worst.of_tank)};
  }
  return worst;
}

template void move_among(const Solids&, const Arena&, float, Floats, Vec<2>&, Vec<2>&);
template void move_among(const Solids&, const Arena&, float, Floats, Vec<3>&, Vec<3>&);
template Trespass<2> find_trespass(const Solids&, const Vec<2>&);
template Trespass<3> find_trespass(const Solids&, const Vec<3>&);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
