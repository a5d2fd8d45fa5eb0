#include "track_state.hpp"

#include <pybind11/stl.h>

#include <bit>
#include <cstring>
#include <memory>

#include "tracks/observations.hpp"

namespace volery::core {
namespace {

// Records are stored as they lie in memory, so raise this when they or the fields below change.
constexpr int kStateFormat = 1;
static_assert(sizeof(Observation) == 40 && sizeof(FrameInfo) == 40 &&
              std::endian::native == std::endian::little);

// All that is still needed once the tracks are read.
template <class Fields, class Visit>
void visit_fields(Fields& fields, Visit visit) {
  visit("files", fields.files);
  visit("dimensions", fields.layout.dimensions);
  visit("has_numbers", fields.layout.has_numbers);
  visit("has_times", fields.layout.has_times);
  visit("has_velocities", fields.layout.has_velocities);
  visit("is_in_degrees", fields.layout.is_in_degrees);
  visit("is_wide", fields.is_wide);
  visit("id_heading", fields.id_heading);
  visit("length_unit", fields.length_unit);
  visit("animal_names", fields.animal_names);
  visit("source", fields.source);
  visit("species_names", fields.species_names);
  visit("is_timed", fields.is_timed);
  visit("is_smoothed", fields.is_smoothed);
  visit("wrap_size", fields.wrap_size);
  visit("is_anonymous", fields.is_anonymous);
  visit("animal_count", fields.animal_count);
  visit("gap_count", fields.gap_count);
  visit("notes", fields.notes);
}

template <class Field>
py::object plain_field(const Field& field) {
  return py::cast(field);
}

// A file's name may hold bytes that are not UTF-8.
py::object plain_field(const std::string& text) { return py::bytes(text); }

py::object plain_field(const std::vector<std::string>& texts) {
  py::list list;
  for (const std::string& text : texts) list.append(plain_field(text));
  return list;
}

template <class Records>
void read_records(const py::object& buffer, Records& records) {
  const BufferView<char> bytes(buffer);
  records.resize(bytes.size() / sizeof records[0]);
  for (std::size_t index = 0; auto& record : records)
    std::memcpy(&record, &bytes[index++ * sizeof record], sizeof record);
}

}  // namespace

py::dict state_of(const Tracks& tracks) {
  const Observations& observations = tracks.observations();
  py::dict state;
  state["format"] = kStateFormat;
  visit_fields(observations,
               [&](const char* name, const auto& field) { state[name] = plain_field(field); });
  state["frames"] = copy_of<py::bytes>(observations.frames);
  state["observations"] =
      copy_of<py::bytes>(std::vector(observations.all.begin(), observations.all.end()));
  return state;
}

Tracks tracks_from_state(const py::dict& state) {
  if (state["format"].cast<int>() != kStateFormat)
    raise(bad_input("another release pickled these tracks; with that one, save() them as .csv"));
  const auto observations = std::make_shared<Observations>();
  visit_fields(*observations, [&]<class Field>(const char* name, Field& field) {
    field = state[name].cast<Field>();
  });
  read_records(state["frames"], observations->frames);
  read_records(state["observations"], observations->all);
  return Tracks(observations);
}

}  // namespace volery::core
