#include "maps/map_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "maps/distributions.hpp"
#include "maps/focal_view.hpp"
#include "plots/quantities.hpp"
#include "tables/cells.hpp"
#include "tracks/track_report.hpp"

namespace volery::core {
namespace {

struct DistributionKind {
  std::string_view name, label, unit, inverse_unit;
  Distribution Maps::* member;
};

constexpr std::array kDistributionKinds{
    DistributionKind{"speed", "Speed", "length/s", "s/length", &Maps::speed},
    DistributionKind{"turning_rate", "Turning rate", "degrees/s", "s/degrees", &Maps::turning_rate},
    DistributionKind{"nearest_distance", "Nearest distance", "length", "1/length",
                     &Maps::nearest_distance}};

struct MapKind {
  std::string_view name, title, label;
  double MapCell::* member;
};

constexpr std::array kMapKinds{
    MapKind{"neighbors", "Neighbors", "Density", &MapCell::density},
    MapKind{"turning", "Turning", "Rightward acceleration", &MapCell::turning},
    MapKind{"speeding", "Speeding", "Forward acceleration", &MapCell::speeding}};

std::string cell_of(double number) {
  return std::isnan(number) ? "" : fmt::format("{:.7g}", number);
}

PlotPanel distribution_panel(std::span<const Maps> all, const DistributionKind& kind,
                             const PlotUnits& units) {
  PlotPanel panel{.kind = PanelKind::histograms};
  panel.x = {std::string(kind.name), with_unit(kind.label, kind.unit, units)};
  panel.y = {panel.x.name + "_density", "Probability density"};
  if (!units.length.empty()) panel.y.label = with_unit("Prob. density", kind.inverse_unit, units);
  panel.x.least = panel.y.least = 0;
  for (const Maps& maps : all) {
    const Distribution& distribution = maps.*kind.member;
    PlotCurve curve{all.size() > 1 ? maps.name : "", {}};
    for (std::size_t bin = 0; bin < distribution.counts.size(); ++bin) {
      curve.points.push_back({distribution.center(bin), distribution.density(bin)});
    }
    panel.curves.push_back(std::move(curve));
    if (distribution.share_beyond() < 0.02) continue;
    panel.title +=
        fmt::format("{}{:.0f}%{}", panel.title.empty() ? "Off the axis: " : ", ",
                    100 * distribution.share_beyond(), all.size() > 1 ? " of " + maps.name : "");
  }
  return panel;
}

// A few noisy means must not wash out the rest, so the strongest share the color at the end. Nor
// must a flock that has collapsed hide the neighbors of the first, whose peak is shown in full.
double color_limit(std::span<const Maps> all, const MapKind& kind) {
  double limit = 0;
  for (const Maps& maps : all) {
    std::vector<float> sizes;
    for (const MapCell& cell : maps.cells) {
      const double size = std::abs(cell.*kind.member);
      if (size > 0) sizes.push_back(static_cast<float>(std::min(size, 1e38)));
    }
    const bool shows_peak = kind.member == &MapCell::density && &maps == all.data();
    limit = std::max(limit, quantile(std::move(sizes), shows_peak ? 1 : 0.99));
  }
  return limit > 0 ? rounded_up(limit) : 1;
}

PlotPanel map_panel(std::span<const Maps> all, const Maps& maps, const MapKind& kind,
                    const PlotUnits& units) {
  PlotPanel panel{.kind = PanelKind::focal_map, .title = std::string(kind.title)};
  if (all.size() > 1) panel.title += ": " + maps.name;
  panel.x = {"right", with_unit("Neighbor to the right", "length", units)};
  panel.y = {"ahead", with_unit("Neighbor ahead", "length", units)};
  const bool is_density = kind.member == &MapCell::density;
  const std::string unit = is_density ? fmt::format("1/length^{}", maps.dimensions) : "length/s^2";
  panel.color = {std::string(kind.name), with_unit(kind.label, unit, units)};
  const double limit = color_limit(all, kind);
  panel.color.range = {is_density ? 0 : -limit, limit};
  for (const MapCell& cell : maps.cells) panel.grid.values.push_back(cell.*kind.member);
  for (std::size_t at = 0; at < maps.side; ++at) panel.grid.xs.push_back(maps.cells[at].right);
  panel.grid.ys = panel.grid.xs;
  return panel;
}

}  // namespace

std::vector<MapRow> rows_of(const Maps& maps) {
  std::vector<MapRow> rows;
  for (const DistributionKind& kind : kDistributionKinds) {
    const Distribution& distribution = maps.*kind.member;
    for (std::size_t bin = 0; bin < distribution.counts.size(); ++bin) {
      rows.push_back({kind.name, distribution.center(bin), Motion::kNone, distribution.density(bin),
                      distribution.counts[bin]});
    }
  }
  for (const MapKind& kind : kMapKinds) {
    for (const MapCell& cell : maps.cells) {
      rows.push_back({kind.name, cell.right, cell.ahead, cell.*kind.member, cell.samples});
    }
  }
  return rows;
}

Status write_maps(OutputFile& file, std::span<const Maps> all) {
  VOLERY_TRY(file.write(all.size() > 1 ? "file," : ""));
  VOLERY_TRY(file.write("quantity,x,y,value,samples\n"));
  for (const Maps& maps : all) {
    const std::string start = all.size() > 1 ? text_cell(maps.name) + ',' : "";
    for (const auto& [quantity, x, y, value, samples] : rows_of(maps)) {
      VOLERY_TRY(file.write(fmt::format("{}{},{},{},{},{}\n", start, quantity, cell_of(x),
                                        cell_of(y), cell_of(value), samples)));
    }
  }
  return {};
}

Status write_leaders(OutputFile& file, std::span<const Tracks> recordings,
                     std::span<const Leaders> all) {
  VOLERY_TRY(file.write(all.size() > 1 ? "file," : ""));
  VOLERY_TRY(file.write("leader,follower,delay,correlation\n"));
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Tracks& tracks = recordings[index];
    const std::string start = all.size() > 1 ? text_cell(tracks.name()) + ',' : "";
    for (const auto& [leader, follower, delay, correlation] : all[index].pairs) {
      VOLERY_TRY(file.write(fmt::format(
          "{}{},{},{},{}\n", start, text_cell(tracks.animal_name(leader)),
          text_cell(tracks.animal_name(follower)), cell_of(delay), cell_of(correlation))));
    }
  }
  return {};
}

