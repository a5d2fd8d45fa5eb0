// Fields as the step meets them.
#pragma once

#include <cstdint>
#include <vector>

#include "scene/scene.hpp"
#include "space/arena.hpp"
#include "space/box_list.hpp"

namespace volery::core {

// Birds circle at about this share of an attracting field's radius.
inline constexpr float kOrbitShare = 0.3F;

struct FieldNow {
  Point center{};
  float strength{};
};

struct PlacedField {
  FieldNow now;
  std::uint64_t species{};  // a bit for each one that it acts on
  Point direction{};        // of unit length
};

// In the order of the scene's fields.
class Fields {
 public:
  [[nodiscard]] bool build(const Scene& scene, const Arena& arena);
  void advance(const Scene& scene, const Arena& arena, std::int64_t step);

  const BoxList& list() const { return list_; }
  const PlacedField& operator[](std::size_t index) const { return placed_[index]; }

 private:
  std::vector<PlacedField> placed_;
  BoxList list_;
};

}  // namespace volery::core
