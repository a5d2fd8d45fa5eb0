// From a Value to each type that a key can have. Each gives nothing if the value is not allowed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>
#include "scene/hex_color.hpp"
#include "scene/keys.hpp"
#include "scene/value.hpp"

namespace volery::core {

inline constexpr std::size_t kMaxPathPoints = 1000;
inline constexpr std::size_t kMaxNames = 64;
inline constexpr std::size_t kMaxColors = 64;
inline constexpr std::size_t kMaxWordBytes = 256;

// A single value stands for a list of one.
std::span<const Value> items_of(const Value& value);

std::optional<bool> as_flag(const Value& value);
std::optional<std::int64_t> as_whole(const Value& value, const Range& range);
// It must round to a float in the range.
std::optional<float> as_float(const Value& value, const Range& range);

std::optional<std::string> as_text(const Value& value);
// Line ends are kept as \n, however the file had them.
std::optional<std::string> as_lines(const Value& value);
std::optional<unsigned char> as_choice(const Value& value, const Key& key);
std::optional<std::vector<std::string>> as_names(const Value& value, const Key& key);

// With 0 dimensions these take the forms of both 2D and 3D.
std::optional<Point> as_point(const Value& value, const Range& range, int dimensions);
std::optional<Point> as_angles(const Value& value, const Range& range, int dimensions);
std::optional<std::vector<Point>> as_points(const Value& value, const Range& range, int dimensions);

std::optional<HexColor> as_color(const Value& value);
std::optional<std::vector<HexColor>> as_colors(const Value& value);

}  // namespace volery::core
