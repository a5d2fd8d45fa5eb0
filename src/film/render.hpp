// Renders a flight or recorded tracks to a film, a still, numbered frames or files for 3D tools.
// docs/films.md describes the formats. Errors name an option by its flag on the command line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "draw/exposure.hpp"
#include "film/format.hpp"
#include "scene/script.hpp"
#include "tracks/tracks.hpp"
#include "world/runtime.hpp"
#include "world/world.hpp"

namespace volery::core {

inline constexpr double kLeastFps = 0.01;
inline constexpr double kMostFps = 1000;
inline constexpr double kLeastFilmSeconds = 0.001;
inline constexpr double kMostFilmSeconds = 1e9;  // also of `skip`

struct PictureSize {
  int width, height;  // pixels
};

struct RenderProgress {
  enum class Phase : std::uint8_t { skipping, exposing, rendering, finishing };

  Phase phase;
  double share;  // of that phase that is done
};

struct RenderResult {
  FilmFormat format{};
  std::int64_t frames = 0;
  FrameRate rate;
  std::optional<PictureSize> size;  // none for 3D tools
  std::optional<std::string> mesh;  // the file that is written beside a .pc2 cache
};

struct RenderOptions {
  std::string output;                 // its ending chooses the format
  std::optional<PictureSize> size{};  // none: 1920 by 1080, or what a flat world fills of that
  std::optional<double> fps{};        // none: 30, or 25 for a GIF
  std::optional<double> seconds{};    // none: all that follows `skip`
  double skip = 0;                    // seconds before the first frame
  bool transparent = false;
  std::optional<double> exposure{};             // one picture of so many seconds from `skip` on
  std::optional<int> stamps{};                  // sharp copies in that picture; none: smooth paths
  std::size_t encoder_threads = 0;              // 0: ffmpeg chooses
  std::vector<std::filesystem::path> inputs{};  // files that the output must not replace

  // These are called on the caller's thread.
  std::function<bool()> should_stop = [] { return false; };
  std::function<void(std::string_view)> note = [](std::string_view) {};  // for the user
  std::function<void(const RenderProgress&)> progress = [](const RenderProgress&) {};
  // Once the film is whole, and before it replaces any file. If this fails, none is replaced.
  std::function<Status(const RenderResult&)> confirm = [](const RenderResult&) { return Status{}; };
};

// Refuses what render() would refuse for any source, so that a caller need not load one first.
Status check_render_options(const RenderOptions& options);

// After an error, or a stop, every file is as it was. For video, the process must ignore SIGPIPE
// and must not ignore SIGCHLD.
Result<RenderResult> render(Script script, const RenderOptions& options, const Runtime& runtime);

// From where the world stands, such as at a snapshot. `skip` counts from there.
Result<RenderResult> render(World world, const RenderOptions& options);

// The tracks take the place of the scene's birds.
Result<RenderResult> render(Tracks tracks, Script script, const RenderOptions& options,
                            const Runtime& runtime);

// The tracks get a scene that fits them, changed by `overrides`.
Result<RenderResult> render(Tracks tracks, std::span<const Setting> overrides,
                            const RenderOptions& options, const Runtime& runtime);

}  // namespace volery::core
