// A scene as a visitor has set it up: what a reset, a link and a saved file start from.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "play/fitting.hpp"
#include "play/word.hpp"
#include "world/world.hpp"

namespace volery::core {

// It holds the changes made through it, and neither those of the timeline nor the pointer's.
class Setup {
 public:
  // With a window it fits the scene to it, now and at each resize, unless given birds or a
  // timeline depend on the size as written.
  static Result<Setup> of(Script written, std::optional<Window> window);

  // The settings that a world has come to, without what a pointer or a timeline has yet to do.
  static Setup taken_over(const World& world);

  // The flight from step 0.
  Script script() const;
  const Scene& scene() const { return start_.scene; }
  // The settings that turn `written`, as fitted to the window, into this. None if it takes more
  // than settings, or one whose value holds for this window only.
  std::optional<std::vector<Setting>> changes_to(Script written, Window window) const;
  // With fresh birds.
  Result<Setup> reseeded(double seed) const;

  // These change the world that flies the script as well, or fail and change neither.
  Status change(World& world, const Event& event);
  Status resize(World& world, Window window);
  // Unlike the key, it has new birds join the others, and grows the world with a large flock.
  Status set_count(World& world, std::string_view species, double count);
  Status spell(World& world, std::string_view text, const Showing& showing);
  Status return_to(World& world, const Setup& earlier);
  // Takes back the last change to that species' rule or params. Returns whether there was one.
  bool take_back_rule(World& world, std::string_view species);

  // After the world's birds were changed some other way. A species that has as many birds as
  // it had `before` keeps those that have been caught, for the next start.
  void take_counts_from(const World& world, std::span<const Species> before = {});

 private:
  enum class NewBirds : std::uint8_t { start_as_written, join };

  struct EarlierRule {
    std::string species;
    Event event;
  };

  explicit Setup(Script written);

  Status apply(World& world, const Event& event, NewBirds new_birds = NewBirds::start_as_written);
  // For an event that may change a count or the size of the world.
  Status refit(World& world, const Event& event);

  Script start_;                                        // without its events
  std::shared_ptr<const std::vector<Event>> timeline_;  // undo keeps many copies of a setup
  Fitting fitting_;
  Word word_;
  std::vector<EarlierRule> earlier_rules_;  // the oldest first
  bool follows_window_ = false;
  bool is_tuned_ = false;
};

}  // namespace volery::core
