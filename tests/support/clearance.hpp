#pragma once

#include <gtest/gtest.h>

#include "world/world.hpp"

namespace volery::test {

// Takes steps, and fails if a bird leaves the world or its straight path enters an obstacle.
testing::AssertionResult flies_clear(core::World& world, int steps);

}  // namespace volery::test
