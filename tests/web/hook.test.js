import assert from "node:assert/strict";

import { run, runText } from "../platforms/programs.js";
import { describePage } from "./fixture.js";

const PAIR = [
  { x: 100, y: 200, vx: 90, vy: 0 },
  { x: 130, y: 240, vx: 0, vy: 90 },
];
const SPACE = "[world]\nsize = [300, 200, 100]\n[flock]\ncount = 9";

describePage("window.__boids", "build/index.html", (test) => {
  test("is ready, and the flock flies and is drawn by itself", async (page) => {
    assert.equal(await page.hook("ready"), true);
    assert.equal(await page.hook("paused"), false);
    await page.waitForFunction(() => window.__boids.step > 5 && window.__boids.framesDrawn > 5);
    await page.hook("pause");
    const picture = () => page.evaluate(() => document.querySelector("canvas").toDataURL());
    const before = await picture();
    await page.hook("stepFrames", 10);
    assert.notEqual(await picture(), before);
  });

  test("pause() holds the flight until resume()", async (page) => {
    await page.hook("pause");
    const step = await page.hook("step");
    await page.animationFrames(5);
    assert.equal(await page.hook("step"), step);
    await page.hook("resume");
    assert.equal(await page.hook("paused"), false);
    await page.waitForFunction((held) => window.__boids.step > held, step);
  });

  test("every call that changes the birds pauses", async (page) => {
    const calls = {
      stepFrames: 1,
      reseed: 2,
      loadScene: "classic",
      setParams: { "flock.count": 20 },
      setBirds: PAIR,
    };
    for (const [member, value] of Object.entries(calls)) {
      await page.hook("resume");
      await page.hook(member, value);
      assert.equal(await page.hook("paused"), true, member);
    }
  });

  test("stepFrames(n) takes n steps and draws once", async (page) => {
    await page.hook("loadScene", "classic");
    const drawn = await page.hook("framesDrawn");
    await page.hook("stepFrames", 37);
    assert.equal(await page.hook("step"), 37);
    assert.equal(await page.hook("framesDrawn"), drawn + 1);
  });

  test("the hash and measures are the command line's", async (page) => {
    await page.hook("loadScene", "classic");
    await page.hook("stepFrames", 120);
    const summary = run("classic", "--steps", 120);
    assert.match(summary.hash, /^[0-9a-f]{16}$/);
    assert.equal(await page.hook("hash"), summary.hash);
    assert.equal(await page.hook("orderParameter"), summary.polarization);
    assert.equal(await page.hook("averageSpacing"), summary.spacing);
    assert.equal(await page.hook("centroidRadius"), summary.radius);
  });

  test("setBirds() replaces the birds", async (page) => {
    await page.hook("loadScene", "classic");
    await page.hook("setBirds", PAIR);
    assert.deepEqual(
      await page.hook("positions"),
      PAIR.map(({ x, y }) => ({ x, y })),
    );
    assert.deepEqual(
      await page.hook("velocities"),
      PAIR.map(({ vx, vy }) => ({ x: vx, y: vy })),
    );
    assert.equal(await page.hook("averageSpacing"), 50);

    await page.hook("setBirds", []);
    assert.deepEqual(await page.hook("positions"), []);
    assert.equal(await page.hook("orderParameter"), null);
  });

  test("a 3D scene, given as text, has z", async (page) => {
    await page.hook("loadScene", SPACE);
    await page.hook("stepFrames", 20);
    assert.equal(await page.hook("hash"), runText(SPACE, "--steps", 20).hash);
    await page.hook("setBirds", [{ x: 1, y: 2, z: 3, vx: 70, vy: 80, vz: 90 }]);
    assert.deepEqual(await page.hook("positions"), [{ x: 1, y: 2, z: 3 }]);
    assert.deepEqual(await page.hook("velocities"), [{ x: 70, y: 80, z: 90 }]);
  });

  test("reseed() starts afresh with the present settings", async (page) => {
    await page.hook("loadScene", "classic");
    await page.hook("stepFrames", 10);
    await page.hook("setParams", { "flock.cohesion": 3, "world.size": [900, 700] });
    await page.hook("reseed", 2 ** 53 - 1);
    assert.equal(await page.hook("step"), 0);
    await page.hook("stepFrames", 50);
    const sets = ["--set", "flock.cohesion=3", "--set", "world.size=[900,700]"];
    const { hash } = run("classic", "--seed", 2 ** 53 - 1, "--steps", 50, ...sets);
    assert.equal(await page.hook("hash"), hash);
  });

  test("reseed() starts the timeline again", async (page) => {
    const scene = '[[events]]\nstep = 5\nset = { "flock.alignment" = 0 }';
    await page.hook("loadScene", scene);
    await page.hook("reseed", 8);
    await page.hook("stepFrames", 30);
    assert.equal(await page.hook("hash"), runText(scene, "--seed", 8, "--steps", 30).hash);
  });

  test("take() replays to the same hash, here and on the command line", async (page) => {
    await page.hook("loadScene", "classic");
    await page.hook("stepFrames", 15);
    await page.hook("setBirds", PAIR);
    await page.hook("setParams", { "flock.count": 40, "flock.alignment": 2.7 });
    await page.hook("stepFrames", 25);
    await page.hook("setParams", { "flock.count": 30 });
    const [take, hash] = [await page.hook("take"), await page.hook("hash")];
    assert.equal(runText(take).hash, hash);
    await page.hook("loadScene", take);
    await page.hook("stepFrames", 40);
    assert.equal(await page.hook("hash"), hash);
  });

  test("a bad call throws, names the cause and changes nothing", async (page) => {
    await page.hook("loadScene", "classic");
    const take = await page.hook("take");
    const refusals = [
      ["setParams", { "flock.alignment": 2, "flock.cohesoin": 3 }, /flock\.cohesion/],
      ["setParams", { "flock.cohesion": NaN }, /flock\.cohesion/],
      ["setParams", { "flock.cohesion": 1e20 }, /flock\.cohesion/],
      ["setParams", { "flock.cohesion": null }, /flock\.cohesion: found null/],
      ["setParams", { "world.edges": '" }\nremove = ["x"]' }, /world\.edges/],
      ["setParams", { "flock.count": 500_001 }, /500,?000/],
      ["setParams", "flock.count", /usage: setParams/],
      ["setBirds", [{ x: NaN, y: 1 }], /nan|finite/i],
      ["setBirds", [PAIR[0], { x: 1, y: 1 }], /bird 1 needs a number for vx/],
      ["setBirds", [{ x: 1, y: 1, z: 1 }], /the world is 2D/],
      ["loadScene", "clasic", /built-in scene.*classic/s],
      ["loadScene", "[flock\n", /scene:1/],
      ["loadScene", "seed = 1\0", /zero byte/],
      ["loadScene", "flock.count = 500001", /500,?000/],
      ["reseed", -1, /seed/],
      ["reseed", 0.5, /seed/],
      ["reseed", null, /usage: reseed/],
      ["stepFrames", -1, /whole number/],
      ["stepFrames", 1.5, /whole number/],
    ];
    for (const [member, value, message] of refusals) {
      await assert.rejects(page.hook(member, value), message);
      assert.equal(await page.hook("take"), take, `${member}(${JSON.stringify(value)})`);
    }
  });

  test("half a million birds fit", async (page) => {
    const count = await page.evaluate(() => {
      const hook = window.__boids;
      hook.loadScene("world.size = [70000, 46000]\nflock.count = 500000");
      hook.stepFrames(1);
      return hook.positions().length;
    });
    assert.equal(count, 500_000);
  });
});
