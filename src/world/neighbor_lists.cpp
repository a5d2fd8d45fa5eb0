#include "world/neighbor_lists.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/sort.hpp"
#include "space/heeded.hpp"

namespace volery::core {
namespace {

// Where a bird's list lies among those that were found, which come in the order of the indexes.
struct FoundList {
  std::uint32_t id, start, size;
};

Error no_memory_for_lists() { return failure("out of memory for the lists of neighbors"); }

Status find_lists(const Flock& flock, const SimdTarget& simd, std::vector<FoundList>& found,
                  Buffer<std::uint32_t>& ids) {
  const Index& index = flock.neighbor_index();
  std::vector<std::size_t> slots(flock.birds.size());
  for (std::size_t own = 0; own < slots.size(); ++own) slots[own] = flock.neighbor_slot(own);
  sort_by(slots);
  HeededLists heeded;
  std::size_t listed = SIZE_MAX;  // the block that `heeded` holds
  for (const std::size_t slot : slots) {
    if (slot / kWidestVector != listed) list_heeded(simd, index, flock.traits.sight, slot, heeded);
    listed = slot / kWidestVector;
    const std::vector<std::uint32_t>& list = heeded[slot % kWidestVector];
    const std::uint32_t start = found.empty() ? 0 : found.back().start + found.back().size;
    const std::size_t end = start + list.size();
    if (end > kMaxListedNeighbors) {
      return bad_input("the birds have more neighbors in all than the limit of " +
                       std::to_string(kMaxListedNeighbors) +
                       "; lower view_radius, or set neighbors");
    }
    if (end > ids.capacity() && !ids.reserve(std::min(2 * end, kMaxListedNeighbors), start))
      return no_memory_for_lists();
    std::ranges::copy(list, ids.data() + start);
    found.push_back({static_cast<std::uint32_t>(index.birds().ids()[slot]), start,
                     static_cast<std::uint32_t>(list.size())});
  }
  return {};
}

}  // namespace

Status list_neighbors(std::span<const Flock> flocks, const SimdTarget& simd, NeighborLists& lists) {
  std::vector<FoundList> found;
  Buffer<std::uint32_t> ids;
  for (const Flock& flock : flocks) VOLERY_TRY(find_lists(flock, simd, found, ids));
  const std::size_t total = found.empty() ? 0 : found.back().start + found.back().size;
  if (!lists.starts.reserve(found.size() + 1) || !lists.ids.reserve(total))
    return no_memory_for_lists();
  sort_by(found, &FoundList::id);
  lists.starts[0] = 0;
  for (std::size_t row = 0; row < found.size(); ++row) {
    std::copy_n(ids.data() + found[row].start, found[row].size,
                lists.ids.data() + lists.starts[row]);
    lists.starts[row + 1] = lists.starts[row] + found[row].size;
  }
  return {};
}

}  // namespace volery::core
