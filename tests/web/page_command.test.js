import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { after } from "node:test";

import { inProject, run } from "../platforms/programs.js";
import { describePage } from "./fixture.js";

const FILE = "build/written_page.html";
const scene = ["obstacles", "--seed", "7", "--set", "flock.count=77", "--set", "view.fit=fixed"];

execFileSync(inProject("build/bin/volery"), ["page", ...scene, "-o", inProject(FILE)]);
after(() => rmSync(inProject(FILE)));

describePage("the page that volery page writes", FILE, (test) => {
  test("flies to the command line's hash", async (page) => {
    await page.hook("stepFrames", 100);
    const steps = await page.hook("step");
    assert.equal(await page.hook("hash"), run(...scene, "--steps", steps).hash);
  });
});
