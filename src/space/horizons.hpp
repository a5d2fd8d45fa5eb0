// How far each bird's k nearest lay when it last looked. That is a good guess for its next search,
// and no part of the state: any numbers at all give the same neighbors.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/buffer.hpp"
#include "state/birds.hpp"

namespace volery::core {

class Horizons {
 public:
  // The high halves of two squared distances: in view, and below that all round. 0 is no guess.
  using Pair = std::int32_t;

  [[nodiscard]] bool reserve(std::size_t birds) {
    sorted_count_ = 0;
    return of_birds_.reserve(birds, known_) && sorted_.reserve(birds);
  }

  // Before sort(). With no birds it keeps none.
  void prepare(std::size_t birds) {
    if (birds > known_) std::fill(of_birds_.data() + known_, of_birds_.data() + birds, Pair{});
    known_ = sorted_count_ = birds;
  }

  // Without an order they stay in theirs.
  void sort(const std::uint32_t* order, SlotRun chunk) {
    for (std::size_t slot = chunk.begin; slot < std::min<std::size_t>(chunk.end, known_); ++slot)
      sorted_[slot] = of_birds_[order != nullptr ? order[slot] : slot];
  }

  // A step leaves the birds in the sorted order.
  void follow_step() {
    std::swap(of_birds_, sorted_);
    known_ = std::exchange(sorted_count_, 0);
  }

  // Null for a slot that has none.
  Pair* at(std::size_t slot) { return slot < sorted_count_ ? &sorted_[slot] : nullptr; }

 private:
  Buffer<Pair> of_birds_, sorted_;
  std::size_t known_ = 0;
  std::size_t sorted_count_ = 0;
};

}  // namespace volery::core
