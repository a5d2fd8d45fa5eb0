// What is timed in Chromium. Each run has a browser of its own, so that none disturbs another.
import { pathToFileURL } from "node:url";

import { launchBrowser } from "../tests/web/fixture.js";
import { birdsOf, costOf, inProject, sceneFor, STEPS } from "./programs.js";

/** @typedef {import("./programs.js").Report} Report */
/** @typedef {import("./programs.js").Run} Run */
/** @typedef {import("playwright-core").Page} Page */

const WARM_UP_MS = 3000;
const WATCH_MS = 5000;
const ATTRACT_MS = 20_000;

/**
 * @param {string} file
 * @param {string} ending of the address
 * @param {(page: Page) => Promise<Report>} use
 * @returns {Run}
 */
const inChromium = (file, ending, use) => async () => {
  const browser = await launchBrowser(["chromium"]);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, offline: true });
    await page.goto(pathToFileURL(inProject(file)).href + ending);
    await page.waitForFunction("window.__boids?.ready ?? window.framesDrawn");
    return await use(page);
  } finally {
    await browser.close();
  }
};

/**
 * What passes in a few seconds.
 * @param {Page} page
 * @param {number} afterMs
 */
async function watch(page, afterMs) {
  await page.waitForTimeout(afterMs);
  const read = `new Promise(requestAnimationFrame).then((now) => [now,
    window.__boids?.framesDrawn ?? framesDrawn, window.__boids?.step ?? framesDrawn])`;
  const before = /** @type {number[]} */ (await page.evaluate(read));
  await page.waitForTimeout(WATCH_MS);
  const after = /** @type {number[]} */ (await page.evaluate(read));
  const [ms, frames, steps] = after.map((value, at) => value - before[at]);
  return { ms, frames, steps };
}

/**
 * Milliseconds for each frame or each step, whichever there are fewer of.
 * @param {Page} page
 * @param {number} afterMs
 * @returns {Promise<Report>}
 */
async function pace(page, afterMs) {
  const { ms, frames, steps } = await watch(page, afterMs);
  return { cost: ms / Math.min(frames, steps) };
}

/**
 * A built-in scene from its start, with so many birds.
 * @param {string} scene
 * @param {number} count
 * @param {(page: Page) => Promise<Report>} use
 */
const flying = (scene, count, use) =>
  inChromium("build/index.html", `#scene=${scene}`, async (page) => {
    await page.evaluate(`__boids.setParams({ "flock.count": ${count} }); __boids.reseed(1); __boids.resume()`);
    return use(page);
  });

export const textbook = inChromium("bench/baselines/textbook.html", "?count=1500", (page) =>
  pace(page, WARM_UP_MS),
);

/** @param {number} count */
export const crowd = (count) => flying("crowd", count, (page) => pace(page, WARM_UP_MS));

/**
 * The last seconds of the hold, when the birds are densest.
 * @param {number} count
 */
export const attractedCrowd = (count) =>
  flying("crowd", count, async (page) => {
    await page.getByRole("radio", { name: "Attract" }).click();
    await page.mouse.move(640, 360);
    await page.mouse.down();
    return pace(page, ATTRACT_MS - WATCH_MS);
  });

/**
 * Milliseconds for each frame, or infinity if the flight falls behind the clock.
 * @param {number} count
 */
export const starlingsInRealTime = (count) =>
  flying("starlings", count, async (page) => {
    const { ms, frames, steps } = await watch(page, WARM_UP_MS);
    const dt = Number(/^dt = (\S+)/m.exec(await page.evaluate("__boids.take()"))?.[1]);
    // A step is under way at either end of the count.
    return { cost: (steps + 2) * dt >= ms / 1000 ? ms / frames : Infinity };
  });

/**
 * The time includes drawing the last state.
 * @param {import("./programs.js").Flock} flock
 */
export const asWebAssembly = (flock) =>
  inChromium("build/index.html", "#embed", async (page) => {
    await page.evaluate(`window.birds = ${JSON.stringify(birdsOf(flock))}, 0`);
    const fly = `__boids.loadScene(${JSON.stringify(sceneFor(flock))});
      __boids.setBirds(birds);
      start = performance.now();
      __boids.stepFrames(${STEPS});
      (performance.now() - start) / 1000`;
    await page.evaluate(fly); // the browser optimizes what it has seen run
    await page.waitForTimeout(500);
    const step_seconds = Number(await page.evaluate(fly));
    const hash = String(await page.evaluate("__boids.hash()"));
    return costOf({ birds: flock.count, step_seconds, hash }, STEPS);
  });
