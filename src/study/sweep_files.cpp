#include "study/sweep_files.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "api/machine.hpp"
#include "plots/plot_files.hpp"

namespace volery::core {
namespace {

std::vector<std::string> shown_in(const SweepFigure& figure) {
  return figure.shown.empty() ? std::vector<std::string>{"polarization"} : figure.shown;
}

Result<Plot> sweep_plot(const Result<SweepTable>& table, const SweepFigure& figure) {
  VOLERY_TRY(table);
  return plot_of(*table, figure.bars, figure.length_unit);
}

Status write_sweep_plot(const Result<SweepTable>& table, const SweepFigure& figure,
                        OutputSet& outputs, const NoteSink& on_note) {
  Result<Plot> plot = sweep_plot(table, figure);
  VOLERY_TRY(plot);
  return write_plot(std::move(*plot), figure.style, outputs, on_note);
}

// Lays out the figure with no numbers, so that a mistake shows before the first run.
Status rehearse_plot(const Sweep& sweep, const SweepPlan& plan, const SweepFigure& figure) {
  Result<Plot> plot = sweep_plot(table_of({sweep, plan, {}}, shown_in(figure)), figure);
  VOLERY_TRY(plot);
  VOLERY_TRY(apply_style({&*plot, 1}, figure.style));
  return {};
}

}  // namespace

Result<SweepResult> sweep_to_files(Sweep sweep, const StepDevice& device, const SweepFigure& figure,
                                   OutputSet& outputs, SweepOptions options) {
  Result<SweepPlan> plan =
      plan_sweep(sweep, {.device = device, .memory_bytes = usable_memory_bytes()});
  VOLERY_TRY(plan);
  VOLERY_TRY(outputs.protect_scene_files(sweep.scene.files->paths_read()));
  if (outputs.target("--plot") != nullptr) VOLERY_TRY(rehearse_plot(sweep, *plan, figure));
  const NoteSink& note = options.on_note;
  const Scene first = sweep.script_of(0)->scene;
  note_other_arithmetic(first, sweep.scene.name, note);
  for (const Setting& setting : sweep.scene.overrides)
    note_if_unused_param(first, setting.key, note);
  for (const Variation& varied : sweep.variations) note_if_unused_param(first, varied.key, note);
  std::ranges::for_each(plan->notes, note);

  options.uses_gpu = device.name == "gpu";
  if (outputs.first_file()) options.journal_beside = outputs.first_file();
  options.save = [&](const SweepResult& result) -> Status {
    VOLERY_TRY(outputs.open());
    if (OutputFile* const file = outputs.file("--output")) VOLERY_TRY(result.write_runs(*file));
    if (OutputFile* const file = outputs.file("--summary")) VOLERY_TRY(result.write_summary(*file));
    if (outputs.file("--plot") != nullptr) {
      VOLERY_TRY(write_sweep_plot(table_of(result, shown_in(figure)), figure, outputs, note));
    }
    return outputs.commit();
  };
  return run_sweep(std::move(sweep), std::move(*plan), options);
}

Status redraw_sweep(const std::string& table_path, const std::optional<SceneSource>& scene,
                    const SweepFigure& figure, OutputSet& outputs, const NoteSink& on_note) {
  Result<SweepTable> table = read_sweep_table(table_path, shown_in(figure));
  VOLERY_TRY(table);
  std::ranges::for_each(table->notes, on_note);
  if (scene) {
    const Result<Script> script = scene->load(on_note);
    VOLERY_TRY(script);
    VOLERY_TRY(outputs.protect_scene_files(scene->files->paths_read()));
    table->name = std::filesystem::path(scene->name).filename().string();
    if (std::ranges::count(table->variations, "model", &Variation::key) == 0)
      table->model = script->scene.model;
    table->dimensions = script->scene.dimensions();
  }
  VOLERY_TRY(outputs.open());
  VOLERY_TRY(write_sweep_plot(table, figure, outputs, on_note));
  return outputs.commit();
}

}  // namespace volery::core
