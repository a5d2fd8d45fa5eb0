#include "tracks/track_layouts.hpp"

#include <algorithm>
#include <array>

#include "tables/cells.hpp"
#include "tracks/column_roles.hpp"

namespace volery::core {
namespace {

constexpr auto kLayouts = std::to_array<TrackerLayout>({
    // A pandas table with the levels scorer, individuals (if there are several), bodyparts and
    // coords. Lightning Pose writes the same.
    {.name = "DeepLabCut",
     .signs = "scorer|individuals|bodyparts",
     .columns = "frame=scorer|individuals|bodyparts",
     .subheadings = "individuals bodyparts coords",
     .parts = PartSpelling::stacked},
    {.name = "DeepLabCut", .signs = "coords likelihood", .columns = "frame=coords"},
    // The table of points that sleap-io writes, with a row for each node.
    {.name = "SLEAP",
     .signs = "track frameidx node x y",
     .columns = "id=track frame=frameidx part=node"},
    {.name = "SLEAP",
     .signs = "track frameidx instancescore|trackscore",
     .columns = "id=track frame=frameidx",
     .parts = PartSpelling::dotted},
    // docs/formats.rst of TRex: a field with no "#" is the head's.
    {.name = "TRex",
     .signs = "#wcentroid|#pcentroid|#centroid",
     .parts = PartSpelling::hash_tagged,
     .plain_part = "head"},
    {.name = "idtracker.ai", .signs = "seconds x1 y1"},
    // Its id numbers the blobs of a frame. trackFixer adds track_fixed and ignore, and a scale adds
    // x_cm and its like.
    {.name = "trackR",
     .signs = "frame track trackfixed ignore",
     .columns = "id=trackfixed ignore=ignore x=x y=y"},
    {.name = "trackR", .signs = "frame track width height angle n", .columns = "id=track x=x y=y"},
    // The table of spots. Its ID numbers the spots.
    {.name = "TrackMate",
     .signs = "label|quality trackid positionx positiony",
     .columns = "id=trackid time=positiont visible=visibility",
     .subheadings = "*",
     .pads_z = true,
     .needs_time_unit = true,
     .on_repeats = "TrackMate writes that where tracks split or merge, so track with neither"},
    // A tag may pass from one animal to another. Outliers are not visible.
    {.name = "Movebank",
     .signs = "timestamp locationlong locationlat",
     .columns = "id=individuallocalidentifier|individualid|taglocalidentifier|tagid "
                "time=timestamp lon=locationlong lat=locationlat visible=visible",
     .logs_events = true},
});

bool has_sign(std::span<const Heading> headings, std::string_view sign) {
  return std::ranges::any_of(headings, [&](const Heading& heading) {
    return sign.starts_with('#') ? lowercase(heading.text).find(sign) != std::string::npos
                                 : heading.name == sign;
  });
}

bool fits_layout(const TrackerLayout& layout, std::span<const Heading> headings) {
  // The top row of a stack repeats each name for x and y.
  if (layout.parts == PartSpelling::stacked) {
    if (headings.size() < 3 || headings[1].text != headings[2].text) return false;
    headings = headings.first(1);
  }
  return std::ranges::all_of(words_in(layout.signs, ' '), [&](std::string_view choices) {
    return std::ranges::any_of(words_in(choices, '|'),
                               [&](std::string_view sign) { return has_sign(headings, sign); });
  });
}

}  // namespace

const TrackerLayout& layout_of(std::span<const Heading> headings) {
  static constexpr TrackerLayout kUnknownLayout;
  for (const TrackerLayout& layout : kLayouts) {
    if (fits_layout(layout, headings)) return layout;
  }
  return kUnknownLayout;
}

}  // namespace volery::core
