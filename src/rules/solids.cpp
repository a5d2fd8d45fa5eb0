#include "rules/solids.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "rules/model.hpp"
#include "rules/placed_solid.hpp"

namespace volery::core {
namespace {

// All of its points go the same way, rounded as the farthest of them is, so it keeps its form.
void shift_obstacle(Obstacle& obstacle, int axis, float way) {
  const auto each_place = [&](const auto& visit) {
    for (const Key& key : keys_of(Table::obstacles, obstacle.shape)) {
      if (key.type == KeyType::point && key.scaling == Scaling::place)
        visit((*static_cast<Point*>(key.slot(&obstacle)))[axis]);
    }
  };
  float farthest = 0;
  each_place(
      [&](float place) { farthest = std::abs(place) > std::abs(farthest) ? place : farthest; });
  const float rounded = (farthest + way) - farthest;
  each_place([&](float& place) { place = std::clamp(place + rounded, -kMaxLength, kMaxLength); });
}

}  // namespace

SolidsContext SolidsContext::of(const Scene& scene) {
  SolidsContext context{Arena::of(scene), 0, scene.dt};
  // A rule may set any speed, and a move across the seam is held to half the world.
  if (model_of(scene).is_all_rule) context.reach = std::ranges::max(scene.size()) / 2;
  for (const Species& species : scene.species) {
    const float fastest = model_of(scene).traits(species).fastest * (1 + species.variation);
    const float seconds = std::max(scene.dt, species.look_ahead);
    context.reach = std::max(context.reach, fastest * seconds);
    context.foresight = std::max(context.foresight, seconds);
    context.species.push_back(species.name);
  }
  context.reach *= 1.01F;
  return context;
}

void Solids::outline(float lag, std::vector<Outline>& outlines) const {
  for (std::size_t index = 0; index < copies_.solids.size(); ++index) {
    Solid solid = copies_.solids[index];
    const auto [laps, number] = copies_.sources[index];
    for (int axis = 0; axis < 3; ++axis) solid.center[axis] -= solid.velocity[axis] * lag;
    const std::size_t first = outlines.size();
    outline_solid(solid, meshes_[number], outlines);
    for (Outline& added : std::span(outlines).subspan(first)) added.repeated = laps != 0;
  }
}

void Solids::make_copies(std::span<const Obstacle> obstacles, std::size_t first, std::size_t count,
                         Copies& copies) const {
  const Arena& arena = context_.arena;
  auto& [solids, sources] = copies;
  solids.clear();
  sources.clear();
  for (std::size_t number = first; number < first + count; ++number) {
    sources.emplace_back(0, number);
    solids.push_back(solid_in(context_, obstacles[number], meshes_[number].get()));
  }
  for (int axis = 0; axis < arena.dimensions && arena.wraps(); ++axis) {
    const float size = arena.size[axis];
    for (std::size_t index = 0, so_far = solids.size(); index < so_far; ++index) {
      if (solids[index].keeps_in) continue;
      const Box box = swept_box_of(solids[index], context_);
      for (const float lap : {-size, size}) {
        if (box.high[axis] + lap < arena.origin[axis] - reach_ ||
            box.low[axis] + lap > arena.end(axis) + reach_)
          continue;
        solids.push_back(solids[index]);
        solids.back().center[axis] += lap;
        sources.push_back(sources[index]);
        sources.back().first |= 1U << axis;
      }
    }
  }
}

// A mover pushes birds farther over an edge than they would fly. The margin doubles, so that a new
// velocity seldom changes it.
float Solids::reach_of_repeats(std::span<const Obstacle> obstacles) const {
  float margin = 0;
  for (std::size_t index = 0; index < movers_.size() && context_.arena.wraps(); ++index) {
    for (const float speed : obstacles[movers_[index]].velocity) {
      while (margin < 2 * std::abs(speed) * context_.dt)
        margin = std::max({2 * margin, context_.reach / 4, kMinWorldSize});
    }
  }
  return context_.reach + margin;
}

void Solids::build(std::span<const Obstacle> obstacles, SolidsContext context) {
  context_ = std::move(context);
  std::vector<std::shared_ptr<const Mesh>> meshes;
  movers_.clear();
  for (std::uint32_t number = 0; number < obstacles.size(); ++number) {
    meshes.push_back(cook_mesh(obstacles[number], context_.arena));
    if (obstacles[number].velocity != Point{}) movers_.push_back(number);
  }
  meshes_ = std::move(meshes);
  reach_ = reach_of_repeats(obstacles);
  make_copies(obstacles, 0, obstacles.size(), copies_);
  tanks_ = doubtful_ = 0;
  for (const Solid& solid : copies_.solids) tally(solid, 1);
  std::vector<Box> boxes;
  boxes.reserve(copies_.solids.size());
  for (const Solid& solid : copies_.solids) boxes.push_back(swept_box_of(solid, context_));
  list_.build(boxes);
}

void Solids::update_movers(std::span<const Obstacle> obstacles, const ListEdit& edit) {
  auto place = std::ranges::lower_bound(movers_, edit.index);
  const bool moved = edit.was_there && place != movers_.end() && *place == edit.index;
  const bool moves = edit.is_there && obstacles[edit.index].velocity != Point{};
  if (moved && moves) return;
  if (moved) place = movers_.erase(place);
  for (auto later = place; later != movers_.end() && edit.was_there != edit.is_there; ++later)
    *later = edit.is_there ? *later + 1 : *later - 1;
  if (moves) movers_.insert(place, static_cast<std::uint32_t>(edit.index));
}

void Solids::update_copies(std::span<const Obstacle> obstacles, const ListEdit& edit) {
  const auto number = static_cast<std::uint32_t>(edit.index);
  if (!edit.was_there) {
    for (Source& source : copies_.sources) source.second += source.second >= number ? 1 : 0;
    meshes_.emplace(meshes_.begin() + number);
  }
  if (edit.is_there) meshes_[number] = cook_mesh(obstacles[number], context_.arena);
  make_copies(obstacles, number, edit.is_there ? 1 : 0, fresh_);
  replace(number, fresh_);
  if (!edit.is_there) {
    for (Source& source : copies_.sources) source.second -= source.second > number ? 1 : 0;
    meshes_.erase(meshes_.begin() + number);
  }
}

void Solids::update(std::span<const Obstacle> obstacles, SolidsContext context,
                    std::span<const ListEdit> edits) {
  for (const ListEdit& edit : edits) update_movers(obstacles, edit);
  if (context != context_ || are_many(edits, obstacles.size()) ||
      reach_of_repeats(obstacles) != reach_)
    return build(obstacles, std::move(context));
  for (const ListEdit& edit : edits) update_copies(obstacles, edit);
  list_.reorder();
}

void Solids::advance(std::span<Obstacle> obstacles) {
  const Arena& arena = context_.arena;
  for (const std::uint32_t number : movers_) {
    Obstacle& obstacle = obstacles[number];
    const Point velocity = copies_.solids[number].velocity;
    for (int axis = 0; axis < arena.dimensions; ++axis) {
      if (velocity[axis] == 0) continue;
      shift_obstacle(obstacle, axis, velocity[axis] * context_.dt);
      const float lap = arena.home_of(obstacle.position)[axis] - obstacle.position[axis];
      if (lap != 0 && !obstacle.inside) shift_obstacle(obstacle, axis, lap);
    }
    make_copies(obstacles, number, 1, fresh_);
    replace(number, fresh_);
  }
  list_.reorder();
}

void Solids::tally(const Solid& solid, int change) {
  if (solid.keeps_in) tanks_ += change;
  if (has_thick_skin(solid, context_.arena) || shape_of(solid.shape).caution != nullptr)
    doubtful_ += change;
}

// Overwrites the obstacle's old copies where it can, which leaves all numbers as they are.
void Solids::replace(std::uint32_t number, const Copies& fresh) {
  auto& [solids, sources] = copies_;
  std::size_t next = 0;
  for (Source source{0, number}; source.first < 1U << context_.arena.dimensions; ++source.first) {
    for (auto at = std::ranges::lower_bound(sources, source) - sources.begin();;) {
      const bool has_old = at < std::ssize(sources) && sources[at] == source;
      const bool has_new = next < fresh.sources.size() && fresh.sources[next] == source;
      if (!has_old && !has_new) break;
      if (has_old) tally(solids[at], -1);
      if (!has_new) {
        solids.erase(solids.begin() + at);
        sources.erase(sources.begin() + at);
        list_.erase(at);
        continue;
      }
      const Solid& solid = fresh.solids[next++];
      tally(solid, 1);
      if (has_old) {
        solids[at] = solid;
        list_.move(at, swept_box_of(solid, context_));
      } else {
        solids.insert(solids.begin() + at, solid);
        sources.insert(sources.begin() + at, source);
        list_.insert(at, swept_box_of(solid, context_));
      }
      ++at;
    }
  }
}

}  // namespace volery::core
