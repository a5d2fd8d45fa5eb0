#include "plot_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plots/plot_style.hpp"
#include "tables/cells.hpp"
#include "terminal.hpp"

namespace volery::core {

Result<PlotStyle> read_plot_style(const Arguments& arguments) {
  PlotStyle style{.title = arguments.text("--title"),
                  .log_axes = {arguments.all("--log").begin(), arguments.all("--log").end()},
                  .width = arguments.number("--width"),
                  .font = arguments.text("--font").value_or("")};
  if (arguments.has("--no-title")) {
    if (style.title) return bad_input("--title and --no-title cannot go together");
    style.title = "";
  }
  for (const std::string& text : arguments.all("--label")) {
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos) {
      return bad_input(
          fmt::format("--label is {}; it takes NAME=TEXT, as in 'x=Time (min)'", in_quotes(text)));
    }
    style.labels.emplace_back(without_spaces(std::string_view(text).substr(0, sign)),
                              without_spaces(std::string_view(text).substr(sign + 1)));
  }
  return style;
}

std::vector<Option> with_plot_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--title", "TEXT", "The figure's title"},
       {"--no-title", "", "Leave out the title and the line below it"},
       {"--label", "NAME=TEXT",
        "Relabel x, y, color, legend, a key, measure, panel or curve; may be repeated",
        /*repeats=*/true},
       {"--log", "AXIS", "Use a log scale for x, y, color, a key or a measure; may be repeated",
        /*repeats=*/true},
       {"--unit", "NAME", "The unit of length in the labels, such as cm; it converts nothing"},
       Option{"--width", "MM", "The figure's width in millimeters, from 60 to 600 (default: 183)"}
           .within({kLeastPlotWidth, kMostPlotWidth}),
       {"--font", "NAME", "The figure's font family"}});
  return own;
}

Status check_plot_options(const Arguments& arguments, std::span<const std::string> figures) {
  for (const Option& option : with_plot_options({})) {
    if (!figures.empty() || !arguments.has(option.names)) continue;
    return bad_input(option.names + " needs a figure, such as --plot FILE.pdf");
  }
  for (const std::string& figure : figures) {
    VOLERY_TRY(check_plot_file(*arguments.text(figure), figure));
  }
  VOLERY_TRY(read_plot_style(arguments));
  return {};
}

Status check_plot_options(const Arguments& arguments) {
  const std::string figure = "--plot";
  return check_plot_options(arguments, {&figure, arguments.has(figure) ? 1U : 0U});
}

std::vector<std::string> shown_names(const Arguments& arguments) {
  return {arguments.all("--show").begin(), arguments.all("--show").end()};
}

}  // namespace volery::core
