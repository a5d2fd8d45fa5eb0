// <volery-flock>, from the plain script in build/npm/.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { gzipSync } from "node:zlib";

import { hookCallsFor, flightsInPage } from "../platforms/pinned.js";
import { inProject, run } from "../platforms/programs.js";
import { launchBrowser, withPage } from "../web/fixture.js";
import { button, openTab, PAGE, SPACE } from "../web/visitor.js";
import { colorsOf, flying, inkOf, withSite } from "./site.js";

const STYLE = `
  body { margin: 0; height: 2000px; color: #00f; --brand: oklch(0.627955 0.257683 29.2339) }
  header { position: relative; height: 320px }
  header volery-flock { position: absolute; inset: 0 }
  h1 { position: absolute; left: 140px; top: 110px; width: 200px; height: 100px; margin: 0 }`;
const HEADLINE = [140, 110, 200, 100];
const PLAIN = 'scene="classic" color="#0a7" background="transparent"';

const inHeader = (attributes) => `<header><a href="#a">a</a><h1>Hello</h1><volery-flock ${attributes}></volery-flock><a href="#b">b</a></header>`;
const flock = (page) => page.locator("volery-flock");
const read = (page, member, ...values) =>
  flock(page).evaluate(({ world }, [name, given]) => (given.length > 0 || typeof world[name] === "function" ? world[name](...given) : world[name]), [member, values]);
