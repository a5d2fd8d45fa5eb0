// Where a film's frames go.
#pragma once

#include <memory>

#include "base/result.hpp"
#include "draw/painter.hpp"
#include "film/film.hpp"
#include "frame/frame.hpp"

namespace volery::core {

// No file changes before commit(). Dropped before that, a writer leaves nothing behind.
class FrameWriter {
 public:
  virtual ~FrameWriter() = default;

  virtual Status open() = 0;
  // Whether it shows the camera or trails, for which every step must be followed.
  virtual bool follows_steps() const { return false; }
  // Of a writer of pictures, for trails and exposures.
  virtual Painter* painter() { return nullptr; }
  // With the frame at time 0, if it follows steps: refuses now what is bound to fail later.
  virtual Status check_limits(const Frame& /*frame*/) const { return {}; }
  virtual Status add(const Frame& frame) = 0;
  virtual Status commit() = 0;
};

// The film must outlive its writer.
std::unique_ptr<FrameWriter> picture_writer(const Film& film);
std::unique_ptr<FrameWriter> point_writer(const Film& film);
std::unique_ptr<FrameWriter> gltf_writer(const Film& film);

}  // namespace volery::core
