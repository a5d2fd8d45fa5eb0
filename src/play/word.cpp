#include "play/word.hpp"

#include <algorithm>
#include <utility>

#include "base/words.hpp"
#include "draw/projection.hpp"
#include "frame/round_numbers.hpp"
#include "frame/scene_traits.hpp"
#include "math/functions.hpp"
#include "rules/fields.hpp"
#include "scene/change.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

constexpr std::string_view kWordField = "word";
constexpr std::int64_t kBirdsPerLetter = 70;
constexpr std::int64_t kMostBirdsForWord = 3000;
constexpr float kBirdsPerHeight = 9;  // of a letter
constexpr float kLetterWidth = 0.8F;  // these two are in heights of a letter
constexpr float kLineHeight = 1.6F;

// Where the word goes. Its box is measured across and up the picture.
struct Stage {
  Point center;
  Point2 box;
};

bool follows_birds(const Scene& scene) {
  return scene.world.edges == Edges::open && scene.view.camera != CameraMove::stand &&
         !given_target(scene);
}

Stage stage_of(const Scene& scene, const Showing& showing) {
  Screen screen = showing.screen;
  // As play/framing.hpp will have it while the word stands.
  if (!showing.frame.flat() || showing.frame.camera.travels_with) screen.covered = showing.covered;
  const Projection projection(showing.frame, screen);
  const float scale = projection.scale_at_target();
  const Pixel free = Pixel{showing.screen.right(), showing.screen.bottom()} - showing.covered;
  const Arena arena = Arena::of(scene);
  if (scene.dimensions() == 2 && arena.edges != Edges::open) {
    Point low = projection.unproject({0, 0}, scale);
    Point high = projection.unproject(free, scale);
    for (const int axis : {0, 1}) {
      low[axis] = std::clamp(low[axis], arena.origin[axis], arena.end()[axis]);
      high[axis] = std::clamp(high[axis], low[axis], arena.end()[axis]);
    }
    return {(low + high) * 0.5F, {0.8F * (high[0] - low[0]), 0.6F * (high[1] - low[1])}};
  }
  // The camera keeps its target in the middle, so controls that it ignores take room from both
  // sides.
  const Pixel room = free - showing.covered + screen.covered;
  Stage stage{showing.frame.camera.target,
              Point2{0.78F * std::max(room.x, free.x / 2), 0.5F * std::max(room.y, 0.7F * free.y)} *
                  (1 / scale)};
  if (arena.edges != Edges::open) {
    stage.center = arena.middle();
    stage.box = {std::min(stage.box.x, 0.8F * std::min(arena.size[0], arena.size[1])),
                 std::min(stage.box.y, 0.6F * arena.size[2])};
  } else if (follows_birds(scene)) {
    stage.center = flock_home(scene).value_or(stage.center);
  }
  return stage;
}

struct Lines {
  std::string text;
  float letter_height = 0;
  Point2 size{};  // about
};

// Breaks the text at spaces, wherever that makes its letters largest.
Lines lines_for(std::string_view text, Point2 box) {
  Lines best;
  for (std::size_t most = text.size(); most > 0; --most) {
    std::string broken(text);
    std::size_t start = 0;
    std::size_t longest = 0;
    float count = 0;
    while (start < broken.size()) {
      std::size_t end =
          broken.size() - start <= most ? broken.size() : broken.rfind(' ', start + most);
      if (end == std::string::npos || end < start)
        end = std::min(broken.find(' ', start), broken.size());
      if (end < broken.size()) broken[end] = '\n';
      longest = std::max(longest, end - start);
      start = end + 1;
      ++count;
    }
    const float height = std::min(box.x / (kLetterWidth * static_cast<float>(longest)),
                                  box.y / (1 + kLineHeight * (count - 1)));
    if (best.text.empty() || height > 1.1F * best.letter_height)
      best = {std::move(broken), height,
              Point2{kLetterWidth * static_cast<float>(longest), 1.3F + kLineHeight * (count - 1)} *
                  height};
  }
  return best;
}

// A rectangle in the plane of the word, from its center.
struct Patch {
  Point2 center, half;

  bool meets(const Patch& other) const {
    return std::abs(center.x - other.center.x) < half.x + other.half.x &&
           std::abs(center.y - other.center.y) < half.y + other.half.y;
  }
};

