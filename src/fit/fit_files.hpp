#pragma once

#include "files/note_sink.hpp"
#include "files/output_set.hpp"
#include "fit/fit.hpp"
#include "plots/plot_style.hpp"

namespace volery::core {

// The scene to --output and the figure to --plot, if they are among the outputs, which are open.
Status write_fit(const FitResult& result, const std::string& length_unit, const MapOptions& maps,
                 const PlotStyle& style, OutputSet& outputs, const NoteSink& on_note);

}  // namespace volery::core
