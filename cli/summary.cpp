#include "summary.hpp"

#include <fmt/core.h>

#include <cmath>
#include <string_view>
#include <utility>

namespace volery::core {

std::string measures_json(const Measures& measures) {
  std::string json;
  for (const auto& [name, value] : measures) {
    const bool defined = value && std::isfinite(*value);
    json += fmt::format(R"(, "{}": {})", name, defined ? fmt::format("{}", *value) : "null");
  }
  return json;
}

std::string summary_line(std::string_view name, std::string_view value) {
  return fmt::format("{:<15} {}\n", name, value);
}

std::string measures_text(const Measures& measures) {
  std::string text;
  for (const auto& [name, value] : measures) {
    text += summary_line(name, value ? fmt::format("{:.6g}", *value) : "undefined");
  }
  return text;
}

std::string summary_json(World world, Effort effort) {
  const std::string json = fmt::format(
      R"({{"birds": {}, "step": {}, "hash": "{:016x}", "step_seconds": {}, "simd": "{}", "threads": {})",
      world.bird_count(), world.steps_taken(), world.hash(), effort.seconds,
      world.runtime().simd.name, world.runtime().parallel.threads);
  return json + measures_json(measure_last(std::move(world))) + "}\n";
}

std::string summary_text(World world, Effort effort) {
  const std::string head = summary_line("birds", std::to_string(world.bird_count())) +
                           summary_line("step", std::to_string(world.steps_taken()));
  std::string foot = summary_line("hash", fmt::format("{:016x}", world.hash()));
  if (effort.steps > 0) {
    const std::size_t threads = world.runtime().parallel.threads;
    foot += summary_line("step time",
                         fmt::format("{:.3f} ms ({}, {} thread{})",
                                     1000 * effort.seconds / static_cast<double>(effort.steps),
                                     world.runtime().simd.name, threads, threads == 1 ? "" : "s"));
  }
  return head + measures_text(measure_last(std::move(world))) + foot;
}

}  // namespace volery::core
