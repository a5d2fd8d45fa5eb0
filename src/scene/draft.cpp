#include "scene/draft.hpp"

#include <string_view>
#include <utility>

#include "base/sort.hpp"
#include "scene/address.hpp"

namespace volery::core {
namespace {

template <class Section>
void catch_up(std::vector<Section>& list, const std::vector<Section>& with,
              std::span<const std::string> names) {
  const std::vector<ListEdit> edits = edits_between(list, with, names);
  if (are_many(edits, with.size())) {
    list = with;
    return;
  }
  for (const ListEdit& edit : edits) {
    const auto place = list.begin() + static_cast<std::ptrdiff_t>(edit.index);
    if (!edit.is_there) {
      list.erase(place);
    } else if (edit.was_there) {
      *place = with[edit.index];
    } else {
      list.insert(place, with[edit.index]);
    }
  }
}

void swap_lists(Scene& one, Scene& other) {
  one.obstacles.swap(other.obstacles);
  one.fields.swap(other.fields);
}

}  // namespace

NamedSections NamedSections::of(const Event& event) {
  NamedSections named;
  const auto add = [&](std::string_view key) {
    const Result<Address> address = parse_address(key);
    if (address.ok() && address->table == Table::obstacles) {
      named.obstacles.emplace_back(address->name);
    } else if (address.ok() && address->table == Table::fields) {
      named.fields.emplace_back(address->name);
    } else {
      named.has_others = true;
    }
  };
  for (const std::string& key : event.remove) add(key);
  for (const Setting& setting : event.set) add(setting.key);
  for (std::vector<std::string>* names : {&named.obstacles, &named.fields}) {
    sort_by(*names);
    names->erase(std::unique(names->begin(), names->end()), names->end());
  }
  return named;
}

Scene Drafts::copy_of(Scene& scene) {
  if (!spare_) return scene;
  Scene lists;
  swap_lists(scene, lists);
  Scene copy = scene;
  swap_lists(scene, lists);
  swap_lists(copy, *spare_);
  spare_.reset();
  return copy;
}

void Drafts::take_back(Scene used, const Scene& scene, const NamedSections& named) {
  catch_up(used.obstacles, scene.obstacles, named.obstacles);
  catch_up(used.fields, scene.fields, named.fields);
  spare_ = std::move(used);
}

}  // namespace volery::core
