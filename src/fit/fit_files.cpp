#include "fit/fit_files.hpp"

#include "plots/plot_files.hpp"

namespace volery::core {

Status write_fit(const FitResult& result, const std::string& length_unit, const MapOptions& maps,
                 const PlotStyle& style, OutputSet& outputs, const NoteSink& on_note) {
  if (OutputFile* const file = outputs.file("--output")) VOLERY_TRY(file->write(result.scene));
  if (outputs.file("--plot") == nullptr) return {};
  Result<Plot> plot = plot_of(result, length_unit, maps);
  VOLERY_TRY(plot);
  return write_plot(std::move(*plot), style, outputs, on_note);
}

}  // namespace volery::core
