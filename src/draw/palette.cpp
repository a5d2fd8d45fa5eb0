#include "draw/palette.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "measure/groups.hpp"
#include "measure/measures.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

constexpr float kGoldenTurn = 0.381966F;  // steps round a wheel without coming back
constexpr std::size_t kGroupsInLegend = 5;

constexpr std::array kSpeedsAtNight{color_of(0x5468D8), color_of(0x3FB8C4), color_of(0xB5E27A),
                                    color_of(0xFFE9A0)};
constexpr std::array kSpeedsAtDusk{color_of(0x0B2A8C), color_of(0x15101E), color_of(0xA3122E),
                                   color_of(0xFFF3B0)};

constexpr Theme kNight{color_of(0x8FDCD0), color_of(0xFF8A65),
                       color_of(0x1B2B40), color_of(0x24344B),
                       color_of(0x4D6685), color_of(0xE8F1FF),
                       color_of(0xA8B0B8), 84,
                       kSpeedsAtNight,     0.55F};
constexpr Theme kDusk{color_of(0x0F0D17), color_of(0x3A0F0C),
                      color_of(0x86708F), color_of(0x3A3350),
                      color_of(0x262038), color_of(0xFFF8EC),
                      color_of(0x46404A), 72,
                      kSpeedsAtDusk,      0.34F};

}  // namespace

const Theme& theme_of(Sky sky) { return sky == Sky::dusk ? kDusk : kNight; }

Rgba color_of_urge(Urge urge, const View& view) {
  constexpr std::array<std::uint32_t, kUrges> kOnNight{0xFF6B6B, 0x5AB8FF, 0x7BE582,
                                                       0xFFD84D, 0xE58CFF, 0xFFFFFF};
  constexpr std::array<std::uint32_t, kUrges> kOnDusk{0xFF4040, 0x38C8FF, 0x52F06E,
                                                      0xFFE433, 0xF070FF, 0xFFFFFF};
  return rgba(
      color_of((view.sky == Sky::dusk ? kOnDusk : kOnNight)[static_cast<std::size_t>(urge)]));
}

void Palette::update(const World& world) {
  theme_ = &theme_of(world.scene().view.sky);
  color_by_ = world.scene().view.color_by;
  if (color_by_ != ColorBy::group) return restart();
  // The search costs several steps' time, so a large flock gets it less often.
  const auto interval = static_cast<std::int64_t>(1 + world.bird_count() / 1000);
  const std::int64_t step = world.steps_taken();
  if (groups_step_ >= 0 && step / interval == groups_step_ / interval &&
      birds_.size() == world.bird_count())
    return;
  groups_step_ = step;

  world.read_birds(birds_);
  const MeasureSpace space = measure_space_of(world.scene());
  const std::optional<BirdTree> tree = BirdTree::of(birds_, space.wrap_size);
  if (!tree) return first_ids_.clear();
  const Groups groups = find_groups(*tree, space.group_radius);
  largest_.assign(groups.count, {});
  first_ids_.resize(birds_.size());
  for (std::size_t row = 0; row < birds_.size(); ++row) {
    auto& [size, first_id] = largest_[groups.labels[row]];
    if (size++ == 0) first_id = birds_.ids[row];
    first_ids_[row] = first_id;
  }
  std::ranges::sort(largest_, std::greater());
}

// Two directions of equal lightness in RGB: from green to red, and from blue to yellow.
Color Palette::on_wheel(Pixel direction) const {
  constexpr Color kRedward{1, -0.48F, -0.1F};
  constexpr Color kYellowward{0.25F, 0.14F, -1};
  return theme_->wheel_center +
         (kRedward * direction.x + kYellowward * direction.y) * theme_->wheel_radius;
}

Color Palette::color_of_group(std::uint32_t first_id) const {
  return on_wheel(direction_of(static_cast<float>(first_id % 987) * kGoldenTurn));
}

Color Palette::color_of_species(const World& world, std::size_t species) const {
  if (species == 0) return theme_->bird;
  if (color_by_ == ColorBy::none && world.flocks()[species].chases != 0) return theme_->hunter;
  return on_wheel(direction_of(0.05F + static_cast<float>(species - 1) * kGoldenTurn * 0.5F));
}

Color Palette::color_of_bird(const World& world, std::size_t species, std::uint32_t id,
                             const Point& velocity) const {
  switch (color_by_) {
    case ColorBy::heading: {
      const Point heading = unit_or(velocity, {});
      return on_wheel({heading[0], heading[1]});
    }
    case ColorBy::speed: {
      const Habits& habits = world.flocks()[0].habits;
      return along_ramp(theme_->speeds,
                        (length(velocity) - habits.slowest) * habits.per_speed_range());
    }
    case ColorBy::group: {
      const std::size_t row = std::ranges::lower_bound(birds_.ids, id) - birds_.ids.begin();
      return row < first_ids_.size() ? color_of_group(first_ids_[row]) : theme_->bird;
    }
    default: return color_of_species(world, species);
  }
}

std::vector<LegendEntry> Palette::legend(const World& world) const {
  const Scene& scene = world.scene();
  std::vector<LegendEntry> entries;
  if (color_by_ == ColorBy::heading) {
    constexpr std::array kOnPage{"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"};
    constexpr std::array kInSpace{"+x", "", "+y", "", "−x", "", "−y", ""};
    for (std::size_t eighth = 0; eighth < kOnPage.size(); ++eighth) {
      entries.push_back({(scene.dimensions() == 2 ? kOnPage : kInSpace)[eighth],
                         rgba(on_wheel(direction_of(static_cast<float>(eighth) / 8)))});
    }
  } else if (color_by_ == ColorBy::speed) {
    constexpr int kShades = 7;
    for (int shade = 0; shade < kShades; ++shade) {
      entries.push_back(
          {"", rgba(along_ramp(theme_->speeds, static_cast<float>(shade) / (kShades - 1)))});
    }
    entries.front().label = write_number(short_double(world.flocks()[0].habits.slowest));
    entries.back().label = write_number(short_double(world.flocks()[0].habits.fastest));
  } else if (color_by_ == ColorBy::group) {
    for (const auto& [size, first_id] :
         std::span(largest_).first(std::min(largest_.size(), kGroupsInLegend))) {
      entries.push_back({std::to_string(size) + (size == 1 ? " bird" : " birds"),
                         rgba(color_of_group(first_id))});
    }
  } else if (color_by_ == ColorBy::species) {
    for (std::size_t species = 0; species < scene.species.size(); ++species) {
      entries.push_back({scene.species[species].name, rgba(color_of_species(world, species))});
    }
  }
  return entries;
}

}  // namespace volery::core
