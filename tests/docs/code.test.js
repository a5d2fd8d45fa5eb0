// The commands and code of the manual work. The reference's blocks are declarations, and do not run.
import { test } from "node:test";

import { inProject } from "../platforms/programs.js";
import { pages } from "./pages.js";
import { runPage } from "./runner.js";

for (const page of pages.filter((path) => !path.startsWith("docs/reference/"))) {
  test(`the code in ${page} runs`, () => runPage(inProject(page)));
}
