// Nothing in the manual leads nowhere, and nothing is left that it does not lead to.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { inProject } from "../platforms/programs.js";
import { anchorsOf, filesIn, linksOf, pages } from "./pages.js";

const anchors = new Map(pages.map((page) => [page, anchorsOf(inProject(page))]));

const links = pages.flatMap((page) =>
  linksOf(inProject(page))
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => {
      const [path, anchor] = decodeURI(link).split("#");
      return { source: `${page}: ${link}`, page, target: path ? join(dirname(page), path) : page, anchor };
    }),
);

const isBroken = ({ target, anchor }) =>
  !existsSync(inProject(target)) || (anchor && anchors.get(target)?.includes(anchor) === false);

test("every link, anchor and picture resolves", () => {
  assert.ok(links.length > 100);
  assert.deepEqual(links.filter(isBroken).map(({ source }) => source), []);
});

test("another page leads to every page and picture", () => {
  const used = new Set(links.filter(({ page, target }) => page !== target).map(({ target }) => target));
  assert.deepEqual(filesIn("docs").filter((file) => !used.has(file)), []);
});

test("the pages that the source names exist", () => {
  const folders = ["bench", "cli", "cmake", "examples", "include", "python", "scenes", "scripts", "src", "tests", "web"];
  const found = execFileSync("grep", ["-rIoE", "\\bdocs/[a-z_/]+\\.md(#[a-z-]+)?", ...folders], {
    cwd: inProject(""),
    encoding: "utf8",
  });
  const broken = found.trim().split("\n").filter((line) => {
    const [, target, anchor] = line.split(/[:#]/);
    return isBroken({ target, anchor });
  });
  assert.deepEqual(broken, []);
});
