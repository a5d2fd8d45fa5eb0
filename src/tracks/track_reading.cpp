// From files or an array to Tracks.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "base/limits.hpp"
#include "tracks/npy_reader.hpp"
#include "tracks/observations.hpp"
#include "tracks/track_table.hpp"

namespace volery::core {
namespace {

constexpr std::size_t kMaxFiles = 65'536;

bool holds_one_animal(const Observations& observations) {
  const std::deque<Observation>& all = observations.all;
  if (!observations.layout.has_frames()) return false;
  // Without ids, a few repeated frames are mistakes in one animal's track; many mean several
  // animals.
  if (!observations.is_wide && observations.id_heading.empty()) {
    return 2 * all.size() <= 3 * observations.frames.size();
  }
  return std::ranges::all_of(all, [&](const Observation& one) { return one.id == all.front().id; });
}

std::string file_name(const Observations& observations) {
  return std::filesystem::path(observations.files.front()).stem().string();
}

// Animals are numbered in the order of their files.
Status join(Observations& group, const Observations& animal) {
  if (animal.layout != group.layout) {
    return animal.error(
        fmt::format("it holds one animal, as {} does, but has other columns; files "
                    "of one group need the same",
                    group.files.front()));
  }
  if (group.length_unit.empty()) group.length_unit = animal.length_unit;
  if (!animal.length_unit.empty() && animal.length_unit != group.length_unit) {
    return animal.error(fmt::format("it is in {}, but the files before it are in {}",
                                    animal.length_unit, group.length_unit));
  }
  if (group.files.size() == 1) {
    for (Observation& observation : group.all) observation.id = 0;
    group.id_names.clear();
    group.id_heading.clear();
    group.animal_names = {file_name(group)};
  }
  group.animal_names.push_back(file_name(animal));
  if (!group.origin_degrees) group.origin_degrees = animal.origin_degrees;
  std::vector<std::string>& names = group.species_names;
  for (Observation observation : animal.all) {
    observation.id = observation.file = static_cast<std::uint16_t>(group.files.size());
    observation.frame += static_cast<std::uint32_t>(group.frames.size());
    for (std::size_t axis = 0; axis < 2 && animal.origin_degrees; ++axis) {
      const double shift = animal.origin_degrees->at(axis) - group.origin_degrees->at(axis);
      observation.position.at(axis) =
          static_cast<float>(observation.position.at(axis) + std::remainder(shift, 360));
    }
    observation.species =
        static_cast<std::uint8_t>(intern(names, animal.species_names[observation.species]));
    group.all.push_back(observation);
  }
  if (group.all.size() > kMaxObservations || names.size() > kMaxSpecies) {
    return animal.error(fmt::format("the files are past the limit of {} positions or {} species",
                                    kMaxObservations, kMaxSpecies));
  }
  group.files.push_back(animal.files.front());
  group.frames.insert(group.frames.end(), animal.frames.begin(), animal.frames.end());
  for (const std::string& note : animal.notes) {
    // Files of one group mostly have the same notes.
    const std::string twin = group.files.front() + note.substr(animal.files.front().size());
    if (std::ranges::count(group.notes, twin) == 0) group.notes.push_back(note);
  }
  return {};
}

Result<std::vector<Observations>> read_groups(std::span<const std::string> paths,
                                              const TrackOptions& options) {
  if (paths.size() > kMaxFiles) {
    return bad_input(fmt::format("{} files are past the limit of {}", paths.size(), kMaxFiles));
  }
  std::vector<Observations> groups;
  std::optional<std::size_t> group_of_singles;
  std::set<std::filesystem::path> seen;
  for (const std::string& path : paths) {
    std::error_code problem;
    const std::filesystem::path file = std::filesystem::canonical(path, problem);
    if (!problem && !seen.insert(file).second) return bad_input(path + " is given twice");
    const bool is_array = is_npy_file(path);
    if (is_array && (options.part || options.likelihood)) {
      return bad_input(path + " is an array, which has no body parts or likelihoods to choose by");
    }
    Result<Observations> read = is_array ? read_npy_tracks(path) : read_track_table(path, options);
    VOLERY_TRY(read);
    if (read->species_names.empty()) read->species_names = {"flock"};
    if (read->all.empty() && !read->has_left_out_rows)
      read->note("it has no rows, so there are no birds");
    const bool is_single = holds_one_animal(*read);
    if (is_single && group_of_singles) {
      VOLERY_TRY(join(groups[*group_of_singles], *read));
      continue;
    }
    if (is_single) group_of_singles = groups.size();
    groups.push_back(std::move(*read));
  }
  return groups;
}

Status check_something_is_seen(const Observations& group) {
  if (group.all.empty() && !group.has_left_out_rows) return {};
  if (std::ranges::any_of(group.all, &Observation::is_seen)) return {};
  return group.error(fmt::format("no animal has a finite position in {}{}{}", group.source,
                                 group.on_no_position.empty() ? "" : "; ", group.on_no_position));
}

}  // namespace

Result<Tracks> make_tracks(Observations group, const TrackOptions& options) {
  if (options.smooth % 2 == 0) {
    return bad_input(
        fmt::format("--smooth is {}; a centered mean needs an odd number", options.smooth));
  }
  VOLERY_TRY(check_something_is_seen(group));
  count_dates_from_start(group);
  VOLERY_TRY(order_observations(group));
  project_degrees(group);
  VOLERY_TRY(align_clocks(group, options));
  VOLERY_TRY(time_frames(group, options));
  VOLERY_TRY(follow_animals(group, options));
  return Tracks(std::make_shared<Observations>(std::move(group)));
}

Result<std::vector<Tracks>> read_tracks(std::span<const std::string> paths,
                                        const TrackOptions& options) {
  Result<std::vector<Observations>> groups = read_groups(paths, options);
  VOLERY_TRY(groups);
  std::vector<Tracks> recordings;
  for (Observations& group : *groups) {
    if (group.files.size() > 1) {
      group.note(fmt::format("this and {} of one animal each make one group",
                             counted(group.files.size() - 1, "more file")));
    }
    Result<Tracks> tracks = make_tracks(std::move(group), options);
    VOLERY_TRY(tracks);
    recordings.push_back(std::move(*tracks));
  }
  return recordings;
}

Result<Tracks> tracks_from_array(const TrackArray& array, const TrackOptions& options) {
  Result<Observations> observations = read_array(array);
  VOLERY_TRY(observations);
  observations->species_names = {"flock"};
  return make_tracks(std::move(*observations), options);
}

}  // namespace volery::core
