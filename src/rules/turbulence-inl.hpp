#if defined(VOLERY_RULES_TURBULENCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_RULES_TURBULENCE_INL
#undef VOLERY_RULES_TURBULENCE_INL
#else
#define VOLERY_RULES_TURBULENCE_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>

#include "math/random-inl.hpp"
#include "rules/flight.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

// Three long slow waves in the air, which nearby birds feel alike: they bend and fold a flock.
template <int D>
class Turbulence {
 public:
  explicit Turbulence(const Flight& flight)
      : strength_(flight.species.turbulence),
        per_length_(1 / std::max(kFlightAcross * flight.species.speed, 1e-9F)) {
    Draws phases(random_key(flight.scene.seed, Purpose::turbulence), 0);
    for (std::size_t wave = 0; wave < kWaves.size(); ++wave) {
      const double turns =
          static_cast<double>(flight.step) * flight.scene.dt / kWaves[wave].period +
          phases.uniform();
      phases_[wave] = static_cast<float>(turns - std::floor(turns));
    }
  }

  HWY_INLINE Vec<D> at(const Vec<D>& position) const {
    Vec<D> push = zero<D>();
    for (std::size_t wave = 0; wave < kWaves.size(); ++wave) {
      const Floats turns = dot(position, vec<D>(kWaves[wave].travel)) * per_length_ + phases_[wave];
      const Floats centered = turns - floor(turns + 0.5F);
      const Floats swell = centered * (0.5F - abs(centered)) * 16.0F;  // nearly a sine
      push = push + vec<D>(kWaves[wave].push) * swell;
    }
    return push * strength_;
  }

 private:
  struct Wave {
    Point travel, push;
    double period;  // seconds
  };
  static constexpr float kFlightAcross = 13;  // a wavelength, in seconds at cruising speed
  static constexpr std::array<Wave, 3> kWaves{{{{0.96F, 0.28F, 0.2F}, {0.5F, 0.6F, 2.4F}, 8},
                                               {{-0.42F, 0.62F, -0.25F}, {-0.8F, 0.3F, 2.4F}, -11},
                                               {{-0.5F, -1.25F, 0.3F}, {0.2F, -0.8F, 1.8F}, 19.5}}};

  float strength_;
  float per_length_;
  std::array<float, 3> phases_{};
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
