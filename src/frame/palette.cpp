#include "frame/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "base/sort.hpp"
#include "frame/scene_traits.hpp"
#include "frame/theme.hpp"
#include "math/functions.hpp"
#include "measure/groups.hpp"
#include "measure/measures.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

constexpr float kGoldenTurn = 0.381966F;  // the golden angle, whose multiples stay well apart
constexpr std::size_t kGroupsInLegend = 5;

// Two directions of equal lightness in RGB: from green to red, and from blue to yellow.
Color on_wheel(const Theme& theme, Point2 direction) {
  constexpr Color kRedward{1, -0.48F, -0.1F};
  constexpr Color kYellowward{0.25F, 0.14F, -1};
  return theme.wheel_center +
         (kRedward * direction.x + kYellowward * direction.y) * theme.wheel_radius;
}

// The colors of view.palette, or without it the theme's.
class Shades {
 public:
  explicit Shades(const View& view) : theme_(theme_of(view)), own_(view.palette) {}

  const Theme& theme() const { return theme_; }

  // For a share from 0 to 1.
  Paint along(float share) const {
    if (own_.empty()) return {along_ramp(theme_.speeds, share)};
    return between(std::clamp(share, 0.0F, 1.0F) * static_cast<float>(own_.size() - 1));
  }

  Paint around(Point2 direction) const {
    if (own_.empty()) return {on_wheel(theme_, direction)};
    const double turns = turns_of(direction.x, direction.y);
    return between(static_cast<float>(turns - std::floor(turns)) * static_cast<float>(own_.size()));
  }

  Paint of_group(std::uint32_t first_id) const {
    if (!own_.empty()) return numbered(first_id);
    return around(direction_of(static_cast<float>(first_id % 987) * kGoldenTurn));
  }

  // The palette must not be empty. After its last color comes its first.
  Paint numbered(std::size_t number) const { return paint_of(own_[number % own_.size()]); }

 private:
  Paint between(float place) const {
    const auto before = static_cast<std::uint32_t>(place);
    const float share = place - static_cast<float>(before);
    const Paint from = numbered(before);
    const Paint to = numbered(before + 1);
    return {mix(from.color, to.color, share), mix(from.opacity, to.opacity, share)};
  }

  Theme theme_;
  std::span<const HexColor> own_;
};

void apply_paint(const Paint& paint, FrameBird& bird) {
  bird.color = paint.color;
  bird.opacity = paint.opacity;
}

// In id order.
BirdList places_of(std::span<const FrameFlock> flocks, const Arena& arena) {
  std::vector<std::pair<std::uint32_t, Point>> places;
  for (const FrameFlock& flock : flocks) {
    for (const FrameBird& bird : flock.birds)
      places.emplace_back(bird.id, arena.home_of(bird.position));
  }
  sort_by(places, [](const auto& place) { return place.first; });
  BirdList birds;
  birds.dimensions = arena.dimensions;
  for (const auto& [id, position] : places) {
    birds.ids.push_back(id);
    birds.positions.insert(birds.positions.end(), position.begin(),
                           position.begin() + arena.dimensions);
  }
  return birds;
}

std::vector<LegendEntry> ramp_legend(const Shades& shades, float low, float high) {
  constexpr int kShades = 7;
  std::vector<LegendEntry> entries(kShades);
  for (int shade = 0; shade < kShades; ++shade)
    entries[shade].color = rgba(shades.along(static_cast<float>(shade) / (kShades - 1)));
  entries.front().label = write_number(short_double(low));
  entries.back().label = write_number(short_double(high));
  return entries;
}

}  // namespace

Paint paint_of_species(const Scene& scene, std::size_t species) {
  if (const auto& own = scene.species[species].color) return paint_of(*own);
  const Shades shades(scene.view);
  const ColorBy coloring = scene.view.coloring();
  if (coloring == ColorBy::species && !scene.view.palette.empty()) return shades.numbered(species);
  if (species == 0) return {shades.theme().bird};
  if ((coloring == ColorBy::none || coloring == ColorBy::memory) &&
      !scene.species[species].chases.empty())
    return {scene.dimensions() == 2 ? shades.theme().flat_hunter() : shades.theme().hunter};
  return {on_wheel(shades.theme(),
                   direction_of(0.05F + static_cast<float>(species - 1) * kGoldenTurn * 0.5F))};
}

