#include <memory>
#include <string>

#include "film/canvas.hpp"
#include "film/frame_files.hpp"
#include "film/reel.hpp"
#include "film/video.hpp"

namespace volery::core {
namespace {

// Output is Video or FrameFiles; Encode is the member of Canvas that gives it a frame.
template <class Output, auto Encode>
class PictureReel final : public Reel {
 public:
  explicit PictureReel(const Film& film)
      : screen_(film.screen), canvas_(film.screen, film.transparent), output_(film) {}

  Status open() {
    VOLERY_TRY(painter_.resize(screen_));
    return output_.open();
  }

  Painter* painter() override { return &painter_; }

  Status add(const Shot& shot) override {
    const auto bytes = (canvas_.*Encode)(painter_.paint(shot.world, shot.behind));
    VOLERY_TRY(bytes);
    return output_.add(*bytes);
  }

  Status commit() override { return output_.commit(); }

 private:
  Screen screen_;
  Painter painter_;
  Canvas canvas_;
  Output output_;
};

}  // namespace

Result<std::unique_ptr<Reel>> open_picture_reel(const Film& film) {
  switch (film.format) {
    case FilmFormat::png: return open_reel_of<PictureReel<FrameFiles, &Canvas::png>>(film);
    case FilmFormat::svg: return open_reel_of<PictureReel<FrameFiles, &Canvas::svg>>(film);
    default: return open_reel_of<PictureReel<Video, &Canvas::pixels>>(film);
  }
}

}  // namespace volery::core
