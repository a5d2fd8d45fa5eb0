#include "track_options.hpp"

#include <fmt/format.h>

#include "tables/cells.hpp"
#include "terminal.hpp"

namespace volery::core {
namespace {

Status read_columns(const std::string& text, TrackOptions& options) {
  Cells pairs;
  std::string unquoted;
  if (!split_cells(text, ',', pairs, unquoted)) return bad_input("--columns has an open quote");
  for (const std::string_view pair : pairs) {
    const std::size_t sign = pair.find('=');
    if (sign == std::string_view::npos) {
      return bad_input(fmt::format("--columns has {}; it takes ROLE=NAME, as in id=track,x=X2",
                                   in_quotes(pair)));
    }
    const std::string role = lowercase(without_spaces(pair.substr(0, sign)));
    if (!options.columns.emplace(role, without_spaces(pair.substr(sign + 1))).second) {
      return bad_input(fmt::format("--columns has {} twice", in_quotes(role)));
    }
  }
  return {};
}

}  // namespace

std::vector<Option> with_track_options(std::vector<Option> own, const std::string& needs) {
  for (Option option : std::vector<Option>{
           {"--columns", "ROLE=NAME,...",
            "Choose columns by heading, or by number from 1: id=track,x=3",
            /*repeats=*/true},
           {"--part", "NAME", "The body part that stands for the animal (default: their mean)"},
           Option{"--likelihood", "P", "Leave out points whose likelihood or score is below P"}
               .within({0, 1}),
           {"--dates", "ORDER",
            "How to read dates like 01/02/2024 if the table leaves doubt: dmy or mdy"},
           {"--decimal", "MARK", "The decimal mark if the table leaves doubt: point or comma"},
           Option{"--fps", "N", "The tracks' frames per second (default: from their times)"}.within(
               {1e-9, 1e9}),
           Option{"--scale", "K", "Multiply the tracks' positions and velocities by K"}.within(
               {1e-9, 1e9}),
           Option{"--smooth", "N", "Average each position over N frames; N is odd"}.within(
               whole_from(1, 999'999)),
       }) {
    option.needs = needs;
    own.push_back(option);
  }
  return own;
}

Result<TrackOptions> read_track_options(const Arguments& arguments, const Scene& scene) {
  TrackOptions options;
  for (const std::string& text : arguments.all("--columns"))
    VOLERY_TRY(read_columns(text, options));
  if (const std::optional<std::string> mark = arguments.text("--decimal")) {
    if (mark != "point" && mark != "comma") return bad_input("--decimal must be point or comma");
    options.decimal_mark = mark == "point" ? '.' : ',';
  }
  if (const std::optional<std::string> order = arguments.text("--dates")) {
    if (order != "dmy" && order != "mdy") return bad_input("--dates must be dmy or mdy");
    options.day_first = order == "dmy";
  }
  options.part = arguments.text("--part");
  options.likelihood = arguments.number("--likelihood");
  options.fps = arguments.number("--fps");
  options.scale = arguments.number("--scale").value_or(1);
  options.smooth = arguments.number<std::size_t>("--smooth").value_or(1);
  if (scene.world.edges == Edges::wrap) options.wrap_size = scene.size();
  options.wrap_origin = scene.world.origin;
  return options;
}

void tell_about(const Tracks& tracks) {
  tell(tracks.summary());
  for (const std::string& note : tracks.notes()) tell(note);
}

}  // namespace volery::core
