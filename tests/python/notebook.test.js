// A world as a notebook shows it: its _repr_html_() inside another page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { after } from "node:test";

import { inProject } from "../platforms/programs.js";
import { describePage } from "../web/fixture.js";

const FILE = "build/notebook.html";
const NAME = `"'></iframe></script><b id=mark>&amp;é`;
const CELL = `
import json, sys, volery
world = volery.World("classic", {"species": {sys.argv[1]: {"count": 2}}, "view.color_by": "species"})
world.step(100)
world.remove_birds([3])
cell = {"output": world._repr_html_(), "now": world.hash()}
world.step(50)
print(json.dumps(cell | {"later": world.hash()}))`;

const { output, now, later } = JSON.parse(
  execFileSync("/usr/bin/python3", ["-c", CELL, NAME], {
    env: { ...process.env, PYTHONPATH: inProject("build/python") },
    maxBuffer: 1 << 24,
  }),
);
// The fixture waits for the outer page's hook.
const notebook = `<!doctype html><meta charset="utf-8"><script>__boids = { ready: true }</script>`;
writeFileSync(inProject(FILE), `${notebook}${output}<p>The next cell</p>`);
after(() => rmSync(inProject(FILE)));

async function frameOf(page) {
  const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
  await frame.waitForFunction(() => window.__boids?.ready, null, { polling: 20 });
  return frame;
}

describePage("a world in a notebook", FILE, (test) => {
  const still = { reducedMotion: "reduce" };

  test("opens on the world's birds, and flies on with it", async (page) => {
    const frame = await frameOf(page);
    assert.equal(await frame.evaluate(() => window.__boids.hash()), now);
    await frame.evaluate(() => window.__boids.stepFrames(50));
    assert.equal(await frame.evaluate(() => window.__boids.hash()), later);
  }, still);

  test("is live, and shows a species' name as text", async (page) => {
    const frame = await frameOf(page);
    await frame.waitForFunction(() => window.__boids.step > 5);
    assert.ok((await frame.locator("body").textContent()).includes(NAME));
    assert.equal(await frame.locator("#mark").count(), 0);
    assert.equal(await page.locator("body > *").count(), 2);
  });
});
