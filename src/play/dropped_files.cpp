#include "play/dropped_files.hpp"

#include <algorithm>
#include <utility>

#include "cook/images.hpp"
#include "cook/meshes.hpp"
#include "frame/geometry.hpp"
#include "play/tables.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

constexpr float kMeshShare = 0.4F;    // of the world, along the axis that it fills most
constexpr float kGroundShare = 0.3F;  // of the world's height

std::vector<Setting> placing_of(const FileMesh& mesh, const Scene& scene, const Point& middle) {
  const auto [low, high] = bounds_of(mesh);
  float fill = 1e-9F;
  for (int axis = 0; axis < 3; ++axis)
    fill = std::max(fill, (high[axis] - low[axis]) / scene.size()[axis]);
  const float scale = kMeshShare / fill;
  return {{"scale", number_value(scale)},
          {"position", point_value(middle - (low + high) * (scale / 2), 3)}};
}

std::vector<Setting> placing_of_ground(const Scene& scene) {
  const Point size = scene.size();

  return {{"size", point_value({size[0], size[1], kGroundShare * size[2]}, 3)},
          {"position", point_value(scene.world.origin, 3)}};
}

}  // namespace

void DroppedFiles::add(const std::string& name, FileContents contents) {
  files_.insert_or_assign(name, std::move(contents));
}

// A browser tells no file's folder.
std::string DroppedFiles::locate(const std::string& name, bool /*is_override*/) const {
  return name.substr(name.find_last_of("/\\") + 1);
}

Result<FileContents> DroppedFiles::read(const std::string& located) {
  if (const auto file = files_.find(located); file != files_.end()) return file->second;
  return bad_input("did not come with the scene. Drop or open them together.");
}

Result<Event> DroppedFiles::event_for(const std::string& name, const Scene& scene,
                                      const Point& middle) {
  const auto file = files_.find(name);
  const bool has_depth = file != files_.end() && scene.dimensions() == 3;
  const auto* const mesh = has_depth ? std::get_if<FileMesh>(&file->second) : nullptr;
  const auto* const image = has_depth ? std::get_if<FileImage>(&file->second) : nullptr;

  std::string table;
  Event event;
  if (mesh != nullptr && !mesh->corners.empty() && check_mesh(*mesh).ok()) {
    table = "obstacles." + unused_name(scene, Table::obstacles, "mesh");
    event.set = placing_of(*mesh, scene, middle);
  } else if (image != nullptr && ending_of(name) == ".png" && looks_like_height_map(*image)) {
    table = "obstacles." + unused_name(scene, Table::obstacles, "ground");
    event.set = placing_of_ground(scene);
  } else {
    const auto figure = std::ranges::find_if(scene.fields, [](const Field& field) {
      return !keys_from_file(Table::fields, field.kind).empty();
    });
    table =
        "fields." +
        (figure != scene.fields.end() ? figure->name : unused_name(scene, Table::fields, "figure"));
  }
  event.set.push_back({"file", text_value(name)});
  for (Setting& setting : event.set) setting.key = table + "." + setting.key;
  VOLERY_TRY(cook(event.set, 0, &scene));
  return event;
}

}  // namespace volery::core
