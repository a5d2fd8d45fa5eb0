#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>

#include "io/scratch.hpp"

namespace volery::core {

struct Outcome {
  int status = -1;
  std::string out, err;

  // The text of one member of the JSON summary.
  std::string operator[](const std::string& name) const {
    const std::size_t key = out.find('"' + name + "\": ");
    if (key == std::string::npos) {
      ADD_FAILURE() << "no " << name << " in " << out << err;
      return "";
    }
    const std::size_t start = key + name.size() + 4;
    return out.substr(start, out.find_first_of(",}", start) - start);
  }
};

// Runs the real executable, with arguments as a user types them in a shell.
class Program : public InScratchFolder {
 protected:
  static std::FILE* start(const std::string& arguments, const std::string& before = "") {
    // NOLINTNEXTLINE(cert-env33-c): the tests need the shell's redirections and limits.
    return popen((before + "exec \"$VOLERY\" 2>.stderr " + arguments).c_str(), "r");
  }

  static Outcome finish(std::FILE* pipe) {
    Outcome outcome;
    std::array<char, 4096> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), pipe)) {
      outcome.out.append(block.data(), size);
    }
    const int status = pclose(pipe);
    if (WIFEXITED(status)) outcome.status = WEXITSTATUS(status);
    outcome.err = contents(".stderr");
    std::filesystem::remove(".stderr");
    return outcome;
  }

  static Outcome attempt(const std::string& arguments) { return finish(start(arguments)); }

  static Outcome volery(const std::string& arguments) {
    Outcome outcome = attempt(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
    return outcome;
  }

  static auto lines(const std::string& text) { return std::ranges::count(text, '\n'); }

  static void SetUpTestSuite() { setenv("VOLERY", VOLERY_PROGRAM, 1); }
};

}  // namespace volery::core
