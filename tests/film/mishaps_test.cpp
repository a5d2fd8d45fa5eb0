#include "film/films.hpp"

namespace volery::core {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Mishap : public Render {
 protected:
  void SetUp() override {
    Render::SetUp();
    fs::create_directory("bin");
    put("pid", "");
    for (const char* name : kEarlier) put(name, "earlier");
  }

  void expect_untouched(const Outcome& film, int status, const std::string& cause) {
    EXPECT_EQ(film.status, status) << cause;
    EXPECT_THAT(film.err, HasSubstr(cause));
    for (const char* name : kEarlier) EXPECT_EQ(contents(name), "earlier") << name;
    EXPECT_EQ(files().size(), kEarlier.size() + 2) << testing::PrintToString(files());
  }

  void expect(const std::string& arguments, int status, const std::string& cause,
              const std::string& before = "") {
    expect_untouched(finish(start("render " + arguments, before)), status, cause);
  }

  static std::string with_ffmpeg(const std::string& script) {
    put("bin/ffmpeg", "#!/bin/sh\n" + script + '\n');
    fs::permissions("bin/ffmpeg", fs::perms::owner_all);
    return "PATH=\"$PWD/bin:$PATH\";";
  }

  static constexpr std::array kEarlier{"film.mp4", "film.gif", "film.webm",
                                       "film.mov", "film.pc2", "f_00.png"};
};

TEST_F(Mishap, NoFfmpeg) {
  expect("classic -o film.mp4", 1, "there is no ffmpeg on the PATH", "PATH=\"$PWD/bin\";");
  EXPECT_EQ(finish(start("render classic --size 8x8 -o still.png", "PATH=\"$PWD/bin\";")).status,
            0);
}

TEST_F(Mishap, AFailingFfmpeg) {
  const std::string film = "classic --size 640x360 --seconds 0.2 -o film.mp4";
  expect(film, 1, "Unknown encoder", with_ffmpeg("echo Unknown encoder >&2; exit 1"));
  expect(film, 1, "status 3", with_ffmpeg("cat >/dev/null; exit 3"));
  expect(film, 1, "before the last frame", with_ffmpeg("exit 0"));
  expect(film, 1, "wrote nothing", with_ffmpeg("cat >/dev/null"));
  expect(film, 1, "Killed", with_ffmpeg("kill -9 $$"));
  expect(film, 1, "status 1", with_ffmpeg("yes chatter | head -c 900000 >&2; exit 1"));
}

TEST_F(Mishap, AFullDisk) {
  for (const char* name : {"film.mp4", "film.gif", "film.webm", "film.mov", "film.pc2", "f_##.png"})
    expect(std::string("classic --size 200x120 --seconds 0.3 -o ") + name, 1, "File too large",
           "ulimit -f 4;");
  for (const char* name : {"bin/full.webm", "bin/full.gif", "bin/full.png"}) {
    fs::create_symlink("/dev/full", name);
    const char* const length = std::string(name).ends_with("png") ? "" : "--seconds 0.1 ";
    expect(std::string("classic --size 32x32 ") + length + "-o " + name, 1, "No space left");
  }
}

TEST_F(Mishap, CtrlC) {
  for (const std::string name : {"film.mp4", "film.gif", "film.pc2", "f_##.png"}) {
    expect_untouched(
        signal_when(has_draft, SIGINT, "render classic --size 64x64 --seconds 9999 -o " + name),
        130, "interrupted; " + name + " is as it was");
  }
}

TEST_F(Mishap, CtrlCEndsAnFfmpegThatHangs) {
  const std::string before = with_ffmpeg("echo $$ >bin/pid; exec sleep 600");
  expect_untouched(signal_when([] { return contents("bin/pid").ends_with('\n'); }, SIGINT,
                               "render classic -o film.mp4", before),
                   130, "interrupted");
  EXPECT_NE(kill(std::stoi(contents("bin/pid")), 0), 0);
}

TEST_F(Mishap, BadOptions) {
  expect("classic", 2, "-o film.mp4");
  expect("classic -o film.avi", 2, ".webm");
  expect("classic -o absent/f_##.png", 2, "no folder absent");
  for (const char* size : {"100", "0x10", "10x-4", "16385x10", "10x10x10", "x", "99999999999x1"})
    expect(std::string("classic -o film.mp4 --size ") + size, 2, "--size is");
  for (const char* option : {"--fps 0", "--fps nan", "--seconds 0", "--seconds inf", "--skip -1"})
    expect(std::string("classic -o film.mp4 ") + option, 2, "it must be a number");
  expect("classic -o film.mp4 --fps 1000 --seconds 1e9", 2, "past the limit");
  expect("classic -o film.gif --fps 60", 2, "at most 50");
  expect("classic -o f_00.png --seconds 2", 2, "f_####.png");
  expect("classic -o film.mp4 --smooth 3", 2, "needs --tracks");
  expect(put("bin/00.png", "steps = 9") + " -o 'bin/##.png'", 2, "the same file");
}

TEST_F(Render, AnyFileNameWorks) {
  for (const std::string name :
       {"my film.mp4", "-y.mp4", "it's \"$(x)\" `y`;.gif", "pipe:1.webm", "%03d é.MOV"}) {
    setenv("NAME", name.c_str(), 1);
    render("classic --size 16x16 --fps 10 --seconds 0.2 -o \"$NAME\"");
    EXPECT_THAT(files(), testing::ElementsAre(name));
    fs::rename(name, "plain");
    EXPECT_EQ(probe("plain", "nb_read_frames"), "2") << name;
    fs::remove("plain");
  }
  fs::create_directory("-a 'b' %d");
  render("classic --size 16x16 --seconds 0.1 -o \"-a 'b' %d/c.gif\"");
  EXPECT_THAT(contents("-a 'b' %d/c.gif"), testing::StartsWith("GIF89a"));
}

}  // namespace
}  // namespace volery::core
