// One scene and one seed give one hash, whatever they run on.
import assert from "node:assert/strict";

import { describePage } from "../web/fixture.js";
import { builtInScenes, probe, probeOnArm64, run } from "./programs.js";

const STEPS = 1000;
const MOST_BIRDS = 300; // emulation is slow

const flights = builtInScenes().map(({ name, birds }) => ({
  name,
  overrides: birds > MOST_BIRDS ? [`flock.count=${MOST_BIRDS}`] : [],
}));
// Enough birds for the threads to share each step.
flights.push({ name: "classic", overrides: ["flock.count=1100", "world.size=[4500,3000]"] });

const nativeTargets = probe("simd").split("\n");
const armTargets = (await probeOnArm64("simd")).split("\n");

describePage("after 1,000 steps", "build/index.html", (test) => {
  test("the targets to compare are there", () => {
    assert.ok(flights.length > 1);
    assert.ok(nativeTargets.includes("scalar") && nativeTargets.length > 1, String(nativeTargets));
    assert.deepEqual(armTargets, ["neon", "scalar"]);
  });

  for (const { name, overrides } of flights) {
    test(`${[name, ...overrides].join(" ")} has one hash`, async (page) => {
      const sets = overrides.flatMap((override) => ["--set", override]);
      const natively = (...words) => run(name, "--steps", STEPS, ...sets, ...words);
      const hashes = {};
      for (const threads of [1, 2, 7]) {
        const summary = natively("--threads", threads);
        assert.equal(summary.threads, threads);
        hashes[`${threads} threads`] = summary.hash;
      }
      for (const simd of nativeTargets) {
        const summary = natively("--simd", simd);
        assert.equal(summary.simd, simd);
        hashes[simd] = summary.hash;
      }
      await Promise.all(
        armTargets.map(async (simd) => {
          hashes[`ARM64 ${simd}`] = await probeOnArm64("hash", simd, STEPS, name, ...overrides);
        }),
      );
      const scene = overrides.length > 0 ? probe("take", "auto", 0, name, ...overrides) : name;
      await page.hook("loadScene", scene);
      await page.hook("stepFrames", STEPS);
      hashes.Chromium = await page.hook("hash");

      assert.equal(new Set(Object.values(hashes)).size, 1, JSON.stringify(hashes, null, 2));
      assert.notEqual(hashes.Chromium, run(name, "--steps", 0, ...sets).hash);
    });
  }
});
