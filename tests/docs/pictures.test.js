// The gallery misses no scene, and scripts/refresh-pictures no picture.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";

import { PICTURES } from "../../scripts/pictures/list.js";
import { builtInScenes, inProject } from "../platforms/programs.js";
import { blocksOf, filesIn, linksOf } from "./pages.js";

const files = filesIn("docs/pictures");

test("the gallery has a picture of each built-in scene, and the command that made it", () => {
  const gallery = inProject("docs/gallery.md");
  const shown = linksOf(gallery).flatMap((link) => link.match(/^pictures\/scenes\/(\w+)\.jpg$/)?.[1] ?? []);
  const made = blocksOf(gallery).flatMap(({ code }) => code.match(/^volery render (\w+) .* -o \1\.png$/m)?.[1] ?? []);
  assert.deepEqual(made, shown);
  assert.deepEqual(shown.sort(), builtInScenes().map(({ name }) => name).sort());
});

test("one script makes every picture", () => {
  assert.deepEqual(Object.keys(PICTURES).map((name) => `docs/pictures/${name}`).sort(), [...files].sort());
});

test("the pictures stay small", () => {
  const bytes = (file) => statSync(inProject(file)).size;
  assert.deepEqual(files.filter((file) => bytes(file) > (file.endsWith(".webp") ? 1e6 : 1e5)), []);
  assert.ok(files.reduce((sum, file) => sum + bytes(file), 0) < 2.5e6);
});
