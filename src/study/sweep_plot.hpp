// The first key runs along x, the second gives the curves, and any others give the panels.
#pragma once

#include <cstddef>

#include "io/plot.hpp"
#include "study/findings.hpp"

namespace volery::core {

Status check_plottable(const Sweep& sweep);

// `quantity` is a place in quantities_of().
Plot plot_of(const Findings& findings, std::size_t quantity);

}  // namespace volery::core
