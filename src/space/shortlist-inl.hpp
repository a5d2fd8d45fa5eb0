// The smallest keys that each lane has been offered, kept in order by networks of min and max.
#if defined(VOLERY_SPACE_SHORTLIST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_SHORTLIST_INL
#undef VOLERY_SPACE_SHORTLIST_INL
#else
#define VOLERY_SPACE_SHORTLIST_INL
#endif

#include "base/limits.hpp"
#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

using KeyTag = hn::ScalableTag<std::uint32_t>;
using Keys = hn::Vec<KeyTag>;

class Shortlist {
 public:
  static constexpr std::size_t kBatch = 8;

  static HWY_INLINE Keys never() { return hn::Set(KeyTag(), UINT32_MAX); }

  // Of at least so many.
  HWY_INLINE explicit Shortlist(int ranks) : most_(best_ + ranks) {}

  HWY_INLINE Keys operator[](int rank) const { return best_ + rank < end_ ? best_[rank] : never(); }

  // Sorts a batch, and merges it with each batch of ranks in turn (Batcher 1968).
  HWY_INLINE void offer(const Keys* batch) {
    Batch keys{batch[0], batch[1], batch[2], batch[3], batch[4], batch[5], batch[6], batch[7]};
    keys.sort();
    for (Keys* ranks = best_; ranks != end_;) {
      Batch low{ranks[0], ranks[1], ranks[2], ranks[3], ranks[4], ranks[5], ranks[6], ranks[7]};
      low.take_smaller(keys);
      low.sort_bitonic();
      low.write(ranks);
      ranks += kBatch;
      if (ranks >= most_) return;
      keys.sort_bitonic();
    }
    keys.write(end_);
    end_ += kBatch;
  }

 private:
  // Named members, since compilers keep an array of vectors in memory.
  struct Batch {
    Keys a, b, c, d, e, f, g, h;

    static HWY_INLINE void order(Keys& low, Keys& high) {
      const Keys smaller = hn::Min(low, high);
      high = hn::Max(low, high);
      low = smaller;
    }

    HWY_INLINE void sort() {
      order(a, b), order(c, d), order(e, f), order(g, h);
      order(a, c), order(b, d), order(e, g), order(f, h);
      order(b, c), order(f, g);
      order(a, e), order(b, f), order(c, g), order(d, h);
      order(c, e), order(d, f);
      order(b, c), order(d, e), order(f, g);
    }

    // Of two sorted batches. Both then rise and fall once.
    HWY_INLINE void take_smaller(Batch& other) {
      order(a, other.h), order(b, other.g), order(c, other.f), order(d, other.e);
      order(e, other.d), order(f, other.c), order(g, other.b), order(h, other.a);
    }

    HWY_INLINE void sort_bitonic() {
      order(a, e), order(b, f), order(c, g), order(d, h);
      order(a, c), order(b, d), order(e, g), order(f, h);
      order(a, b), order(c, d), order(e, f), order(g, h);
    }

    HWY_INLINE void write(Keys* to) const {
      to[0] = a, to[1] = b, to[2] = c, to[3] = d, to[4] = e, to[5] = f, to[6] = g, to[7] = h;
    }
  };

  Keys best_[(kMaxNeighbors + kBatch) / kBatch * kBatch];
  Keys* end_ = best_;
  const Keys* most_;
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
