#include "fit/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace volery::core {
namespace {

constexpr std::size_t kLongestStretch = 750;  // frames
constexpr double kMostFrames = 3000;
constexpr double kMostPositions = 120'000;
constexpr double kMostStepsPerFrame = 200;
constexpr double kLongestWait = 50'000;  // steps before a stretch, in a scene that depends on time

// A recording's frames on an even grid.
struct FrameGrid {
  double interval = 0;
  std::vector<double> slots{0};  // whole numbers, one for each frame
  bool is_uneven = false;
};

FrameGrid grid_of(const Tracks& tracks, double dt) {
  std::vector<double> gaps;
  for (std::size_t frame = 1; frame < tracks.frame_count(); ++frame)
    gaps.push_back(tracks.time_of(frame) - tracks.time_of(frame - 1));
  std::vector<double> sorted = gaps;
  std::ranges::sort(sorted);
  const double usual = sorted[sorted.size() / 2];
  FrameGrid grid;
  double time = 0;
  double frames = 0;
  std::size_t uneven = 0;
  for (const double gap : gaps) {
    const double slots = std::max(1.0, std::round(gap / usual));
    grid.slots.push_back(grid.slots.back() + slots);
    if (slots > kLongestBridgedGap) continue;
    time += gap;
    frames += slots;
    uneven += std::abs(gap / usual - slots) > 0.2 ? 1 : 0;
  }
  grid.interval = time / frames * (tracks.is_timed() ? 1 : dt);
  grid.is_uneven = 20 * uneven > gaps.size();
  return grid;
}

// Frames of one recording with no long pause among them.
struct FrameRun {
  std::size_t recording, first, end;
};

void add_runs(std::size_t recording, const FrameGrid& grid, std::size_t longest,
              std::vector<FrameRun>& runs) {
  std::size_t first = 0;
  for (std::size_t end = 1; end <= grid.slots.size(); ++end) {
    if (end < grid.slots.size() && grid.slots[end] - grid.slots[end - 1] <= kLongestBridgedGap)
      continue;
    const std::size_t length = end - first;
    const std::size_t parts = length < kShortestStretch ? 0 : (length + longest - 1) / longest;
    for (std::size_t part = 0; part < parts; ++part)
      runs.push_back(
          {recording, first + length * part / parts, first + length * (part + 1) / parts});
    first = end;
  }
}

// A world must be stepped up to the start of a run if it depends on time, so the early runs are
// taken then. Otherwise they are spread evenly.
std::vector<FrameRun> choose_runs(std::vector<FrameRun> runs, double most_frames,
                                  bool takes_early) {
  double frames = 0;
  for (const FrameRun& run : runs) frames += static_cast<double>(run.end - run.first);
  if (frames <= most_frames) return runs;
  const std::size_t count = std::max<std::size_t>(
      1, std::lround(static_cast<double>(runs.size()) * most_frames / frames));
  if (takes_early) std::ranges::stable_sort(runs, {}, &FrameRun::first);
  std::vector<FrameRun> chosen;
  for (std::size_t index = 0; index < count; ++index)
    chosen.push_back(runs[takes_early ? index : (2 * index + 1) * runs.size() / (2 * count)]);
  return chosen;
}

using SpeciesById = std::map<std::uint32_t, std::string>;

// The frames from `first` on, until a new animal comes. A free flight would by then be elsewhere,
// and have no place for it.
std::vector<BirdList> read_frames(const Tracks& tracks, std::size_t first, std::size_t end,
                                  SpeciesById& species_by_id) {
  std::vector<BirdList> frames;
  for (TrackFrame frame; first + frames.size() < end;) {
    tracks.read(first + frames.size(), frame);
    const BirdList& birds = frame.birds;
    const auto is_new = [&](std::uint32_t id) { return !species_by_id.contains(id); };
    if (frames.size() >= 2 * kShortestStretch && std::ranges::any_of(birds.ids, is_new)) break;
    for (std::size_t row = 0; row < birds.size(); ++row)
      species_by_id.try_emplace(birds.ids[row], birds.species_names[birds.species[row]]);
    frames.push_back(birds);
  }
  return frames;
}

Stretch stretch_of(std::span<const BirdList> frames, std::span<const double> slots,
                   const SpeciesById& species_by_id, Paths& paths) {
  const auto slot_of = [&](std::size_t frame) {
    return static_cast<std::size_t>(slots[frame] - slots[0]);
  };
  Stretch stretch{.first_step = static_cast<std::int64_t>(slots[0]) * paths.steps_per_frame,
                  .frames = slot_of(frames.size() - 1) + 1};
  std::vector<std::string>& names = paths.species_names;
  for (const auto& [id, species] : species_by_id) {
    if (std::ranges::count(names, species) == 0) names.push_back(species);
    stretch.ids.push_back(id);
    stretch.species.push_back(
        static_cast<std::uint8_t>(std::ranges::find(names, species) - names.begin()));
  }
  stretch.positions.assign(stretch.frames * species_by_id.size(), kUnseen);
  std::vector<Vector3d> last(species_by_id.size(), kUnseen);
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    const BirdList& birds = frames[frame];
    for (std::size_t row = 0; row < birds.size(); ++row) {
      const std::size_t animal =
          std::ranges::lower_bound(stretch.ids, birds.ids[row]) - stretch.ids.begin();
      const Vector3d place = row_of(birds.positions, birds.dimensions, row);
      Vector3d& known = last[animal];
      known = is_seen(known) ? plus_scaled(known, paths.offset(known, place), 1) : place;
      stretch.at(slot_of(frame), animal) = known;
    }
  }
  return stretch;
}

