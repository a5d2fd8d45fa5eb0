// Between a Value and a key's typed slot. `owner` is the struct of the key's table.
#pragma once

#include <optional>
#include <string>

#include "scene/keys.hpp"
#include "scene/value.hpp"

namespace volery::core {

// Nothing for an optional key that is not set.
std::optional<Value> load(const Key& key, const void* owner, int dimensions);

// False if the key does not allow the value. With 0 dimensions a point may have 2 or 3 numbers.
[[nodiscard]] bool store(const Key& key, void* owner, const Value& value, int dimensions);

// The keys of a family that are set, by name.
const NamedNumbers& members_of(const Key& family, const void* owner);

// Unsets an optional key.
void clear(const Key& key, void* owner);

// Nothing for a key that is required or optional.
std::optional<Value> default_of(const Key& key, int dimensions);

// These two are defined in refusals.cpp.
// What store() takes, in words: "a number from 0 to 360".
std::string allowed_values(const Key& key, int dimensions);

// The end of a sentence about a value that store() refused: "is -1; it must be ...".
std::string refusal(const Key& key, const Value& value, int dimensions);

}  // namespace volery::core