// Where branches would hide the word, and in 2D where obstacles would push it aside.
std::vector<Patch> taken_patches(const Showing& showing, const Stage& stage) {
  const Frame& frame = showing.frame;
  const Projection projection(frame, showing.screen);
  const Projected middle = projection.project(stage.center);
  std::vector<Patch> patches;
  const auto add = [&](const Outline& thing) {
    const Projected seen = projection.project(thing.center);
    if (seen.scale == 0 || middle.scale == 0) return;
    // Birds turn away well before they touch an obstacle.
    const float reach =
        thing.radius + (thing.form == Outline::Form::branch ? 0 : 3 * frame.view.bird_size);
    Point2 half{reach, reach};
    for (int side = 0; side < 3; ++side) {
      const Pixel edge = projection.turn(thing.rotation.axes[side] * thing.half[side]);
      half = half + Point2{std::abs(edge.x), std::abs(edge.y)};
    }
    patches.push_back(
        {(seen.at - middle.at) * (1 / middle.scale), half * (seen.scale / middle.scale)});
  };
  for (const Outline& field : frame.fields)
    if (field.form == Outline::Form::branch && field.radius > field.end_radius) add(field);
  for (const Outline& obstacle : frame.obstacles)
    if (frame.flat() && !obstacle.hollow) add(obstacle);
  return patches;
}

// Moves and shrinks the word until nothing is in its way, if that can be done.
void find_clearing(const Showing& showing, Stage& stage, Lines& lines) {
  constexpr int kPlaces = 15;  // each way
  const std::vector<Patch> taken = taken_patches(showing, stage);
  if (taken.empty()) return;
  // From the middle outward: 0, 1, -1, 2, ...
  const auto aside = [](int place) {
    const int steps = (place + 1) / 2;
    return static_cast<float>(place % 2 == 0 ? steps : -steps) / (kPlaces - 1);
  };
  const Camera& camera = showing.frame.camera;
  const Point down = showing.frame.flat() ? Point{0, 1, 0} : camera.down;
  for (const float scale : {1.0F, 0.8F, 0.65F, 0.52F, 0.42F, 0.33F}) {
    const Point2 box = lines.size * scale;
    const Point2 slack = Point2{1.05F * stage.box.x, 1.5F * stage.box.y} - box;
    for (int place = 0; place < kPlaces * kPlaces; ++place) {
      const Patch tried{{slack.x * aside(place % kPlaces), slack.y * aside(place / kPlaces)},
                        box * 0.55F};
      if (std::ranges::any_of(taken, [&](const Patch& patch) { return patch.meets(tried); }))
        continue;
      stage = {stage.center + camera.right * tried.center.x + down * tried.center.y, box};
      lines.letter_height *= scale;
      return;
    }
  }
}

std::vector<Setting> field_settings(const Scene& scene, const Stage& stage, const Lines& lines,
                                    const Camera& camera) {
  std::vector<Setting> settings;
  const auto set = [&](std::string_view key, Value value) {
    settings.push_back({dotted({Table::fields, kWordField, key}), std::move(value)});
  };
  const int axes = scene.dimensions();
  set("kind", text_value("shape"));
  set("text", text_value(lines.text));
  set("position", point_value(stage.center, axes));
  set("size", point_value({stage.box.x, stage.box.y, stage.box.y}, axes));
  set("strength", {2.0});
  if (axes == 3) {
    const auto degrees = [](float x, float y) {
      return static_cast<float>(std::remainder(360 * turns_of(x, y), 360));
    };
    set("rotation", point_value({degrees(-camera.down[2], camera.forward[2]), 0,
                                 degrees(camera.right[0], camera.right[1])},
                                3));
  }
  std::vector<std::string> joining;
  for (const Species& species : scene.species)
    if (species.chases.empty() || species.name == kFlock) joining.push_back(species.name);
  if (joining.size() < scene.species.size()) set("species", names_value(joining));
  return settings;
}

