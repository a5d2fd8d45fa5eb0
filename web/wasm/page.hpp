// The state behind the page's handle.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/handle.hpp"
#include "play/session.hpp"
#include "scene/text.hpp"

struct volery_page {
  bool is_background = false;
  volery_world* handle = nullptr;
  volery::core::HostedWorld* hosted = nullptr;  // the handle's
  volery::core::Session session;
  volery::core::Window window{1, 1};
  volery::core::Error step_error;  // of the last part of a step that failed
  std::optional<volery::core::LongExposure> exposure;

  // The last results, which the caller reads in place.
  std::string text;
  std::vector<std::uint32_t> picture;

  const volery::core::Scene& scene() const { return hosted->world().scene(); }
  volery::core::World& world() { return hosted->world_to_change(); }
};

namespace volery::core {

// The page wrote that text, so its line numbers would mean nothing to a visitor.
inline Result<Event> read_page_event(const char* toml) {
  Result<Event> read = read_event(toml, "");
  VOLERY_TRY(read);
  for (Setting& setting : read->set) setting.origin.clear();
  return read;
}

}  // namespace volery::core
