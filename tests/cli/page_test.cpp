#include "cli/program.hpp"

namespace volery::core {
namespace {

using testing::HasSubstr;

TEST_F(Program, ARefusedPageTouchesNoFile) {
  put("classic.html", "old");
  put("scene.html", "seed = 2\n");
  const auto names = files();
  for (const auto& [arguments, cause] :
       {std::pair{"classic", "classic.html exists"},
        {"classic --set flock.count=500001 -o classic.html", "500000"},
        {"classic --set flock.cuont=5 -o classic.html", "flock.count"},
        {"classic -o page.csv", "must end in .html"},
        {"scene.html -o ./scene.html", "the same file"}}) {
    const Outcome page = attempt(std::string("page ") + arguments);
    EXPECT_EQ(page.status, 2) << arguments;
    EXPECT_THAT(page.err, HasSubstr(cause));
  }
  EXPECT_EQ(files(), names);
  EXPECT_EQ(contents("classic.html"), "old");
  EXPECT_EQ(contents("scene.html"), "seed = 2\n");
}

}  // namespace
}  // namespace volery::core
