#include "progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <string>

#include "terminal.hpp"

namespace volery::core {
namespace {

constexpr std::chrono::milliseconds kQuietStart{500};
constexpr std::chrono::milliseconds kBetweenDrawings{100};
constexpr std::size_t kWidth = 24;

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

ProgressBar::ProgressBar(bool wanted)
    : enabled_(wanted && isatty(STDERR_FILENO) != 0), next_drawing_(start_ + kQuietStart) {}

ProgressBar::~ProgressBar() {
  if (drawn_) print_aside("\r\033[K");
}

void ProgressBar::show(double share) {
  if (!enabled_ || share == 0) return;
  const Clock::time_point now = Clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + kBetweenDrawings;
  drawn_ = true;

  const double spent = std::chrono::duration<double>(now - start_).count();
  const std::string bar(static_cast<std::size_t>(share * kWidth), '#');
  print_aside(fmt::format("\r[{:<{}}] {:3.0f}%, {} left\033[K", bar, kWidth,
                          std::floor(share * 100), duration_text(spent / share - spent)));
}

}  // namespace volery::core
