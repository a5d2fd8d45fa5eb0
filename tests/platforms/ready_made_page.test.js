// index.html at the root may lack the newest scenes, but never flies one to other bits.
import assert from "node:assert/strict";

import { describePage } from "../web/fixture.js";
import { builtInScenes, run } from "./programs.js";

const BIRD_STEPS = 2_000_000;

describePage("the ready-made page", "index.html", (test) => {
  for (const { name, birds } of builtInScenes()) {
    test(`gives the engine's hash for ${name}`, async (page, context) => {
      try {
        await page.hook("loadScene", name);
      } catch (error) {
        if (name === "classic" || !/built-in scene/.test(error.message)) throw error;
        context.skip("it does not hold this scene yet");
        return;
      }
      const steps = Math.min(1000, Math.ceil(BIRD_STEPS / birds));
      await page.hook("stepFrames", steps);
      const { hash } = run(name, "--steps", steps);
      assert.equal(await page.hook("hash"), hash, "index.html is stale: run scripts/refresh-page");
    });
  }
});
