// How much of each pixel a figure covers. A canvas could fill it too, but keeps only 8 bits, in
// which the faint copies of an exposure round to nothing.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <vector>

#include "draw/picture.hpp"

namespace volery::core {

// Each edge notes by how much the covered area changes from one pixel to the next, and a running
// sum along a row gives the area. That is the nonzero rule for contours that are wound the same
// way.
class Coverage {
 public:
  // `scale` takes the figure's points to the pixels of an image of this size.
  void trace(const Figures& figures, std::size_t figure, Pixel scale, int width, int height);

  // Calls visit(row, column, covers) for four pixels at a time, and leaves no figure. The first of
  // the four is in the image, and any past its edge are all but uncovered.
  template <class Visit>
  void take(Visit visit) {
    constexpr FourFloats kNone{};
    // Copies, since the compiler must assume that a visit changes the members.
    const int left = left_;
    const int columns = columns_;
    for (std::size_t row = 0; row < spans_.size(); ++row) {
      const auto [first, end] = spans_[row];
      float* const changes = &changes_[row * stride()];
      FourFloats areas{};
      for (int column = first; column < end; column += 4) {
        FourFloats sums;
        std::memcpy(&sums, changes + column, sizeof sums);
        std::memcpy(changes + column, &kNone, sizeof kNone);
        sums += __builtin_shufflevector(kNone, sums, 3, 4, 5, 6);
        sums += __builtin_shufflevector(kNone, sums, 2, 3, 4, 5);
        areas = sums + areas[3];
        const FourFloats covers = areas < 0 ? -areas : areas;
        if (column < columns)
          visit(top_ + static_cast<int>(row), left + column, 1 < covers ? 1 : covers);
      }
    }
    spans_.clear();
  }

 private:
  struct Span {
    int first, end;
  };

  // Edges touch two columns past the box, and a vector reaches three more.
  std::size_t stride() const { return columns_ + 5; }
  // These take points from the corner of the figure's box.
  void add_line(Pixel from, Pixel to, float half_width);
  void add_edge(Pixel from, Pixel to);
  void add_within_row(int row, float from, float to, float height);

  int left_ = 0, top_ = 0, columns_ = 0;
  std::vector<Span> spans_;     // of each row of the box: the pixels that edges have touched
  std::vector<float> changes_;  // all 0 between figures
};

}  // namespace volery::core
