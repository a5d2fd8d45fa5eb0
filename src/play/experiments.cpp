#include "play/experiments.hpp"

#include <algorithm>
#include <utility>

#include "scene/built_in.hpp"
#include "scene/text.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

constexpr Experiment kExperiments[] = {
    {"All three rules",
     "Flocks form, each with one heading and even gaps. Compare the rest to this.", "classic", ""},
    {"No separation", "Nothing keeps the birds apart, so they stack up: each dot is many birds.",
     "classic", "flock.separation = 0"},
    {"No alignment", "They gather, but each keeps its own course. The order stays near 0.",
     "classic", "flock.alignment = 0"},
    {"No cohesion", "They drift apart into many loose groups, though still side by side.",
     "classic", "flock.cohesion = 0"},
    {"Short sight", "A bird sees only the nearest few, so many small flocks form first.", "classic",
     "flock.view_radius = 35"},
    {"Long sight", "Each bird sees far, and within half a minute all move as one.", "classic",
     "flock.view_radius = 200"},
    {"Black hole", "Cohesion overwhelms separation, and the flock falls into one tight ball.",
     "classic", "flock.cohesion = 3\nflock.separation = 0.2\nflock.view_radius = 400"},
    {"Attract and orbit", "A lure draws them in. They cannot stop, so they circle it.", "classic",
     "fields.lure.kind = attract\nfields.lure.position = [600, 400]\nfields.lure.radius = 600\n"
     "fields.lure.strength = 4\nview.trail_fade = 0.08"},
    {"Scatter and re-form",
     "After half a second a gust blows the flock apart. With no leader, it finds itself again.",
     "classic",
     "flock.start_radius = 160\nflock.view_radius = 160\nfields.blast.kind = gust\n"
     "fields.blast.position = [600, 400]\nfields.blast.radius = 500\nfields.blast.start_step = 30"},
    {"Long trails", "Each path lingers for seconds. Look for streams that merge, and for eddies.",
     "classic", "view.trail_fade = 0.01\nview.color_by = heading"},
    {"20 birds", "Meetings are rare, so they fly in several small parties.", "classic",
     "flock.count = 20"},
    {"400 birds", "The same rules in a crowded sky: nearly all join up in broad streams.",
     "classic", "flock.count = 400"},
};

constexpr std::string_view kRuleLessonScene = R"(model = "custom"
view.fit = "area"
view.trail_fade = 0.2
)";

constexpr RuleLine kRuleLines[] = {
    {"cohesion", 1, "Add up the ways to all neighbors, and steer there at a speed of 300.",
     "force = cohesion * steer(sum(other.offset), 300)",
     "They gather in tight knots, since nothing keeps them apart."},
    {"separation", 4, "Steer away from those that are nearer than 25.",
     "force = force + separation * steer(-sum(unit(other.offset), other.distance < 25), 300)",
     "Now they keep some room, like gnats, but the swarms go nowhere."},
    {"alignment", 4, "Add up the neighbors' velocities, and steer that way.",
     "force = force + alignment * steer(sum(other.velocity), 300)",
     "A flock, from three lines. Now move a slider, or change a number or a sign."},
};

}  // namespace

std::span<const Experiment> experiments() { return kExperiments; }
std::string_view rule_lesson_scene() { return kRuleLessonScene; }
std::span<const RuleLine> rule_lesson_lines() { return kRuleLines; }

Result<std::vector<Setting>> settings_of(const Experiment& experiment) {
  std::vector<Setting> settings;
  for (std::string_view rest = experiment.changes; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    Result<Setting> setting = read_setting(line, experiment.title);
    VOLERY_TRY(setting);
    settings.push_back(std::move(*setting));
  }
  // A lesson depends on how crowded the world is, which must not depend on the window.
  settings.push_back({"view.fit", text_value("area")});
  return settings;
}

Result<Script> script_of(const Experiment& experiment) {
  const Result<std::vector<Setting>> settings = settings_of(experiment);
  VOLERY_TRY(settings);
  const Result<BuiltInScene> scene = find_built_in_scene(experiment.scene);
  VOLERY_TRY(scene);
  return read_script(scene->toml, scene->name, *settings);
}

}  // namespace volery::core