// The other keys that a legible word needs.
std::vector<Setting> legible_settings(const Scene& scene, const Lines& lines,
                                      const Camera& camera) {
  std::vector<Setting> settings;
  const auto set = [&](const Address& address, float number) {
    settings.push_back({dotted(address), number_value(number)});
  };
  const Species& flock = scene.species[0];
  const std::int64_t birds = std::min(kBirdsPerLetter * std::ssize(lines.text), kMostBirdsForWord);
  // With a density, more birds would enlarge the world.
  if (flock.count < birds && scene.world.density == 0)
    set({Table::species, kFlock, "count"}, static_cast<float>(birds));
  const double stride = round_number_from(lines.letter_height / kBirdsPerHeight / 20);
  const auto size =
      static_cast<float>(stride * std::floor(lines.letter_height / kBirdsPerHeight / stride));
  if (size < flock.size.value_or(scene.view.bird_size))
    set(flock.size ? Address{Table::species, kFlock, "size"}
                   : Address{Table::view, {}, "bird_size"},
        size);
  for (const Species& species : scene.species) {
    if (species.max_pitch < 90) set({Table::species, species.name, "max_pitch"}, 90);
    if (!species.flees.empty()) set({Table::species, species.name, "flee"}, 0);
    if (species.catch_radius > 0) set({Table::species, species.name, "catch_radius"}, 0);
  }
  for (const Field& field : scene.fields) {
    if (kind_of(field).is_figure || kind_of(field).is_perch)
      set({Table::fields, field.name, "strength"}, 0);
  }
  if (scene.view.camera == CameraMove::orbit && scene.dimensions() == 3) {
    settings.push_back({"view.camera", text_value("follow")});
    set({Table::view, {}, "azimuth"},
        static_cast<float>(std::remainder(360 * turns_of(camera.right[0], camera.right[1]), 360)));
  }
  return settings;
}

}  // namespace

std::string word_of(const Scene& scene) {
  const auto field = std::ranges::find(scene.fields, kWordField, &Field::name);
  std::string text = field != scene.fields.end() && field->strength > 0 ? field->text : "";
  std::ranges::replace(text, '\n', ' ');
  return text;
}

Status Word::restore_keys(Scene& scene) {
  Event event;
  for (Override& changed : std::exchange(overrides_, {})) {
    if (value_of(scene, *parse_address(changed.key)) == changed.given)
      event.set.push_back({std::move(changed.key), std::move(changed.before)});
  }
  const Address field{Table::fields, kWordField};
  if (find_section(scene, field) != nullptr) event.remove.push_back(dotted(field));
  if (!is_shown_) {
    const auto is_of_field = [&](const Setting& setting) {
      const Address address = *parse_address(setting.key);
      return address.table == field.table && address.name == field.name;
    };
    written_field_ = event.remove.empty() ? std::vector<Setting>{} : settings_of(scene);
    std::erase_if(written_field_, [&](const Setting& setting) { return !is_of_field(setting); });
  }
  VOLERY_TRY(change_scene(scene, event));
  return {};
}

Result<Scene> Word::spell(Scene scene, std::string_view text, const Showing& showing) {
  constexpr std::size_t kMostBytes = 200;
  text = trimmed(text);
  if (text.size() > kMostBytes) return bad_input("the text is too long; try a few words.");
  VOLERY_TRY(restore_keys(scene));
  is_shown_ = !text.empty();
  if (!is_shown_) {
    Event back{.set = written_field_};
    if (!back.set.empty())
      back.set.push_back({dotted({Table::fields, kWordField, "strength"}), {0.0}});
    VOLERY_TRY(change_scene(scene, back));
    return scene;
  }

  Stage stage = stage_of(scene, showing);
  Lines lines = lines_for(text, stage.box);
  // A camera that follows the birds would follow them there.
  if (!follows_birds(scene)) find_clearing(showing, stage, lines);
  Event event{.set = field_settings(scene, stage, lines, showing.frame.camera)};
  // A camera that the scene places may be gliding to where the scene's own word stands.
  const auto own = [&](std::string_view key) {
    const std::string name = dotted({Table::fields, kWordField, key});
    return std::ranges::find(written_field_, name, &Setting::key);
  };
  if (scene.view.camera_position && own("text") != written_field_.end()) {
    event.set = written_field_;
    event.set.push_back({own("text")->key, text_value(lines.text)});
    event.set.push_back({own("strength")->key, {2.0}});
  }
  for (const Setting& setting : legible_settings(scene, lines, showing.frame.camera)) {
    std::optional<Value> before = value_of(scene, *parse_address(setting.key));
    if (!before) continue;
    overrides_.push_back({setting.key, std::move(*before), setting.value});
    event.set.push_back(setting);
  }
  VOLERY_TRY(change_scene(scene, event));
  return scene;
}

}  // namespace volery::core
