#include <sys/stat.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "cli/sweeping.hpp"

namespace volery::core {
namespace {

using testing::HasSubstr;

constexpr std::size_t kRecordBytes = 104;  // with the usual eight measures

class SweepRestart : public Sweeping {
 protected:
  static std::string journal() {
    for (const std::string& name : files()) {
      if (name.ends_with(".runs")) return name;
    }
    return "";
  }

  // Does `meanwhile` and sends the signal, once so many runs are finished.
  static Outcome stop(
      const std::string& arguments, std::size_t runs, int signal,
      const std::function<void()>& meanwhile = [] {}) {
    std::FILE* const pipe = start(arguments, "echo $$; ");
    std::array<char, 32> line{};
    EXPECT_NE(std::fgets(line.data(), line.size(), pipe), nullptr);
    const pid_t process = std::stoi(line.data());
    const auto has_ended = [&] {
      siginfo_t info{};
      return waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
    };
    while (contents(journal()).size() < runs * kRecordBytes && !has_ended()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    meanwhile();
    kill(process, signal);
    return finish(pipe);
  }

  // A pipe that nobody reads keeps the sweep from ending first, however late the kill comes.
  static void kill_after(std::size_t runs) {
    ASSERT_EQ(mkfifo("all.csv", 0600), 0);
    EXPECT_EQ(stop(command(), runs, SIGKILL).status, -1);
    std::filesystem::remove("all.csv");
    EXPECT_FALSE(std::filesystem::exists("runs.csv"));
  }
};

TEST_F(SweepRestart, GivesTheSameBytesAfterAKill) {
  const auto expected = on_one_thread();
  kill_after(3);
  EXPECT_THAT(volery(command()).err, HasSubstr("going on from"));
  EXPECT_EQ(take_outputs(), expected);
  EXPECT_EQ(journal(), "");
}

TEST_F(SweepRestart, GoesOnUnderTheNamesOfOtherOutputs) {
  kill_after(3);
  std::string renamed = command();
  renamed.replace(renamed.find("runs.csv"), 4, "other");
  EXPECT_THAT(volery(renamed).err, HasSubstr("going on from"));
  EXPECT_EQ(journal(), "");
}

TEST_F(SweepRestart, FliesTornAndDamagedRecordsAgain) {
  const auto expected = on_one_thread();
  kill_after(4);
  std::string torn = contents(journal()).substr(0, 3 * kRecordBytes + 50);
  torn[kRecordBytes + 35] ^= 1;
  put(journal(), torn);
  kill_after(13);
  EXPECT_THAT(volery(command()).err, HasSubstr("going on from 12 of 12 runs"));
  EXPECT_EQ(take_outputs(), expected);
}

TEST_F(SweepRestart, AnotherSweepNeitherTakesNorSpoilsTheRuns) {
  kill_after(3);
  const std::string same = command();
  for (const auto& [old_word, word] :
       {std::pair{"0:0.2:0.1", "0:0.4:0.2"}, std::pair{"--seeds 2", "--seeds 1"},
        std::pair{"--seeds 2", "--seeds 2 --seed 2"}, std::pair{"300", "30"},
        std::pair{"--discard 20", "--discard 21"}, std::pair{"-o", "--every 50 -o"}}) {
    std::string other = same;
    other.replace(other.find(old_word), std::string_view(old_word).size(), word);
    EXPECT_EQ(volery(other).err, "") << word;
  }
  put("s.toml", contents("s.toml") + "[flock]\nseparation = 1\n");
  EXPECT_EQ(volery(same).err, "");
  EXPECT_THAT(volery(command()).err, HasSubstr("going on from"));
}

TEST_F(SweepRestart, CtrlCKeepsTheFinishedRunsAndTheOldFiles) {
  put("runs.csv", "old");
  const std::string endless = "sweep classic --vary steps=1,2,1e12 --threads 2 -o runs.csv";
  const Outcome sweep = stop(endless, 2, SIGINT, [&] {
    std::filesystem::rename(".stderr", "first");
    EXPECT_THAT(attempt(endless).err, HasSubstr("already running"));
    std::filesystem::rename("first", ".stderr");
  });
  EXPECT_EQ(sweep.status, 130);
  EXPECT_THAT(sweep.err, HasSubstr("2 of 3 runs are kept"));
  EXPECT_EQ(contents("runs.csv"), "old");
}

}  // namespace
}  // namespace volery::core
