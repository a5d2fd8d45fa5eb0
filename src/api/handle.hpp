// The C interface's opaque handles.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "api/hosted_world.hpp"
#include "volery/volery.h"

namespace volery::core {

// A handle is a serial number and points nowhere, so a stale one is safe to look up. Any thread may
// call these three. The last two give null for a handle that is not, or no longer, known.
volery_world* register_world(std::unique_ptr<HostedWorld> world);
HostedWorld* find_world(const volery_world* handle);
std::unique_ptr<HostedWorld> unregister_world(const volery_world* handle);

// `scene` is a built-in name or TOML text.
Result<Script> read_name_or_text(std::string_view scene, std::span<const Setting> overrides = {});

// `options` may be null.
Status open_world(Script script, const volery_options* options, volery_world** world);

}  // namespace volery::core
