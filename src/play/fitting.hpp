// Reshapes a scene to a window, and grows it with its flock.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scene/script.hpp"

namespace volery::core {

// Up to this many birds share the world as it was written.
inline constexpr std::int64_t kRoomyCount = 2000;

struct Window {
  double width, height;  // CSS pixels
};

// How a scene's lengths stand to those that were written.
struct WorldScale {
  std::array<double, 3> window{1, 1, 1};
  double world = 1;
  double roost = 1;
  double density = 1;
};

// Each method gives the settings that bring `present` into line, and expects them to be applied.
class Fitting {
 public:
  explicit Fitting(const Scene& written);

  // By the scene's view.fit. A 3D world has its camera, and stays as it is.
  std::vector<Setting> fit_to(const Scene& present, Window window);
  // For a flock of `count`, which is not itself among the settings.
  std::vector<Setting> grow_to(const Scene& present, std::int64_t count);

 private:
  // Lengths are always scaled from the value that someone gave, so that rounding never adds up.
  struct Anchor {
    std::string key;
    Value given;
    WorldScale given_at;
    Value fitted;
  };

  std::vector<Setting> stretch_to(const Scene& present, const WorldScale& next);

  Point written_size_;
  double written_count_;
  float full_density_ = 0;  // before a small count thinned it
  WorldScale stretch_;
  std::vector<Anchor> anchors_;  // in the order of settings_of()
};

}  // namespace volery::core
