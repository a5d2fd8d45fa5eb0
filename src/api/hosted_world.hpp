// What stands behind a handle of the C interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/default_runtime.hpp"
#include "measure/bird_tree.hpp"
#include "measure/measures.hpp"
#include "world/world.hpp"

namespace volery::core {

class HostedWorld {
 public:
  HostedWorld(DefaultRuntime threads, World world)
      : threads_(std::move(threads)), world_(std::move(world)) {}

  const World& world() const { return world_; }
  // Forgets all that was worked out from the birds.
  World& world_to_change();
  // For an event that leaves the birds, the world's size and the measures as they are.
  Status apply_around_birds(Event event) { return world_.apply(std::move(event)); }

  // Each is worked out once for a state.
  const BirdList& birds();
  const Measures& measures();
  const BirdTree* tree();  // null if memory runs out

  // What was last lent to the caller.
  std::string scene_text;
  std::string take_text;
  std::vector<std::byte> snapshot;
  std::vector<std::uint32_t> near_ids;

 private:
  DefaultRuntime threads_;  // first, to outlive the world
  World world_;
  BirdList birds_;
  bool birds_are_current_ = false;
  std::optional<Measures> measures_;
  std::optional<BirdTree> tree_;
};

}  // namespace volery::core
