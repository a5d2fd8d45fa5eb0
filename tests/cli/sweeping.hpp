#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "cli/program.hpp"

namespace volery::core {

class Sweeping : public Program {
 protected:
  // Twelve runs, with an event and a second species for the ranks to pass on.
  static std::string command() {
    put("s.toml",
        "[species.hawk]\ncount = 2\n[[events]]\nstep = 30\nset = { \"flock.cohesion\" = 2.1 }\n");
    return "sweep s.toml --vary flock.alignment=0:0.2:0.1 --vary flock.count=60,120 --seeds 2 "
           "--steps 300 --discard 20 -o runs.csv --summary all.csv --plot plot.pdf";
  }

  // Removes the files, so that the next sweep must write its own.
  static std::array<std::string, 3> take_outputs() {
    std::array<std::string, 3> outputs{"runs.csv", "all.csv", "plot.pdf"};
    for (std::string& output : outputs) {
      const std::string name = std::exchange(output, contents(output));
      EXPECT_TRUE(std::filesystem::remove(name)) << name;
    }
    return outputs;
  }

  static std::array<std::string, 3> on_one_thread() {
    volery(command() + " --threads 1");
    EXPECT_EQ(lines(contents("runs.csv")), 1 + 12);
    return take_outputs();
  }
};

}  // namespace volery::core
