// Where a film's frames go.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "film/footage.hpp"
#include "film/format.hpp"

namespace volery::core {

struct Film {
  std::string name;  // of the output, as the user gave it
  FilmFormat format{};
  Screen screen;
  bool transparent = false;
  FrameRate rate;
  std::int64_t frames = 1;
  std::size_t encoder_threads = 0;            // 0: it chooses
  std::vector<std::filesystem::path> inputs;  // which no output may replace
  std::function<bool()> should_stop;
  std::function<void(std::string_view)> note;  // to the user
};

// Of the mesh that is written beside a .pc2 cache.
inline std::string base_mesh_name(const Film& film) {
  return film.name.substr(0, film.name.rfind('.')) + ".base.ply";
}

// No file changes before commit(). Dropped before that, a reel leaves nothing behind.
class Reel {
 public:
  virtual ~Reel() = default;

  // Null if it takes no pictures.
  virtual Painter* painter() { return nullptr; }
  virtual Status add(const Shot& shot) = 0;
  virtual Status commit() = 0;
};

// The film must outlive its reel.
Result<std::unique_ptr<Reel>> open_picture_reel(const Film& film);
Result<std::unique_ptr<Reel>> open_point_reel(const Film& film);

// For both: Kind(film), once its open() has passed.
template <class Kind>
Result<std::unique_ptr<Reel>> open_reel_of(const Film& film) {
  auto reel = std::make_unique<Kind>(film);
  VOLERY_TRY(reel->open());
  return std::unique_ptr<Reel>(std::move(reel));
}

}  // namespace volery::core
