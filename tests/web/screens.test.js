// The page in time and space: display rates, window sizes, phones and frames.
import assert from "node:assert/strict";
import { statSync } from "node:fs";

import { inProject, run, runText } from "../platforms/programs.js";
import {
  button, describeStillPage, dropFile, inked, MOVING, openTab, PAGE, PHONE, resize, setting, slider, text, type,
} from "./visitor.js";

/** Frames come only when a test calls showFrame(), and time passes only by that and `costMs`. */
function ownClock() {
  let nowMs = 0;
  let waiting = [];
  window.costMs = 0;
  performance.now = () => (nowMs += window.costMs);
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.showFrame = (afterMs) => {
    nowMs += afterMs;
    const due = waiting;
    waiting = [];
    for (const callback of due) callback(nowMs);
  };
}

/** Names each control that a finger cannot hit all over a square of 44 pixels around its middle. */
function smallTargets() {
  const controls = [...document.querySelectorAll("button, input, select, summary")];
  return controls.filter((control) => control.checkVisibility() && !control.closest("[inert]")).flatMap((control) => {
    const target = control.type === "checkbox" ? control.labels[0] : control;
    target.scrollIntoView({ block: "center" });
    const { x, y, width, height } = target.getBoundingClientRect();
    const hits = [[-21, 0], [21, 0], [0, -21], [0, 21]].every(([right, down]) =>
      target.contains(document.elementFromPoint(x + width / 2 + right, y + height / 2 + down)));
    return hits && Math.min(width, height) >= 43.9 ? [] : [`${control.outerHTML.slice(0, 90)} ${width} by ${height}`];
  });
}

const DRIVEN = { beforeLoad: ownClock, viewport: { width: 320, height: 200 } };

