// The birds are always in sight, by the pixels that are painted where no control hides them.
import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { describe } from "node:test";
import { deflateSync } from "node:zlib";

import { builtInScenes } from "../platforms/programs.js";
import { button, chooseScene, chooseTool, describeStillPage, inked, PHONE, setting } from "../web/visitor.js";

/**
 * Obstacles, dust and trails are painted too, so it looks for what changes with the birds' size.
 * With `fliesOn`, a flock first takes as many steps as one of its size takes in a moment. All is one
 * call, since the browser would paint a picture between two.
 */
function showsBirdsInTheFree({ sizes, fliesOn }) {
  const birds = Number(document.getElementById("count").textContent.replaceAll(",", ""));
  if (fliesOn) window.__boids.stepFrames(Math.min(Math.floor(60_000 / birds), 120));
  const panel = document.getElementById("panel").getBoundingClientRect();
  const isSheet = panel.width > 0.8 * innerWidth;
  const width = isSheet || panel.width === 0 ? innerWidth : Math.floor(panel.left);
  const height = isSheet ? Math.floor(panel.top) : innerHeight;
  const pixelsAt = (share) => {
    window.__boids.setParams(Object.fromEntries(Object.entries(sizes).map(([key, size]) => [key, share * size])));
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    for (const canvas of document.querySelectorAll("#specks:not([hidden]), #birds")) context.drawImage(canvas, 0, 0);
    return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  };
  const [smaller, usual] = [pixelsAt(0.5), pixelsAt(1)];
  return usual.some((pixel, at) => pixel !== smaller[at]);
}

/** By key. A species may have a size of its own. */
async function sizesOfBirds(page) {
  const own = (await page.hook("take")).matchAll(/^\[(flock|species\.\w+)\]$(?:\n[^[\n].*|\n)*?\nsize = (\S+)/gm);
  const sizes = Object.fromEntries([...own].map(([, table, size]) => [`${table}.size`, Number(size)]));
  return { ...sizes, "view.bird_size": await setting(page, "view.bird_size") };
}

const undoTitle = () => document.getElementById("undo").title;

const SCREENS = { "a phone": PHONE, "an upright tablet": { viewport: { width: 768, height: 1024 } } };

async function expectBirdsInEveryScene(page) {
  const fold = () => page.locator("#fold").dispatchEvent("click");
  if (await page.locator("#panel").isHidden()) await fold();
  for (const { name } of builtInScenes()) {
    await chooseScene(page, name);
    const sizes = await sizesOfBirds(page);
    const expectBirds = async (when) =>
      assert.ok(await page.evaluate(showsBirdsInTheFree, { sizes, fliesOn: true }), `${name}, ${when}`);
    await expectBirds("as it opens");
    for (const slider of await page.locator("#sliders [type=range]:visible").all()) {
      const label = await slider.evaluate((range) => range.labels[0].textContent);
      for (const end of ["End", "Home"]) {
        await slider.press(end);
        await expectBirds(`${label} at its ${end}`);
        if ((await page.evaluate(undoTitle)).includes(label)) await page.keyboard.press("Control+z");
      }
      await expectBirds(`${label} back`);
    }
    await fold();
    await expectBirds("with the panel shut");
    await fold();
  }
}

// A browser keeps one core busy, so each screen has its own.
describe("birds in sight, in every scene", { concurrency: availableParallelism() }, () => {
  for (const [screen, options] of Object.entries(SCREENS)) {
    describeStillPage(`on ${screen}`, (test) => {
      test("with each slider at its ends and back", expectBirdsInEveryScene, options);
    });
  }
});

describeStillPage("birds in sight", (test) => {
  test("a flat world draws back from the panel only while that hides its birds", async (page) => {
    const huddleAt = (x) => page.hook("setBirds", [0, 1, 2].map((at) => ({ x: x + 20 * at, y: 400, vx: 0, vy: 60 })));
    await huddleAt(300);
    assert.ok((await inked(page, "birds", [290, 390, 20, 20])) > 0);
    await huddleAt(1150);
    assert.ok(await page.evaluate(showsBirdsInTheFree, { sizes: { "view.bird_size": 12 } }));
    await button(page, "Panel").click();
    assert.ok((await inked(page, "birds", [1140, 390, 20, 20])) > 0);
  }, { fragment: "#scene=classic" });

  test("the sky goes on around a world that has drawn back, and a bird fades as it leaves", async (page) => {
    const opacities = (x, y) =>
      page.evaluate((corner) => {
        const { data } = document.getElementById("birds").getContext("2d").getImageData(...corner, 1280 - corner[0], 30);
        return Math.max(...data.filter((_, at) => at % 4 === 3));
      }, [x, y]);
    // It is under the panel, and has just gone over the top edge and come in at the bottom.
    await page.hook("setBirds", [{ x: 1150, y: 670, vx: 0, vy: -60 }]);
    assert.equal(await opacities(0, 0), 0, "nothing shades the margin");
    const leaving = await opacities(0, 30);
    assert.ok(leaving > 50 && leaving < 220, String(leaving));
  }, { fragment: "#scene=classic" });

  test("a predator stands out among the ravens at dusk", async (page) => {
    await chooseTool(page, "Predator");
    await page.mouse.click(300, 300);
    await page.hook("stepFrames", 1);
    const red = await page.evaluate(() => {
      const { data } = document.getElementById("birds").getContext("2d").getImageData(270, 270, 60, 60);
      return data.filter((value, at) => at % 4 === 0 && value > 180 && data[at + 1] < 80 && data[at + 3] > 200).length;
    });
    assert.ok(red > 30, String(red));
  });

  test("an embedded link fills a wide frame", async (page) => {
    for (const left of [0, 900]) {
      const ink = await inked(page, "birds", [left, 0, 300, 300]);
      assert.ok(ink > 0 && ink < 10_000, String(ink));
    }
  }, {
    fragment: `#embed&v1=${deflateSync("flock.count = 400").toString("base64url")}`,
    viewport: { width: 1200, height: 300 },
  });
});