const set = (page, attributes) =>
  flock(page).evaluate((element, all) => {
    for (const [name, value] of Object.entries(all)) {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }, attributes);
const commonest = (counts) => Object.entries(counts).sort((a, b) => b[1] - a[1])[0]?.[0];

async function fly(page, rounds, steps = 10) {
  for (let round = 0; round < rounds; round++) {
    await read(page, "step", steps);
    await page.animationFrames(2);
  }
}

/** Whether it asks for a frame or takes a step, once a change has had time to reach it. */
async function isActive(page) {
  await page.animationFrames(3);
  const state = async () => [await read(page, "stepsTaken"), await page.evaluate(() => window.framesAsked)];
  const before = await state();
  await page.animationFrames(4);
  return String(await state()) !== String(before);
}

function countFramesAsked() {
  const ask = window.requestAnimationFrame;
  window.framesAsked = 0;
  window.requestAnimationFrame = (callback) => {
    // The test's own wait is a promise's resolver, which is native.
    if (!String(callback).includes("[native code]")) window.framesAsked++;
    return ask(callback);
  };
}

describe("<volery-flock>", () => {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser?.close());

  const onSite = (html, use, options) => {
    const files = { "index.html": `<!doctype html><link rel="stylesheet" href="site.css"><script src="volery-flock.js"></script>${html}`, "site.css": STYLE };
    return withSite(browser, { folder: inProject("build/npm"), files, beforeLoad: countFramesAsked, ...options }, async (page) => {
      await flying(page);
      await use(page);
    });
  };

  it("its script has at most 450 KB gzipped, and does no harm on a server", async () => {
    assert.ok(gzipSync(readFileSync(inProject("build/npm/volery-flock.js"))).length <= 450_000);
    assert.equal(typeof (await import("../../build/npm/element.js")).VoleryFlock, "function");
    await import("../../build/npm/volery-flock.js");
  });

  it("follows its attributes and the site's colors, and asks for nothing", () =>
    onSite(inHeader(`${PLAIN} count="40" scale="2"`), async (page) => {
      assert.equal(await read(page, "birdCount"), 40);
      assert.equal(commonest(await colorsOf(page)), "0 170 119");
      assert.ok((await inkOf(page)) < 0.1 * 480 * 320, "the site shows through");
      await fly(page, 1);
      await set(page, { color: "var(--brand)", count: "60", paused: "", shape: "dot", speed: "0.5" });
      assert.equal(commonest(await colorsOf(page)), "255 0 0");
      assert.deepEqual([await read(page, "birdCount"), await read(page, "get", "view.playback_speed")], [60, 0.5]);
      assert.ok((await read(page, "stepsTaken")) >= 10, "the birds fly on");

      await set(page, { color: "currentColor", background: "white" });
      assert.equal(commonest(await colorsOf(page)), "255 255 255");
      assert.ok((await colorsOf(page))["0 0 255"] > 100);
      await page.evaluate(() => (document.body.style.color = "#f0f"));
      await page.waitForFunction(() => document.querySelector("volery-flock").world.get("flock.color").startsWith("#ff00ff"));
      assert.ok((await colorsOf(page))["255 0 255"] > 100);

      await set(page, { color: null, background: null, count: null, shape: null, speed: null });
      const keys = ["flock.color", "view.background", "flock.count", "view.shape", "view.playback_speed"];
      assert.deepEqual(await Promise.all(keys.map((key) => read(page, "get", key))), [undefined, undefined, 150, "triangle", 1]);

      await set(page, { scene: "obstacles", seed: "7", settings: '{"view.fit": "fixed", "flock.cohesion": 3}' });
      await read(page, "step", 30);
      assert.equal(await read(page, "hash"), run("obstacles", "--seed", 7, "--set", "flock.cohesion=3", "--steps", 30).hash);
      assert.deepEqual(page.requests.sort(), ["index.html", "site.css", "volery-flock.js"]);
    }));

  it("takes several of the site's colors, and stays in its box however that is positioned", () =>
    onSite(`<volery-flock paused scene="classic" count="900" background="transparent" color="var(--brand), rgb(0, 0, 255)"></volery-flock>`, async (page) => {
      assert.match(String(await read(page, "get", "view.palette")), /^#ff0000(ff)?,#0000ff(ff)?$/);
      const shown = Object.keys(await colorsOf(page)).map((color) => color.split(" ").map(Number));
      assert.ok(shown.some(([red]) => red > 240) && shown.some(([, , blue]) => blue > 240) && shown.every(([, green]) => green < 9));
      await page.evaluate(() => document.body.style.setProperty("--brand", "#0f0"));
      await page.waitForFunction(() => document.querySelector("volery-flock").world.get("view.palette")[0].startsWith("#00ff00"));
      await set(page, { color: "#0a7" });
      assert.equal(commonest(await colorsOf(page)), "0 170 119");

      await flock(page).evaluate(({ style }) => Object.assign(style, { position: "static", height: "100px" }));
      assert.equal((await flock(page).locator("canvas").last().boundingBox()).height, 100);
    }));

  it("its smaller engine flies and draws every model, shape and field as the whole one", () =>
    onSite(inHeader("paused"), async (page) => {
      for (const flight of flightsInPage.filter(({ scene }) => /(figure|meshes|perch|rule|events|species|couzin|vicsek)_/.test(scene))) {
        const [[, scene]] = hookCallsFor(flight);
        await set(page, { scene, settings: '{"view.fit": "fixed", "view.color_by": "group", "view.trail_fade": 0.1}' });
        await read(page, "step", flight.steps);
        assert.equal(await read(page, "hash"), flight.hash, flight.title);
      }
    }));

  it("reports a bad attribute once, and flies on", () =>
    onSite(inHeader(PLAIN), async (page) => {
      await flock(page).evaluate((element) => {
        window.errors = [];
        element.addEventListener("error", (event) => window.errors.push(event.message) && event.preventDefault());
      });
      const mistakes = [
        ["count", "many", /count>: "many" is not a number/], ["color", "blurple", /not a CSS color/], ["sky", "dawn", /dusk/],
        ["avoid", "h1[", /avoid>: .*selector/], ["pointer", "tickle", /scare, attract/], ["scene", "ravnes", /Did you mean ravens/],
        ["settings", "{", /must be JSON/],
      ];
      for (const [name, value, message] of mistakes) {
        await set(page, { [name]: value });
        const errors = await page.evaluate(() => window.errors.splice(0));
        assert.equal(errors.length, 1, name);
        assert.match(errors[0], message);
      }
      assert.ok(await isActive(page));
      assert.equal(commonest(await colorsOf(page)), "0 170 119");
    }));

  it("feels the pointer through content, and takes no click, key, scroll or Tab stop", () =>
    onSite(inHeader(`${PLAIN} count="300"`), async (page) => {
      await page.evaluate(() => {
        const headline = document.querySelector("h1");
        headline.addEventListener("pointermove", (event) => event.stopPropagation());
        headline.addEventListener("click", () => (window.clicked = true));
      });
      await page.mouse.click(240, 160);
      assert.ok(await page.evaluate(() => window.clicked));
      await page.animationFrames(2);
      await fly(page, 1, 60);
      assert.equal(await inkOf(page, [210, 130, 60, 60]), 0);
      assert.deepEqual(Object.keys(await colorsOf(page, [120, 40, 240, 240])).filter((color) => Number(color.split(" ")[0]) > 9), [], "no ring");
      await set(page, { pointer: "attract" });
      await page.animationFrames(2);
      await fly(page, 1, 120);
      assert.ok((await inkOf(page, [190, 110, 100, 100])) > 50);

      await page.focus("a");
      await page.keyboard.press("Tab");
      assert.equal(await page.evaluate(() => document.activeElement.hash), "#b");
      await page.mouse.wheel(0, 200);
      await page.waitForFunction(() => scrollY === 200);
      await page.animationFrames(3);
      await assert.rejects(read(page, "get", "fields.pointer.position"), /there is no/, "the pointer is now below it");
    }));

  it("keeps birds off the named elements as the layout changes, in 2D and 3D", () =>
    onSite(inHeader(`${PLAIN} count="400" avoid="h1, header"`), async (page) => {
      async function expectClear(area) {
        let around = 0;
        for (let round = 0; round < 4; round++) {
          await fly(page, 1, 20);
          assert.equal(await inkOf(page, area), 0);
          around += await inkOf(page);
        }
        assert.ok(around > 400, `only ${around} pixels show birds`);
      }
      await expectClear(HEADLINE);
      await page.evaluate(() => Object.assign(document.querySelector("h1").style, { left: "-50px", top: "0" }));
      await expectClear([0, 0, 150, 100]);
      await page.evaluate(() => document.querySelector("h1").removeAttribute("style"));
      await page.setViewportSize({ width: 400, height: 320 });
      await expectClear(HEADLINE);
      await set(page, { scene: "ravens", scale: "2" });
      await expectClear(HEADLINE);
      await set(page, { scene: SPACE });
      await expectClear([160, 120, 160, 80]);
      await set(page, { scene: "school", count: "40", scale: null, settings: '{"view.shutter": 0.5}' });
      await expectClear([160, 120, 160, 80]);
      await set(page, { scene: "classic", count: "400", settings: null, avoid: null });
      await fly(page, 1, 150);
      assert.ok((await inkOf(page, HEADLINE)) > 0);
    }));

  it("rests off screen, in a hidden tab and under reduced motion", () =>
    onSite(inHeader(PLAIN), async (page) => {
      assert.ok((await inkOf(page)) > 100, "a still picture");
      assert.equal(await isActive(page), false);
      await page.emulateMedia({ reducedMotion: "no-preference" });
      assert.ok(await isActive(page));
      const hide = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      };
      for (const change of [(away) => scrollTo(0, away ? 900 : 0), hide, (away) => (document.querySelector("header").hidden = away)]) {
        for (const away of [true, false]) {
          await page.evaluate(change, away);
          assert.equal(await isActive(page), !away, String(change));
        }
      }
    }, { reducedMotion: "reduce" }));

  it("its still picture shows a formed flock on a slow device too", () =>
    onSite(inHeader(PLAIN), async (page) => assert.equal(await read(page, "stepsTaken"), 240), {
      reducedMotion: "reduce",
      beforeLoad: () => {
        let now = 0;
        performance.now = () => (now += 2);
      },
    }));

  it("several share a page, one that is moved flies on, and a removed one leaves nothing", () =>
    onSite('<volery-flock id="a" count="10"></volery-flock><volery-flock id="b" scene="mill" count="20"></volery-flock>', async (page) => {
      const counts = await page.evaluate(async () => {
        const [a, b] = document.querySelectorAll("volery-flock");
        a.world.step(50);
        b.after(a);
        await new Promise(requestAnimationFrame);
        return [a.world.birdCount, b.world.birdCount, a.world.stepsTaken >= 50, a.offsetHeight];
      });
      assert.deepEqual(counts, [10, 20, true, 300]);

      const freed = await page.evaluate(async () => {
        const all = [...document.querySelectorAll("volery-flock")];
        const { world } = all[0];
        window.removed = all.map((element) => new WeakRef(element));
        for (const element of all) element.remove();
        await new Promise(requestAnimationFrame);
        window.framesAsked = 0;
        try {
          return world.birdCount;
        } catch (error) {
          return error.message;
        }
      });
      assert.match(freed, /has been freed/);
      await page.animationFrames(3);
      await page.requestGC();
      assert.deepEqual(await page.evaluate(() => [window.framesAsked, ...window.removed.map((one) => !one.deref())]), [0, true, true]);
    }));

  it("the Keep tab's snippet gives the flock on the screen", async () => {
    const kept = [];
    const viewport = { width: 900, height: 600 };
    await withPage(browser, PAGE, { viewport, reducedMotion: "reduce", fragment: "#scene=classic&seed=7" }, async (page) => {
      await openTab(page, "Keep");
      const rule = "# it's </volery-flock> &amp; \"so\"\nforce = vec(9, 0)";
      for (const settings of [{ "flock.count": 50, "flock.rule": rule }, { "obstacles.rock.position": [300, 300] }, { "flock.rule": "push = 9\n\nforce = vec(push, 0)" }]) {
        await page.hook("setParams", settings);
        await page.hook("reseed", 7);
        await page.hook("stepFrames", 40);
        await button(page, "Copy the HTML").click();
        kept.push([await page.locator("#snippet").inputValue(), await page.hook("hash")]);
      }
    });
    assert.match(kept[0][0], /<volery-flock scene="classic" count="50" seed="7" settings='\{"flock\.rule":/);
    assert.doesNotMatch(kept[2][0], /cohesion|\[measure]|&#39;/, "no defaults, and a rule that can be read");
    assert.match(kept[2][0], /^format = \d\narithmetic = \d$/m);
    for (const [snippet, hash] of kept) {
      const files = { "index.html": `<!doctype html><link rel="stylesheet" href="site.css">${snippet.replace("<volery-flock", "$& paused")}`, "site.css": "volery-flock { position: fixed; inset: 0 }" };
      await withSite(browser, { folder: inProject("build/npm"), files, viewport }, async (page) => {
        await flying(page);
        await read(page, "step", 40);
        assert.equal(await read(page, "hash"), hash);
      });
    }
  });
});
