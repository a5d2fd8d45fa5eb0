// A wire or branch that birds sit on. It pulls on no bird: rules/percher.hpp flies those that land.
#include "rules/field-inl.hpp"
#include "rules/perches.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE::fields::perch {

template <int D>
HWY_INLINE void add_force(const InField<D>& /*at*/, Influences<D>& /*influences*/) {}

}  // namespace volery::core::HWY_NAMESPACE::fields::perch
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

FieldKind perch_field() {
  FieldKind kind;
  kind.keys = {
      shared<&Field::points>(kRequired, "The corners of the wire or branch, in order."),
      shared<&Field::radius>(0, "Birds come to land from this far; with 0, from anywhere."),
      shared<&Field::strength>(1, "How eager birds are to land here. At 0 they all leave."),
      key<&PerchKeys::spacing>(
          "spacing", "length", {kMinWorldSize, kMaxLength}, {},
          "The least distance between sitting birds; without it, the model's default bird_size."),
      key<&PerchKeys::rest_time>("rest_time", "s", kPeriod, {},
                                 "How long a bird sits on average; without it, 15 times the "
                                 "model's default playback_speed."),
      key<&PerchKeys::alarm>("alarm", "spacings", {0, 1000}, 5,
                             "A bird follows one that takes off in alarm within this distance.")
          .slide(0, 20),
      key<&PerchKeys::thickness>("thickness", "length", kLength, 0,
                                 "A branch's thickness at its first point; 0 makes a wire.")
          .scales(Scaling::size),
      key<&PerchKeys::taper>("taper", "", {0, 1}, 0.7,
                             "The share of its thickness that it loses by its last point.")
          .slide(0, 1),
  };
  kind.is_perch = true;
  kind.outline = [](const Field& field, const DrawTime& /*time*/, std::vector<Outline>& outlines) {
    const double whole = std::max(length_of_perch(field), double{kNoLength});
    double along = 0;
    for (std::size_t index = 1; index < field.points.size(); ++index) {
      const Point& from = field.points[index - 1];
      Outline piece{.form = Outline::Form::branch, .radius = radius_of_perch(field, along / whole)};
      along += length_between(from, field.points[index]);
      piece.end_radius = radius_of_perch(field, along / whole);
      for (int axis = 0; axis < 3; ++axis) {
        piece.half[axis] = (field.points[index][axis] - from[axis]) / 2;
        piece.center[axis] = from[axis] + piece.half[axis];
      }
      outlines.push_back(piece);
    }
  };
  return kind;
}

}  // namespace volery::core
#endif
