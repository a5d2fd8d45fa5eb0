#include "fit/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/address.hpp"
#include "scene/change.hpp"
#include "scene/text.hpp"
#include "scene/value_text.hpp"
#include "tables/cells.hpp"

namespace volery::core {
namespace {

constexpr std::string_view kOrigin = "--vary";

// Why the tracks cannot tell this key, or nothing.
std::string_view reason_against(const Address& address, const Scene& scene) {
  if (address.table == Table::top) return "it is not part of the model";
  if (address.table == Table::view || address.table == Table::measure)
    return "it changes no flight";
  if (address.key == "count" || address.key == "density" || address.key.starts_with("start_"))
    return "the tracks give the animals and their start";
  if (address.table == Table::world && scene.world.edges == Edges::wrap)
    return "the tracks cannot be read without the seams of a wrapped world";
  return {};
}

// A key or a rule's param that is named without its table, as "cruise" or "flock.cruise".
Error refuse_unknown(const Address& address, const Scene& scene) {
  const std::string ending =
      fmt::format("{}.{}", address.table == Table::top ? "" : ".params", address.key);
  for (const Setting& setting : settings_of(scene)) {
    if (!setting.key.ends_with(ending)) continue;
    return bad_input(
        fmt::format("{} is not a key. Did you mean {}?", excerpt(dotted(address)), setting.key));
  }
  return bad_input(unknown_key(address, scene.model));
}

}  // namespace

Result<FitRange> read_fit_range(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const std::size_t colon = assignment.find(':', equals);
  if (colon != std::string_view::npos) {
    const auto low = read_finite_number(assignment.substr(equals + 1, colon - equals - 1));
    const auto high = read_finite_number(assignment.substr(colon + 1));
    if (low && high)
      return FitRange{std::string(without_spaces(assignment.substr(0, equals))), *low, *high};
  }
  return bad_input(fmt::format("--vary is {}; it must be KEY=LOW:HIGH, as in flock.cohesion=0:3",
                               in_quotes(assignment)));
}

Result<Candidates> Candidates::of(const FitRequest& request) {
  if (request.ranges.empty()) return bad_input("a fit needs a key to find: --vary KEY=LOW:HIGH");
  if (request.ranges.size() > kMaxFitKeys) {
    return bad_input(fmt::format("{} keys are past the limit of {} for one fit",
                                 request.ranges.size(), kMaxFitKeys));
  }
  Candidates made(request.scene);
  Result<Script> given = made.script_at({});
  VOLERY_TRY(given);
  made.given_ = std::move(*given);
  // The world must keep its size as animals come and go.
  if (const Scene& scene = made.given_.scene; scene.world.density > 0) {
    Value::List sides(scene.dimensions());
    for (std::size_t axis = 0; axis < sides.size(); ++axis)
      sides[axis].held = double{scene.size()[axis]};
    made.set({"world.size", {std::move(sides)}});
    made.set({"world.density", {0.0}});
    given = made.script_at({});
    VOLERY_TRY(given);
    made.given_ = std::move(*given);
  }
  for (const FitRange& range : request.ranges) {
    if (const Status added = made.add(range); !added.ok())
      return error_at(kOrigin, added.error().message);
  }
  VOLERY_TRY(made.check_ends());
  return made;
}

Status Candidates::add(FitRange range) {
  const std::vector<Setting> settings = settings_of(given_.scene);
  const bool has_axis =
      range.key.ends_with(".x") || range.key.ends_with(".y") || range.key.ends_with(".z");
  Varied varied{.range = range, .key = range.key};
  if (has_axis && !range.key.substr(0, range.key.size() - 2).ends_with(".params")) {
    varied.axis = range.key.back() - 'x';
    varied.key.resize(range.key.size() - 2);
  }
  const Result<Address> address = parse_address(varied.key);
  VOLERY_TRY(address);
  const std::string name = excerpt(range.key);
  if (address->key.empty()) return bad_input(name + " is a table; name a key");
  const Key* const key = find_key(address->table, address->key);
  if (key == nullptr && (address->table == Table::top || address->table == Table::species))
    return refuse_unknown(*address, given_.scene);
  if (const std::string_view reason = reason_against(*address, given_.scene); !reason.empty())
    return bad_input(fmt::format("{} cannot be fitted, since {}", name, reason));
  if (!std::isfinite(range.high - range.low) || range.low >= range.high) {
    return bad_input(fmt::format("{} has the range {}:{}; LOW must be a number below HIGH", name,
                                 range.low, range.high));
  }
  varied.is_whole = key != nullptr && key->type == KeyType::whole;
  if (varied.is_whole &&
      (range.low != std::round(range.low) || range.high != std::round(range.high)))
    return bad_input(name + " is a whole number, and so must the ends of its range be");
  const auto given = std::ranges::find(settings, dotted(*address), &Setting::key);
  if (given != settings.end()) varied.given = given->value;
  const auto* const list = std::get_if<Value::List>(&varied.given.held);
  if (list != nullptr && !varied.axis)
    return bad_input(fmt::format("{0} is not one number; for a point, name an axis: {0}.x", name));
  if (varied.axis && (list == nullptr || *varied.axis >= list->size()))
    return bad_input(
        fmt::format("{} has no axis {} in the scene", excerpt(varied.key), range.key.back()));
  varied.key = dotted(*address);
  for (const Varied& other : keys_) {
    if (other.key == varied.key && other.axis == varied.axis)
      return bad_input(name + " is named twice");
  }
  keys_.push_back(std::move(varied));
  return {};
}

// Keys may limit each other, as min_speed and max_speed do. So an end is refused only if it fails
// with the other keys in the middle of their ranges and at both ends.
Status Candidates::check_ends() const {
  for (std::size_t key = 0; key < size(); ++key) {
    for (const double end : {0.0, 1.0}) {
      const auto with_others_at = [&](double others) {
        std::vector<double> point(size(), others);
        point[key] = end;
        return script_at(point);
      };
      if (!with_others_at(0).ok() && !with_others_at(1).ok()) VOLERY_TRY(with_others_at(0.5));
    }
  }
  return {};
}

double Candidates::value(std::size_t key, double coordinate) const {
  constexpr double kWideRatio = 50;  // such a range is searched by factors
  const auto& [name, low, high] = keys_[key].range;
  if (keys_[key].is_whole) return std::round(std::lerp(low, high, coordinate));
  if (low <= 0 || high < kWideRatio * low) return std::lerp(low, high, coordinate);
  return coordinate >= 1 ? high : low * std::pow(high / low, coordinate);
}

double Candidates::grain(std::size_t key) const {
  return keys_[key].is_whole ? 1 / (keys_[key].range.high - keys_[key].range.low) : 0;
}

Result<Script> Candidates::script_at(std::span<const double> point) const {
  std::vector<Setting> varied;
  for (std::size_t index = 0; index < size(); ++index) {
    const Varied& key = keys_[index];
    auto setting = std::ranges::find(varied, key.key, &Setting::key);
    if (setting == varied.end())
      setting = varied.insert(setting, {key.key, key.given, std::string(kOrigin)});
    Value& slot = key.axis ? std::get<Value::List>(setting->value.held)[*key.axis] : setting->value;
    slot.held = value(index, point[index]);
  }
  Result<Script> script = scene_.read(varied);
  VOLERY_TRY(script);
  // The tracks say which animals there are, and where.
  script->birds.reset();
  for (Event& event : script->events) {
    event.birds = event.add_birds = std::nullopt;
    event.remove_birds = {};
    event.steer = {};
    event.place_birds = {};
    std::erase_if(event.set,
                  [](const Setting& setting) { return setting.key.ends_with(".count"); });
  }
  return script;
}

}  // namespace volery::core
