#pragma once

#include <span>
#include <string>

#include "files/note_sink.hpp"
#include "files/output_set.hpp"
#include "plots/plot_style.hpp"

namespace volery::core {

// Refuses a name that gives no format, and a machine that cannot draw. Call it before long work.
Status check_plot_file(const std::string& file_name, std::string_view option);

// Styles each plot, and writes it to the output of its option, which is open.
Status write_plots(std::span<Plot> plots, std::span<const std::string> options,
                   const PlotStyle& style, OutputSet& outputs, const NoteSink& on_note);
// For a command whose only figure is --plot.
Status write_plot(Plot plot, const PlotStyle& style, OutputSet& outputs, const NoteSink& on_note);

}  // namespace volery::core