Status check_map_count(std::size_t recordings) {
  if (recordings <= kMostCurves) return {};
  return bad_input(fmt::format(
      "a figure of maps holds up to {} recordings, not {}; a .csv file holds any number",
      kMostCurves, recordings));
}

Plot plot_of(std::span<const Maps> all, const std::string& length_unit) {
  const Maps& first = all.front();
  const PlotUnits units{length_unit, first.is_timed};
  Plot plot{.title = all.size() > 1 ? "Distributions and maps" : first.name, .columns = 3};
  plot.subtitle = fmt::format(
      "In the maps, the focal animal is at the center and heads up. Gray cells have fewer than {} "
      "samples.",
      first.min_samples);
  if (first.is_mirrored) plot.subtitle += " Left and right are pooled.";
  if (first.dimensions == 3) {
    plot.subtitle += fmt::format(" Neighbors are within {:.3g} {} of its plane.",
                                 kSlabShare * first.reach, unit_text("length", units));
  }
  for (const DistributionKind& kind : kDistributionKinds) {
    plot.panels.push_back(distribution_panel(all, kind, units));
  }
  for (const Maps& maps : all) {
    for (const MapKind& kind : kMapKinds) plot.panels.push_back(map_panel(all, maps, kind, units));
  }
  return plot;
}

Plot plot_of(std::span<const Tracks> recordings, std::vector<Maps> all,
             const std::string& length_unit) {
  const std::vector<std::string> names = short_names(recordings);
  for (std::size_t index = 0; index < all.size(); ++index) all[index].name = names[index];
  return plot_of(all, length_unit);
}

}  // namespace volery::core
