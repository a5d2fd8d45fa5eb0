#include "scene/edit.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "scene/formats.hpp"
#include "scene/sections.hpp"
#include "scene/slots.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

class SectionEditor {
 public:
  SectionEditor(Scene& scene, Edits edits, Event* spelled)
      : scene_(scene), edits_(edits), spelled_(spelled), table_(edits.front().address.table) {}

  Status run() {
    VOLERY_TRY(open());
    VOLERY_TRY(choose_variant());
    VOLERY_TRY(check_keys());
    const bool whole = is_new_ || variant_ != old_variant_;
    if (whole && !is_new_) start_over();
    for (const Key& key : keys_of(table_, variant_)) {
      const Edit* edit = find_edit(edits_, key.name);
      if (key.is_family()) {
        VOLERY_TRY(write_members(key));
      } else if (edit != nullptr || whole || restarts(key)) {
        VOLERY_TRY(write(key, edit));
      }
    }
    return {};
  }

 private:
  std::string dotted_key(std::string_view key) const {
    return dotted({table_, edits_.front().address.name, key});
  }

  Error refuse(const Key& key, const Edit* edit, const std::string& why) const {
    const Edit& blamed = edit != nullptr ? *edit : edits_.front();
    return error_at(blamed.origin, dotted_key(key.name) + " " + why);
  }

  // A misspelled name makes a new table of the default kind, which then has the wrong keys.
  std::string doubt_of_name() const {
    const Key& selector = selector_of(table_);
    if (!is_added_ || selector.table != table_ || find_edit(edits_, selector.name) != nullptr)
      return {};
    return " If " + dotted_key("") + " is not meant to be new, check its name.";
  }

  // The world's size decides how many numbers every other point has.
  int dimensions(const Key& key) const {
    return table_ == Table::world && key.name == "size" ? 0 : scene_.dimensions();
  }

  Status open() {
    const Edit& first = edits_.front();
    owner_ = find_section(scene_, first.address);
    is_new_ = owner_ == nullptr || spelled_ == nullptr;
    if (owner_ == nullptr) {
      const auto added = add_section(scene_, first.address);
      if (!added.ok()) return error_at(first.origin, added.error().message);
      owner_ = *added;
      is_added_ = true;
    }
    old_variant_ = variant_ = variant_of(scene_, table_, owner_);
    return {};
  }

  Status choose_variant() {
    const Key& selector = selector_of(table_);
    const Edit* edit = find_edit(edits_, selector.name);
    if (selector.table != table_ || (edit == nullptr && !is_new_)) return {};
    const auto chosen = wanted(selector, edit);
    if (chosen) VOLERY_TRY(assign(selector, edit, *chosen));
    variant_ = variant_of(scene_, table_, owner_);
    if (suits_dimensions(table_, variant_, scene_.dimensions())) return {};
    return refuse(selector, edit,
                  "is " + write_string(name_of(table_, variant_)) + ", which needs a " +
                      (scene_.dimensions() == 2 ? "3D world: give world.size 3 numbers."
                                                : "2D world: give world.size 2 numbers."));
  }

  // Removals come first, so they are of the keys that the section had.
  Status check_keys() const {
    for (const Edit& edit : edits_) {
      const Variant variant = edit.value != nullptr ? variant_ : old_variant_;
      if (!edit.address.key.empty() && find_key(table_, edit.address.key, variant) == nullptr) {
        const bool is_of_another_kind = find_key(table_, edit.address.key) != nullptr;
        return error_at(edit.origin, unknown_key(edit.address, variant) +
                                         (is_of_another_kind ? doubt_of_name() : ""));
      }
    }
    return {};
  }

  // For a new shape or kind: sets the old keys aside, so that none lingers unread in the struct.
  void start_over() {
    for (const Key& key : keys_of(table_, old_variant_)) {
      if (auto value = load(key, owner_, scene_.dimensions())) {
        kept_.push_back({std::string(key.name), std::move(*value)});
      }
    }
    blank_section(table_, owner_);
  }

