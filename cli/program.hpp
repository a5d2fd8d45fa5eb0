// What volery and volery-mpi do first and last.
#pragma once

#include <functional>

#include "base/result.hpp"

namespace volery::core {

// Prepares the process, does the work, tells of an error, and gives the exit status.
int run_program(const std::function<Status()>& work);

}  // namespace volery::core
