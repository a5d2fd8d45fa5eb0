#include "world/id_order.hpp"
#include "base/sort.hpp"

#include <algorithm>

namespace volery::core {

std::vector<std::uint32_t> id_order(std::span<const Flock> flocks) {
  const auto for_each_id = [&](auto visit) {
    std::uint32_t number = 0;
    for (const Flock& flock : flocks) {
      for (const std::int32_t id : std::span(flock.birds.ids(), flock.birds.size()))
        visit(static_cast<std::uint32_t>(id), number++);
    }
    return std::size_t{number};
  };
  std::uint32_t highest = 0;
  const std::size_t count =
      for_each_id([&](std::uint32_t id, std::uint32_t) { highest = std::max(highest, id); });

  std::vector<std::uint32_t> order;
  if (highest / 4 < count) {  // few gaps: a place for every id
    constexpr std::uint32_t kGap = UINT32_MAX;
    order.assign(std::size_t{highest} + 1, kGap);
    for_each_id([&](std::uint32_t id, std::uint32_t number) { order[id] = number; });
    std::erase(order, kGap);
    return order;
  }
  std::vector<std::uint64_t> pairs;
  for_each_id([&](std::uint64_t id, std::uint32_t number) { pairs.push_back(id << 32 | number); });
  sort_by(pairs);
  for (const std::uint64_t pair : pairs) order.push_back(static_cast<std::uint32_t>(pair));
  return order;
}

}  // namespace volery::core
