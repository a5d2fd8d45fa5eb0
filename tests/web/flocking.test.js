// The rules do what their names say, as seen through the hook.
import assert from "node:assert/strict";

import { run } from "../platforms/programs.js";
import { describeStillPage, MOVING } from "./visitor.js";

/** Over seeds 1 to 20, at step 600. */
const median = (page, scene, settings, measure) =>
  page.evaluate(
    (asked) => {
      const hook = window.__boids;
      hook.loadScene(asked.scene);
      hook.setParams(asked.settings);
      const values = Array.from({ length: 20 }, (_, index) => {
        hook.reseed(index + 1);
        hook.stepFrames(600);
        return hook[asked.measure]();
      }).sort((a, b) => a - b);
      return (values[9] + values[10]) / 2;
    },
    { scene, settings, measure },
  );

describeStillPage("flocking", (test) => {
  test("classic: alignment orders, cohesion gathers and separation parts", async (page) => {
    const aligned = { "flock.alignment": 3, "flock.view_radius": 120 };
    assert.ok((await median(page, "classic", aligned, "orderParameter")) > 0.75);
    const radius = (cohesion) =>
      median(page, "classic", { "flock.cohesion": cohesion, "flock.view_radius": 400 }, "centroidRadius");
    assert.ok((await radius(3)) < (await radius(0)) / 2);

    await page.hook("loadScene", "classic");
    await page.hook("setParams", { "flock.alignment": 0, "flock.cohesion": 0 });
    await page.hook("setBirds", [
      { x: 550, y: 400, vx: 160, vy: 0 },
      { x: 650, y: 400, vx: -160, vy: 0 },
    ]);
    await page.hook("stepFrames", 90);
    const [first, second] = await page.hook("positions");
    assert.ok(first.x > second.x && Math.abs(first.y - second.y) > 10);
  });

  test("ravens: alignment orders and cohesion gathers", async (page) => {
    const order = (weight) => median(page, "ravens", { "flock.alignment": weight }, "orderParameter");
    const spacing = (weight) => median(page, "ravens", { "flock.cohesion": weight }, "averageSpacing");
    const found = [await order(3), await order(0), (await spacing(3)) / (await spacing(0))];
    assert.ok(found[0] > 0.75 && found[1] < 0.4 && found[2] < 0.5, found.join(", "));
  });

  test("reseed, set and step end on one hash, whatever passes between them", async (page) => {
    const { hash } = run("ravens", "--seed", 5, "--set", "flock.cohesion=2", "--steps", 50);
    for (const frames of [0, 3, 12]) {
      await page.hook("loadScene", "ravens");
      await page.hook("resume");
      await page.mouse.move(400 + frames, 300);
      for (const call of [["reseed", 5], ["setParams", { "flock.cohesion": 2 }], ["stepFrames", 50]]) {
        await page.animationFrames(frames);
        await page.hook(...call);
      }
      await page.animationFrames(frames);
      assert.equal(await page.hook("hash"), hash);
    }
  }, MOVING);
});
