#pragma once

#include <functional>
#include <memory>

#include "command.hpp"
#include "study/runners.hpp"

namespace volery::core {

// Called once, when all that can be checked has been.
using Hire = std::function<std::unique_ptr<Runners>(const Crewing&)>;

Command sweep_command(Hire hire);

}  // namespace volery::core
