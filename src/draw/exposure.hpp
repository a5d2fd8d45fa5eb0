// One picture of many moments: motion blur, and long exposures. It chooses the moments itself, as
// close together as the birds' speed on the screen calls for.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/result.hpp"
#include "draw/flock_drawing.hpp"
#include "draw/plate.hpp"

namespace volery::core {

inline constexpr double kShortestExposure = 0.001;  // seconds
inline constexpr double kLongestExposure = 600;
inline constexpr int kMostStamps = 1000;

// How the shutter opens for one picture.
struct Opening {
  enum class Kind : std::uint8_t {
    blur,     // the mean of all moments, through the moving camera, with the last one's scenery
    smooth,   // the birds' paths, with the camera and the scenery of the first moment
    stamped,  // likewise, but sharp copies from the first moment to the last
  };

  Kind kind = Kind::blur;
  double seconds = 0;  // on the screen; 0 gives a sharp picture
  int stamps = 0;

  static Opening for_blur(const View& view, double frame_seconds) {
    return {Kind::blur, view.shutter * frame_seconds};
  }
  // 0 stamps give a smooth one.
  static Opening for_long_exposure(double seconds, int stamps) {
    return {stamps > 0 ? Kind::stamped : Kind::smooth, seconds, stamps};
  }
};

class Exposure {
 public:
  void open(const Opening& opening);
  // The seconds from the opening to the moment that add() wants. None once it has closed.
  std::optional<double> next_moment() const { return next_; }
  bool has_begun() const { return moments_ > 0; }
  // After a failure it is closed and blank.
  Status add(const Frame& frame, const Screen& screen, const DepthMap& meshes, Specks& specks);

  // The frame that gives a long exposure all but its birds; otherwise null.
  const Frame* held_scenery() const { return is_long() && total_ > 0 ? &held_ : nullptr; }
  // Draws the birds, and is then blank. Returns false if it holds none.
  bool develop(Specks& specks, Figures& figures);

 private:
  // What a moment is like on the screen.
  struct Survey {
    float speed = 0;  // of the fastest bird or wing, in pixels a second
    float work = 1;   // of drawing it, counted in specks
    float birds = 0;  // in sight
  };

  bool is_long() const { return opening_.kind != Opening::Kind::blur; }
  const Frame& on_tripod(const Frame& frame);
  Survey survey(const Viewport& viewport, double now) const;
  // These set the next moment, and return the weight of this one.
  double plan_blur(const Screen& screen, const Survey& survey, double now);
  double plan_long(const Frame& frame, const Survey& survey, double now);
  double advance(double now, double interval);
  Status fail(Error error);

  Opening opening_;
  std::optional<double> next_;
  int moments_ = 0;
  double total_ = 0;  // of the weights on the plate

  float most_birds_ = 0;  // in sight at once

  // Of the last moment.
  double last_seconds_ = 0;
  std::optional<Projection> last_projection_;
  std::uint32_t last_cut_ = 0;

  Frame held_;
  FlockDrawing flocks_;
  Figures figures_;
  bool keeps_figures_ = false;  // those of all stamps, for a vector picture
  std::vector<Stroke> strokes_;
  Plate plate_;
};

}  // namespace volery::core
