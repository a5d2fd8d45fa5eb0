// The reference says what the source says.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { inProject } from "../platforms/programs.js";

test("its generated parts are fresh", () => {
  const { status, stderr } = spawnSync("/usr/bin/python3", [inProject("scripts/reference/refresh.py"), "--check"]);
  assert.equal(status, 0, String(stderr));
});

test("it lists the element's attributes", async () => {
  const { VoleryFlock } = await import(pathToFileURL(inProject("build/npm/element.js")));
  const page = readFileSync(inProject("docs/reference/javascript.md"), "utf8");
  const listed = page.match(/\| attribute .*?\n\n/s)[0].match(/(?<=^\| `)\w+/gm);
  assert.deepEqual(listed.sort(), [...VoleryFlock.observedAttributes].sort());
});