bool follows_animals(const Tracks& tracks) {
  for (std::size_t frame = 0; frame + 1 < tracks.frame_count(); ++frame) {
    if (tracks.interval_after(frame) > 0) return true;
  }
  return false;
}

Result<std::vector<FrameGrid>> grids_of(std::span<const Tracks> recordings, const Scene& scene,
                                        std::vector<std::string>& notes) {
  std::vector<FrameGrid> grids;
  for (const Tracks& tracks : recordings) {
    if (tracks.frame_count() < kShortestStretch) {
      return bad_input(fmt::format("a fit needs at least {} frames, and {} has {}",
                                   kShortestStretch, tracks.name(), tracks.frame_count()));
    }
    if (tracks.dimensions() != scene.dimensions()) {
      return bad_input(fmt::format(
          "{} has {} coordinates and the world has {}; world.size takes one number for each",
          tracks.name(), tracks.dimensions(), scene.dimensions()));
    }
    if (!follows_animals(tracks))
      return bad_input(tracks.name() + " follows no animal from one frame to the next");
    const FrameGrid& grid = grids.emplace_back(grid_of(tracks, scene.dt));
    if (std::abs(grid.interval / grids.front().interval - 1) > 0.01) {
      return bad_input(fmt::format(
          "the frames of {} are {:.4g} s apart, and those of {} {:.4g} s; one fit needs one rate",
          recordings.front().name(), grids.front().interval, tracks.name(), grid.interval));
    }
    if (!tracks.is_timed()) {
      notes.push_back(
          tracks.name() +
          ": it has no times, so a frame lasts one step of the scene; --fps sets its rate");
    }
    if (grid.is_uneven) {
      notes.push_back(fmt::format("{}: its frames are uneven, and are taken as {:.4g} s apart",
                                  tracks.name(), grid.interval));
    }
  }
  return grids;
}

Status set_rate(Paths& paths, double interval, double dt) {
  const double steps = std::max(1.0, std::round(interval / dt));
  if (steps > kMostStepsPerFrame) {
    return bad_input(
        fmt::format("the frames are {:.4g} s apart, which is past the limit of {} steps of the "
                    "scene; raise dt, "
                    "or give their rate with --fps",
                    interval, kMostStepsPerFrame));
  }
  paths.steps_per_frame = static_cast<std::int64_t>(steps);
  // Times are often rounded.
  paths.interval = std::abs(steps * dt / interval - 1) < 1e-4 ? steps * dt : interval;
  return {};
}

}  // namespace

std::size_t Paths::count_seen() const {
  std::size_t count = 0;
  for (const Stretch& stretch : stretches)
    count += std::ranges::count_if(stretch.positions, is_seen);
  return count;
}

bool depends_on_time(const Script& script) {
  const Scene& scene = script.scene;
  const auto moves = [](const Obstacle& obstacle) { return obstacle.velocity != Point{}; };
  const auto reads_time = [](const Species& species) {
    return species.rule.find("time") != std::string::npos;
  };
  return !script.events.empty() || !scene.fields.empty() ||
         std::ranges::any_of(scene.obstacles, moves) ||
         std::ranges::any_of(scene.species, reads_time);
}

Result<Paths> paths_of(std::span<const Tracks> recordings, const Script& script,
                       std::vector<std::string>& notes) {
  if (recordings.empty()) return bad_input("a fit needs tracks: --tracks FILE");
  const Scene& scene = script.scene;
  const Result<std::vector<FrameGrid>> grids = grids_of(recordings, scene, notes);
  VOLERY_TRY(grids);
  Paths paths{.dimensions = scene.dimensions()};
  if (scene.world.edges == Edges::wrap) paths.period = scene.size();
  VOLERY_TRY(set_rate(paths, grids->front().interval, scene.dt));

  TrackFrame middle;
  recordings.front().read(recordings.front().frame_count() / 2, middle);
  const double most_frames =
      std::clamp(kMostPositions / static_cast<double>(middle.birds.size() + 1),
                 5.0 * kShortestStretch, kMostFrames);
  std::vector<FrameRun> runs;
  std::size_t all_frames = 0;
  for (std::size_t index = 0; index < recordings.size(); ++index) {
    add_runs(index, (*grids)[index],
             std::min(kLongestStretch, static_cast<std::size_t>(most_frames)), runs);
    all_frames += recordings[index].frame_count();
  }
  if (depends_on_time(script)) {
    std::erase_if(runs, [&](const FrameRun& run) {
      const double slot = (*grids)[run.recording].slots[run.first];
      return slot * static_cast<double>(paths.steps_per_frame) > kLongestWait;
    });
  }
  std::size_t used_frames = 0;
  for (auto [index, first, end] :
       choose_runs(std::move(runs), most_frames, depends_on_time(script))) {
    while (end - first >= kShortestStretch) {
      SpeciesById species_by_id;
      const std::vector<BirdList> frames =
          read_frames(recordings[index], first, end, species_by_id);
      const std::span slots = std::span((*grids)[index].slots).subspan(first);
      if (!species_by_id.empty())
        paths.stretches.push_back(stretch_of(frames, slots, species_by_id, paths));
      first += frames.size();
      used_frames += frames.size();
    }
  }
  if (10 * used_frames < 9 * all_frames)
    notes.push_back(fmt::format("the fit uses {} of the {} frames", used_frames, all_frames));
  return paths;
}

}  // namespace volery::core