  bool restarts(const Key& key) const {
    return spelled_ != nullptr && key.is_start &&
           find_edit(edits_, selector_of(table_).name) != nullptr;
  }

  std::optional<Value> wanted(const Key& key, const Edit* edit) const {
    if (edit != nullptr && edit->value != nullptr) return *edit->value;
    if (restarts(key)) return Value{static_cast<double>(spelled_->step)};
    for (const Setting& kept : kept_) {
      if (edit == nullptr && kept.key == key.name) return kept.value;
    }
    if (key.named_preset && edits_.front().address.name != kFlock) return Value{*key.named_preset};
    Key plain = key;
    if (has_stand_in(key)) plain.preset.required = false;
    return default_of(plain, dimensions(key));
  }

  bool has_stand_in(const Key& key) const {
    return !key.stand_in.empty() &&
           load(*find_key(table_, key.stand_in, variant_), owner_, 0) != Value{std::string()};
  }

  Status assign(const Key& key, const Edit* edit, const Value& value) {
    const int axes = scene_.dimensions();
    const auto before = key.is_fixed && !is_new_ ? load(key, owner_, axes) : std::nullopt;
    if (!store(key, owner_, value, dimensions(key))) {
      return refuse(key, edit, refusal(key, value, dimensions(key)));
    }
    if (before && before != load(key, owner_, axes)) {
      return refuse(key, edit,
                    "cannot change from " + write_value(*before) + " to " + write_value(value) +
                        " in a running world.");
    }
    if (!is_new_ && scene_.dimensions() != axes) {
      return refuse(key, edit,
                    "must keep its " + std::to_string(axes) +
                        " numbers: the dimensions of a running world cannot change.");
    }
    return {};
  }

  Status write(const Key& key, const Edit* edit) {
    if (const auto value = wanted(key, edit)) {
      VOLERY_TRY(assign(key, edit, *value));
    } else if (key.is_optional()) {
      clear(key, owner_);
    } else {
      return refuse(key, edit,
                    "is required; it must be " + allowed_values(key, dimensions(key)) + "." +
                        doubt_of_name());
    }
    if (spelled_ == nullptr) return {};
    auto stored = load(key, owner_, scene_.dimensions());
    if (edit == nullptr && goes_unwritten(key, stored, scene_.dimensions())) return {};
    if (stored) {
      spelled_->set.push_back({dotted_key(key.name), std::move(*stored)});
    } else if (edit != nullptr) {
      spelled_->remove.push_back(dotted_key(key.name));
    }
    return {};
  }

  Status write_members(const Key& family) {
    constexpr std::size_t kMaxMembers = 64;
    for (const Edit& edit : edits_) {
      const std::string_view name = edit.address.key;
      if (name == family.name) {
        // An empty table arrives as an empty list.
        if (edit.value != nullptr && *edit.value == Value{Value::List{}}) continue;
        return refuse(family, &edit,
                      "is a table; name one of its keys, as in " + dotted_key(name) + ".NAME.");
      }
      if (find_key(table_, name, variant_) != &family) continue;
      VOLERY_TRY(write(family.member(name), &edit));
      if (members_of(family, owner_).size() > kMaxMembers)
        return refuse(family, &edit,
                      "passes the limit of " + std::to_string(kMaxMembers) + " keys.");
    }
    return {};
  }

  Scene& scene_;
  Edits edits_;
  Event* spelled_;
  Table table_;
  void* owner_ = nullptr;
  bool is_new_ = false;
  bool is_added_ = false;
  Variant old_variant_{};
  Variant variant_{};
  std::vector<Setting> kept_;
};

}  // namespace

const Edit* find_edit(Edits edits, std::string_view key) {
  const auto found = std::find_if(edits.rbegin(), edits.rend(),
                                  [&](const Edit& edit) { return edit.address.key == key; });
  return found == edits.rend() ? nullptr : &*found;
}

Status edit_section(Scene& scene, Edits edits, Event* spelled) {
  return SectionEditor(scene, edits, spelled).run();
}

}  // namespace volery::core
