#include "cli/program.hpp"

namespace volery::core {
namespace {

TEST_F(Program, ReadsFilesForScenesOptionsAndSweepsAndASnapshotNeedsNone) {
  std::filesystem::create_directory("level");
  put("level/a.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n");
  put("b.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle r='2'/></svg>");
  put("level/s.toml", "flock.count = 30\nfields.f.file = 'a.obj'\n");
  const std::string with_mesh = volery("run level/s.toml --steps 9 --json")["hash"];
  const std::string with_disc =
      volery("run level/s.toml --steps 9 --set fields.f.file=b.svg --json")["hash"];
  EXPECT_NE(with_mesh, with_disc);
  volery("sweep level/s.toml --steps 9 --vary fields.f.file=a.obj,b.svg -o runs.csv");
  EXPECT_EQ(lines(contents("runs.csv")), 1 + 2);
  volery("page level/s.toml -o s.html");

  volery("run level/s.toml --steps 0 --save s.snapshot");
  std::filesystem::remove_all("level");
  EXPECT_EQ(volery("run --resume s.snapshot --steps 9 --json")["hash"], with_mesh);
  EXPECT_EQ(volery("run --resume s.snapshot --steps 9 --set fields.f.file=b.svg --json")["hash"],
            with_disc);
}

TEST_F(Program, NoOutputReplacesAFileThatTheSceneNames) {
  const std::string logo =
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle r='2'/></svg>";
  put("logo.svg", logo);
  put("s.toml", "flock.count = 5\nfields.f.file = 'logo.svg'\n");
  volery("run s.toml --steps 20 -o t.csv --save s.snapshot");
  for (const std::string command : {"render s.toml -o", "render s.toml --tracks t.csv -o",
                                    "render --resume s.snapshot --set fields.f.file=logo.svg -o",
                                    "measure t.csv --scene s.toml --plot",
                                    "sweep s.toml --vary flock.count=1,2 --steps 1 --plot",
                                    "fit s.toml --tracks t.csv --vary flock.cohesion=0:1 --plot"}) {
    const Outcome refused = attempt(command + " logo.svg");
    EXPECT_EQ(refused.status, 2) << command;
    EXPECT_NE(refused.err.find("are the same file"), std::string::npos) << refused.err;
    EXPECT_EQ(contents("logo.svg"), logo);
  }
}

}  // namespace
}  // namespace volery::core
