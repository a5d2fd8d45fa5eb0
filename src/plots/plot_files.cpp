#include "plots/plot_files.hpp"

#include <algorithm>

namespace volery::core {

Status check_plot_file(const std::string& file_name, std::string_view option) {
  VOLERY_TRY(plot_format_of(file_name, option));
  VOLERY_TRY(find_gnuplot());
  return {};
}

Status write_plots(std::span<Plot> plots, std::span<const std::string> options,
                   const PlotStyle& style, OutputSet& outputs, const NoteSink& on_note) {
  const Result<std::vector<std::string>> notes = apply_style(plots, style);
  VOLERY_TRY(notes);
  std::ranges::for_each(*notes, on_note);
  for (std::size_t index = 0; index < plots.size(); ++index) {
    const Result<std::string> bytes =
        draw_plot(plots[index], *plot_format_of(outputs.target(options[index])->name));
    VOLERY_TRY(bytes);
    VOLERY_TRY(outputs.file(options[index])->write(*bytes));
  }
  return {};
}

Status write_plot(Plot plot, const PlotStyle& style, OutputSet& outputs, const NoteSink& on_note) {
  const std::string option = "--plot";
  return write_plots({&plot, 1}, {&option, 1}, style, outputs, on_note);
}

}  // namespace volery::core
