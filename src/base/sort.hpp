// Sorting, for the code that is in the page. There each use of std::sort or std::stable_sort costs
// 3 to 12 KB. A heap sort is slower, but costs a tenth of that.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

namespace volery::core {

// Equal items end up in any order. It allocates nothing.
template <std::ranges::random_access_range Items, class Key = std::identity>
void sort_by(Items&& items, Key key = {}) {
#ifdef __wasi__
  std::ranges::make_heap(items, {}, key);
  std::ranges::sort_heap(items, {}, key);
#else
  std::ranges::sort(items, {}, key);
#endif
}

// Equal items keep their order.
template <class Item, class Key>
void stable_sort_by(std::vector<Item>& items, Key key) {
#ifdef __wasi__
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](std::size_t at) { return std::pair(std::invoke(key, items[at]), at); });
  std::vector<Item> sorted(items.size());
  for (std::size_t at = 0; at < order.size(); ++at) sorted[at] = std::move(items[order[at]]);
  items.swap(sorted);
#else
  std::stable_sort(items.begin(), items.end(), [&](const Item& a, const Item& b) {
    return std::invoke(key, a) < std::invoke(key, b);
  });
#endif
}

}  // namespace volery::core
