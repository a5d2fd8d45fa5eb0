// The published models in the page.
import assert from "node:assert/strict";

import { runText } from "../platforms/programs.js";
import { chooseScene, describeStillPage, inked, setting, slider } from "./visitor.js";

// The flock of vicsek has wide gaps, so it is watched for a whole lap of its world.
const STEPS_BETWEEN_LOOKS = { vicsek: 20, swarm: 5, mill: 5, school: 5 };

const slidersShown = (page) => page.locator("#sliders .row:visible > label").allInnerTexts();

describeStillPage("the published models", (test) => {
  for (const [scene, steps] of Object.entries(STEPS_BETWEEN_LOOKS)) {
    test(`the pointer scares the birds of ${scene}`, async (page, context) => {
      const birdsInTheRing = async (settings) => {
        await page.hook("loadScene", scene);
        await page.hook("stepFrames", 300);
        await page.mouse.move(600, 300);
        await page.mouse.move(640, 360);
        await page.hook("stepFrames", 1);
        await page.hook("setParams", settings);
        let sum = 0;
        for (let look = 0; look < 20; look++) {
          await page.hook("stepFrames", steps);
          const [x, y, z = 0] = await setting(page, "fields.pointer.position");
          const radius = await setting(page, "fields.pointer.radius");
          const birds = await page.hook("positions");
          sum += birds.filter((at) => Math.hypot(at.x - x, at.y - y, (at.z ?? 0) - z) < radius).length;
        }
        return sum;
      };
      const usual = await birdsInTheRing({ "fields.pointer.strength": 0 });
      const stay = await birdsInTheRing({});
      assert.equal(runText(await page.hook("take")).hash, await page.hook("hash"));
      context.diagnostic(`${stay} of ${usual} stay`);
      assert.ok(stay < usual / 2);
    });
  }

  test("the sliders are the model's own", async (page) => {
    assert.ok(!(await slidersShown(page)).includes("Noise"));
    await chooseScene(page, "mill");
    assert.deepEqual((await slidersShown(page)).slice(0, 5), [
      "Orientation width", "Attraction width", "Turn rate", "Noise", "Speed",
    ]);
    await chooseScene(page, "vicsek");
    assert.deepEqual((await slidersShown(page)).slice(0, 3), ["Noise", "Visual range", "Speed"]);
    await page.hook("stepFrames", 600);
    assert.ok((await page.hook("orderParameter")) > 0.8);
    await slider(page, "Noise").press("End");
    await page.hook("stepFrames", 5);
    assert.ok((await page.hook("orderParameter")) < 0.2);
  });

  test("a school that climbs stays as large in the picture", async (page) => {
    const inkAtHeight = async (height) => {
      await page.hook("loadScene", `model = "couzin"\n[flock]\nstart_position = [25, 25, ${height}]`);
      await page.hook("stepFrames", 1);
      return inked(page, "birds");
    };
    const ratio = (await inkAtHeight(2000)) / (await inkAtHeight(25));
    assert.ok(Math.abs(ratio - 1) < 0.05, String(ratio));
  });
});