void Palette::color_birds(const FrameSource& source, std::span<FrameFlock> flocks) {
  const View& view = source.scene().view;
  const Shades shades(view);
  for (FrameFlock& flock : flocks) {
    if (flock.opacity == 1) continue;
    for (FrameBird& bird : flock.birds) bird.opacity = flock.opacity;
  }
  const auto color_each = [&](auto color_of_bird) {
    for (FrameFlock& flock : flocks) {
      // Hunters would be lost among their prey's colors, none of which is white.
      const bool stands_out = flock.hunts && &flock != flocks.data();
      for (FrameBird& bird : flock.birds)
        apply_paint(stands_out ? Paint{shades.theme().mark} : color_of_bird(bird), bird);
    }
  };
  if (view.coloring() != ColorBy::group) forget_groups();
  if (view.coloring() == ColorBy::heading) {
    color_each([&](const FrameBird& bird) {
      const Point heading = unit_or(bird.velocity, {});
      return shades.around({heading[0], heading[1]});
    });
  } else if (view.coloring() == ColorBy::speed) {
    const SpeedRange speeds = flocks.front().speeds;
    color_each([&](const FrameBird& bird) {
      return shades.along((length(bird.velocity) - speeds.slowest) * speeds.inverse_width);
    });
  } else if (view.coloring() == ColorBy::group) {
    update_groups(source, flocks);
    color_each([&](const FrameBird& bird) {
      const std::size_t row = std::ranges::lower_bound(birds_.ids, bird.id) - birds_.ids.begin();
      return row < first_ids_.size() ? shades.of_group(first_ids_[row])
                                     : Paint{shades.theme().bird};
    });
  } else if (view.coloring() == ColorBy::memory) {
    color_by_memory(source.scene(), flocks);
  }
}

// A species without that memory keeps its own color.
void Palette::color_by_memory(const Scene& scene, std::span<FrameFlock> flocks) {
  memory_scale_.update(scene, flocks);
  const Shades shades(scene.view);
  for (std::size_t species = 0; species < flocks.size(); ++species) {
    if (shown_memory(scene, scene.species[species]) == nullptr) continue;
    for (FrameBird& bird : flocks[species].birds)
      apply_paint(shades.along(memory_scale_.share_of(bird.memory)), bird);
  }
}

void Palette::cut() {
  memory_scale_ = {};
  forget_groups();
}

void Palette::forget_groups() {
  groups_step_ = -1;
  largest_.clear();
}

void Palette::update_groups(const FrameSource& source, std::span<const FrameFlock> flocks) {
  // The search costs several steps' time, so a large flock gets it less often.
  const std::int64_t count = source.scene().bird_count();
  const std::int64_t interval = 1 + count / 1000;
  const std::int64_t step = source.steps_taken();
  if (groups_step_ >= 0 && step / interval == groups_step_ / interval && groups_count_ == count)
    return;
  groups_step_ = step;
  groups_count_ = count;
  birds_for_each_ =
      std::ranges::max_element(flocks, {}, &FrameFlock::birds_for_each)->birds_for_each;

  if (birds_for_each_ > 1) {
    birds_ = places_of(flocks, Arena::of(source.scene()));
  } else {
    source.read_birds(birds_);
  }
  const MeasureSpace space = measure_space_of(source.scene());
  const std::optional<BirdTree> tree = BirdTree::of(birds_, space.wrap_size);
  if (!tree) return first_ids_.clear();
  // Within this radius, a bird has as many others in the sample as it has in the whole flock.
  const double radius =
      space.group_radius *
      (birds_.dimensions == 2 ? std::sqrt(double{birds_for_each_}) : cube_root(birds_for_each_));
  const Groups groups = find_groups(*tree, radius);
  largest_.assign(groups.count, {});
  first_ids_.resize(birds_.size());
  for (std::size_t row = 0; row < birds_.size(); ++row) {
    auto& [size, first_id] = largest_[groups.labels[row]];
    if (size++ == 0) first_id = birds_.ids[row];
    first_ids_[row] = first_id;
  }
  sort_by(largest_);
  std::ranges::reverse(largest_);
}

std::vector<LegendEntry> Palette::legend(const Scene& scene) const {
  const Shades shades(scene.view);
  const ColorBy color_by = scene.view.coloring();
  std::vector<LegendEntry> entries;
  if (color_by == ColorBy::heading) {
    constexpr std::array kOnPage{"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"};
    constexpr std::array kInSpace{"+x", "", "+y", "", "−x", "", "−y", ""};
    for (std::size_t eighth = 0; eighth < kOnPage.size(); ++eighth) {
      entries.push_back({(scene.dimensions() == 2 ? kOnPage : kInSpace)[eighth],
                         rgba(shades.around(direction_of(static_cast<float>(eighth) / 8)))});
    }
  } else if (color_by == ColorBy::speed) {
    const SpeedRange speeds = speed_range(scene, scene.species.front());
    entries = ramp_legend(shades, speeds.slowest, speeds.fastest);
  } else if (color_by == ColorBy::memory) {
    entries = ramp_legend(shades, memory_scale_.low(), memory_scale_.high());
  } else if (color_by == ColorBy::group) {
    for (const auto& [size, first_id] :
         std::span(largest_).first(std::min(largest_.size(), kGroupsInLegend))) {
      const std::int64_t birds = std::llround(size * double{birds_for_each_});
      entries.push_back({(birds_for_each_ > 1 ? "about " : "") + std::to_string(birds) +
                             (birds == 1 ? " bird" : " birds"),
                         rgba(shades.of_group(first_id))});
    }
  } else if (color_by == ColorBy::species) {
    for (std::size_t species = 0; species < scene.species.size(); ++species) {
      entries.push_back({scene.species[species].name, rgba(paint_of_species(scene, species))});
    }
  }
  return entries;
}

}  // namespace volery::core