describeStillPage("screens", (test) => {
  test("the page has at most 800 KB", () => {
    assert.ok(statSync(inProject(PAGE)).size <= 800_000);
  });

  test("each model plays at its own pace, which the playback speed sets", async (page) => {
    const paces = [["vicsek", {}, 60], ["mill", {}, 30], ["mill", { "view.playback_speed": 1 }, 10]];
    for (const [scene, settings, stepsPerSecond] of paces) {
      await page.hook("loadScene", scene);
      await page.hook("setParams", settings);
      const steps = await page.evaluate(() => {
        window.showFrame(0);
        window.__boids.resume();
        for (let frame = 0; frame < 50; frame++) window.showFrame(20);
        return window.__boids.step;
      });
      assert.ok(Math.abs(steps - stepsPerSecond) <= 1, `${scene}: ${steps}`);
    }
  }, DRIVEN);

  test("every display rate gives one speed by the clock, and one flight", async (page) => {
    const { hash } = run("classic", "--steps", 600);
    for (const gapsMs of [[1000 / 30], [1000 / 60], [1000 / 144], [3, 41, 9, 17, 78, 22]]) {
      const flown = await page.evaluate((gaps) => {
        const hook = window.__boids;
        hook.loadScene("classic");
        window.showFrame(0);
        hook.resume();
        let [ms, frames] = [0, 0];
        for (; ms < 9800; ms += gaps[frames++ % gaps.length]) window.showFrame(gaps[frames % gaps.length]);
        const step = hook.step;
        hook.stepFrames(600 - step);
        return { ms, step, hash: hook.hash() };
      }, gapsMs);
      assert.ok(Math.abs(flown.step - flown.ms * 0.06) <= 1.001, JSON.stringify(flown));
      assert.equal(flown.hash, hash);
    }
  }, DRIVEN);

  test("frames between steps differ, and a late or slow one only slows the flight", async (page) => {
    const seen = await page.evaluate(() => {
      const hook = window.__boids;
      const stepsIn = (ms) => -hook.step + (window.showFrame(ms), hook.step);
      const picture = () => [...document.querySelectorAll("canvas")].map((at) => at.toDataURL()).join();
      window.showFrame(0);
      hook.resume();
      window.showFrame(2);
      const early = picture();
      const between = [stepsIn(8), picture() !== early];
      const afterAMinute = stepsIn(60_000);
      window.costMs = 30;
      const slow = [stepsIn(100), stepsIn(100)];
      window.costMs = 0;
      window.showFrame(0);
      return { between, afterAMinute, slow, recovered: stepsIn(16) };
    });
    assert.deepEqual(seen, { between: [0, true], afterAMinute: 6, slow: [1, 1], recovered: 1 });
  }, DRIVEN);

  test("pausing and resuming in every frame keeps the clock", async (page) => {
    const steps = await page.evaluate(() => {
      window.showFrame(0);
      for (let frame = 0; frame < 300; frame++) {
        window.__boids.pause();
        window.__boids.resume();
        window.showFrame(10);
      }
      return window.__boids.step;
    });
    assert.ok(Math.abs(steps - 180) <= 1, String(steps));
  }, DRIVEN);

  test("a long step takes many frames, gives way to a change, and flies the same", async (page) => {
    const seen = await page.evaluate(() => {
      const hook = window.__boids;
      const framesOfAStep = () => {
        let frames = 0;
        for (const from = hook.step; hook.step === from; frames++) window.showFrame(17);
        return frames;
      };
      hook.loadScene("crowd");
      window.showFrame(0);
      window.costMs = 10;
      hook.resume();
      const frames = framesOfAStep();
      window.showFrame(40);
      hook.setParams({ "flock.count": 9000, "flock.cohesion": 2 });
      hook.resume();
      framesOfAStep();
      return { frames, step: hook.step, hash: hook.hash(), take: hook.take() };
    });
    assert.ok(seen.frames > 5, String(seen.frames));
    assert.deepEqual([seen.step, seen.hash], [2, runText(seen.take).hash]);
  }, DRIVEN);

  test("a costly step is shared among the frames before it is due, and flies the same", async (page) => {
    const seen = await page.evaluate(() => {
      const hook = window.__boids;
      hook.loadScene("starlings");
      window.showFrame(0);
      // The clock is read after each part of a step, of which there are about thirty.
      window.costMs = 0.7;
      hook.resume();
      const start = performance.now();
      const work = [];
      for (let now = start; hook.step < 6; work.push(performance.now() - now)) {
        const wait = Math.max(start + (work.length + 1) * 16.7 - performance.now(), 0);
        now = performance.now() + wait;
        window.showFrame(wait);
      }
      return { work, hash: hook.hash() };
    });
    const [first, ...later] = seen.work;
    assert.ok(Math.max(...later) < 0.7 * first, String(seen.work));
    assert.ok(Math.abs(seen.work.length - (5 * 62.5) / 16.7) <= 2, String(seen.work));
    assert.equal(seen.hash, run("starlings", "--steps", 6).hash);
  }, DRIVEN);

  test("above 100,000 birds a change, a step and a picture each get a frame of their own", async (page) => {
    const frames = await page.evaluate(() => {
      const hook = window.__boids;
      const workOf = (job) => {
        const [step, drawn] = [hook.step, hook.framesDrawn];
        job();
        return `${hook.step - step} steps, ${hook.framesDrawn - drawn} pictures`;
      };
      const [frame, click] = [() => window.showFrame(17), (id) => () => document.getElementById(id).click()];
      hook.loadScene("crowd");
      hook.setParams({ "flock.count": 100_001 });
      return [click("reset"), frame, click("step"), frame, frame, frame, frame].map(workOf);
    });
    const [none, step, picture] = ["0 steps, 0 pictures", "1 steps, 0 pictures", "0 steps, 1 pictures"];
    assert.deepEqual(frames, [none, picture, none, picture, step, picture, none]);
    assert.equal(await text(page, "#count"), "100,001");
  }, { beforeLoad: ownClock });

  for (const [width, height] of [[320, 568], [568, 320], [768, 1024]]) {
    test(`at ${width} by ${height} every control is large enough for a finger`, async (page) => {
      const expectLarge = async () => assert.deepEqual(await page.evaluate(smallTargets), []);
      await page.hook("setParams", { "view.azimuth": 10 });
      await expectLarge();
      if (await page.locator("#panel").isHidden()) await button(page, "Panel").tap();
      await page.getByRole("button", { name: "Scene:" }).tap();
      await page.getByText("All settings").tap();
      for (const table of ["flock", "view", "obstacles.tower"]) {
        await page.getByLabel("Table").selectOption(table);
        await expectLarge();
      }
      await openTab(page, "Keep");
      await expectLarge();
      await openTab(page, "Rule");
      await type(page.getByLabel("New param"), "unused");
      await page.locator("#rule-text").fill("force = heading * pull");
      await expectLarge();
      await openTab(page, "Learn");
      await button(page, "Black hole").tap();
      await expectLarge();
      await page.hook("stepFrames", 5);
      await dropFile(page, "take.toml", await page.hook("take"));
      await slider(page, "Timeline").waitFor();
      await expectLarge();
    }, { ...PHONE, viewport: { width, height }, fragment: "#scene=obstacles" });
  }

  for (const [width, height] of [[320, 568], [568, 320]]) {
    test(`at ${width} by ${height} the tools are named and large, and sliders come first`, async (page) => {
      const controls = await page.locator("#bar :is(button, input):visible").all();
      assert.equal(controls.length, 12);
      for (const control of controls) {
        const box = await control.boundingBox();
        assert.ok(box.x >= 0 && box.x + box.width <= width && Math.min(box.width, box.height) >= 44);
      }
      assert.equal(await page.locator("#tools b:visible").count(), 6);
      await page.hook("setParams", { "view.color_by": "heading" });
      await button(page, "Panel").tap();
      const [panel, badge, legend, second] = await Promise.all(
        ["#panel", "#paused", "#legend", "#sliders .row:visible >> nth=1"].map((part) => page.locator(part).boundingBox()),
      );
      assert.ok(second.y + second.height <= panel.y + panel.height);
      assert.ok(badge.x + badge.width <= panel.x || badge.y + badge.height <= panel.y);
      assert.ok(legend.x + legend.width <= badge.x);
      await page.hook("setParams", { "flock.count": 10_000 });
      const gaps = await page.locator("#readouts dl > div").evaluateAll((readouts) => {
        const boxes = readouts.map((readout) => {
          const words = [...readout.children].map((part) => {
            const range = new Range();
            range.selectNodeContents(part);
            return range.getBoundingClientRect();
          });
          return { left: words[0].left, right: Math.max(...words.map(({ right }) => right)) };
        });
        return boxes.slice(1).map(({ left }, before) => left - boxes[before].right);
      });
      assert.ok(Math.min(...gaps) >= 6, `the readouts run together: ${gaps}`);
    }, { ...PHONE, viewport: { width, height }, fragment: "#scene=school" });
  }

  test("a button enters and leaves the full screen", async (page) => {
    for (const pressed of [true, false]) {
      await button(page, "Full screen").click();
      await page.getByRole("button", { name: "Full screen", pressed }).waitFor();
      assert.equal(await page.evaluate(() => document.fullscreenElement !== null), pressed);
    }
  });

  test("the canvas is sharp, and follows resizes without losing a bird", async (page) => {
    const birds = (await page.hook("positions")).length;
    const [wide, high] = await setting(page, "world.size");
    for (const [width, height] of [[500, 700], [900, 300], [640, 360]]) {
      await resize(page, width, height);
      const canvas = page.locator("#birds");
      assert.deepEqual(await canvas.boundingBox(), { x: 0, y: 0, width, height });
      assert.equal(await canvas.getAttribute("height"), String(height * 2));
      const [x, y] = await setting(page, "world.size");
      assert.ok(Math.abs(x / y - width / height) < 1e-4 && Math.abs(x * y - wide * high) < 0.1);
      const inside = (await page.hook("positions")).filter((bird) => bird.x < x && bird.y < y);
      assert.equal(inside.length, birds);
      assert.ok((await inked(page, "birds")) + (await inked(page, "specks")) > birds);
    }
    assert.deepEqual(await setting(page, "world.size"), [wide, high]);

    await page.hook("loadScene", "classic");
    await resize(page, 700, 400);
    assert.deepEqual(await setting(page, "world.size"), [1200, 800]);
  }, { deviceScaleFactor: 2, viewport: { width: 640, height: 360 } });

  test("on a phone the panel starts folded, and open it leaves most of the sky", async (page) => {
    const panel = page.locator("#panel");
    assert.equal(await panel.isVisible(), false);
    await button(page, "Panel").tap();
    assert.ok((await panel.boundingBox()).y >= 0.59 * 844);
    await slider(page, "Cohesion").tap();
    assert.equal(await setting(page, "flock.cohesion"), 1.5);
    await button(page, "Set the count to 20").tap();
    assert.equal(await text(page, "#count"), "20");
    for (const control of await page.locator("#bar :is(button, input):visible").all()) {
      const { x, width, height } = await control.boundingBox();
      assert.ok(x >= 0 && x + width <= 390 && Math.min(width, height) >= 44);
    }
    await button(page, "Panel").tap();
    assert.equal(await panel.isVisible(), false);
  }, PHONE);

  test("embedded, it has no controls, lets scrolling and keys by, and rests off screen", async (page) => {
    await page.hook("pause");
    await page.evaluate(() => {
      document.head.replaceChildren();
      document.body.style.height = "5000px";
      const frame = Object.assign(document.createElement("iframe"), { width: 600, height: 400 });
      frame.src = `${location.href}#embed&scene=classic`;
      document.body.replaceChildren(frame);
    });
    const frame = await (await page.waitForSelector("iframe")).contentFrame();
    await frame.waitForFunction(() => window.__boids?.step > 3);
    assert.equal(await frame.locator("button:visible, input:visible").count(), 0);

    await page.mouse.click(300, 200);
    await frame.waitForFunction(() => window.__boids.take().includes("gust"));
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => scrollY === 100);
    await page.keyboard.press("PageDown");
    await page.waitForFunction(() => scrollY > 600);

    const step = () => frame.evaluate(() => window.__boids.step);
    await frame.evaluate(() => new Promise((resolve) => {
      new IntersectionObserver(([entry]) => entry.isIntersecting || resolve()).observe(document.getElementById("stage"));
    }));
    const resting = await step();
    await page.animationFrames(10);
    assert.equal(await step(), resting);
    await page.evaluate(() => scrollTo(0, 0));
    await frame.waitForFunction((held) => window.__boids.step > held, resting);
  }, MOVING);
});
