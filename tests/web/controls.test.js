import assert from "node:assert/strict";

import { builtInScenes, run } from "../platforms/programs.js";
import {
  button, chooseScene, describeStillPage, expectMessage, inked, MOVING, openTab, setting, slider,
  text, type,
} from "./visitor.js";

const CLASSIC = { fragment: "#scene=classic" };
const exact = (page, name) => page.getByLabel(`${name}, exact`);

describeStillPage("the controls", (test) => {
  test("it opens on ravens, flying, with live readouts", async (page) => {
    assert.equal(await text(page, "#scene-name"), "ravens");
    await page.waitForFunction(() => /^\d+$/.test(document.getElementById("rate").textContent));
    await page.hook("pause");
    assert.equal(await text(page, "#count"), String((await page.hook("positions")).length));
    assert.equal(await text(page, "#order"), (await page.hook("orderParameter")).toFixed(2));
    const speeds = (await page.hook("velocities")).map(({ x, y }) => Math.hypot(x, y));
    const mean = speeds.reduce((sum, speed) => sum + speed) / speeds.length;
    assert.ok(Math.abs((await text(page, "#speed")) - mean) < 0.06);
    assert.match(await page.locator("#order-line").getAttribute("points"), /\S+ \S+/);
  }, MOVING);

  test("the button and Space pause, with a badge; a step is one step", async (page) => {
    const state = async () => [await page.hook("paused"), await button(page, "Paused").isVisible()];
    await button(page, "Pause").click();
    assert.deepEqual(await state(), [true, true]);
    await page.keyboard.press("Space");
    assert.deepEqual(await state(), [false, false]);
    await button(page, "Single step").click();
    const step = await page.hook("step");
    await button(page, "Single step").click();
    assert.equal(await page.hook("step"), step + 1);
    await page.keyboard.press("Space");
    assert.deepEqual(await state(), [false, false], "a clicked button does not keep Space");
  }, MOVING);

  test("reset keeps the settings and the pause; defaults restores the scene", async (page) => {
    const start = await page.hook("take");
    await slider(page, "Alignment").press("End");
    await page.mouse.click(500, 300);
    await page.hook("stepFrames", 5);
    await button(page, "Reset").click();
    assert.deepEqual([await page.hook("step"), await page.hook("paused")], [0, true]);
    assert.notEqual(await setting(page, "seed"), 1);
    assert.equal(await setting(page, "flock.alignment"), 3);
    assert.doesNotMatch(await page.hook("take"), /pointer|gust/);
    await button(page, "Restore defaults").click();
    assert.equal(await page.hook("take"), start);
  });

  test("each slider sets its key, and setParams() moves it", async (page) => {
    const sliders = [
      ["Separation", "flock.separation", 0, 3],
      ["Alignment", "flock.alignment", 0, 3],
      ["Cohesion", "flock.cohesion", 0, 3],
      ["Visual range", "flock.view_radius", 0, 200],
      ["Speed", "flock.max_speed", 10, 600],
      ["Trail fade", "view.trail_fade", 0.01, 1],
    ];
    for (const [name, key, low, high] of sliders) {
      await slider(page, name).press("Home");
      assert.equal(await setting(page, key), low, name);
      await slider(page, name).press("End");
      assert.equal(await setting(page, key), high, name);
    }
    await slider(page, "Cohesion").click();
    assert.equal(await setting(page, "flock.cohesion"), 1.5);
    await page.hook("setParams", { "flock.cohesion": 2.25 });
    assert.equal(await slider(page, "Cohesion").inputValue(), "2.25");
    await type(exact(page, "Cohesion"), "0,5");
    assert.equal(await setting(page, "flock.cohesion"), 0.5);
    await type(exact(page, "Cohesion"), "lots");
    await expectMessage(page, /flock\.cohesion.*lots/);
    assert.equal(await exact(page, "Cohesion").inputValue(), "0.5");

    await chooseScene(page, "ravens");
    await type(exact(page, "Speed"), "14");
    assert.equal(await setting(page, "flock.speed"), 14);
  }, CLASSIC);

  test("the count runs from 1 to 100,000, and the world grows above 2,000", async (page) => {
    const first = (await page.hook("positions"))[0];
    for (const birds of [20, 400, 150]) {
      await button(page, `Set the count to ${birds}`).click();
      assert.equal((await page.hook("positions")).length, birds);
    }
    await type(exact(page, "Count"), "8,000");
    assert.deepEqual(await setting(page, "world.size"), [2560, 1440]);
    await slider(page, "Count").press("End");
    assert.equal(await text(page, "#count"), "100,000");
    await slider(page, "Count").press("Home");
    assert.deepEqual(await page.hook("positions"), [first]);
    assert.deepEqual(await setting(page, "world.size"), [1280, 720]);
    await type(exact(page, "Count"), "100001");
    await expectMessage(page, /from 1 to 100,000/);
  }, CLASSIC);

  test("each coloring has a legend", async (page) => {
    await chooseScene(page, "obstacles");
    const legends = { heading: /→/, speed: /\d+\s+\d+/, group: /\d+ birds?/, species: /flock\s+hawk/ };
    for (const [coloring, pattern] of Object.entries(legends)) {
      await page.getByRole("combobox", { name: "Color by" }).selectOption(coloring);
      assert.match(await text(page, "#legend"), pattern);
    }
    await chooseScene(page, "classic");
    assert.equal(await page.locator("#legend").isVisible(), false);
  });

  test("trails draw no line across a wrapped world, and fade to nothing", async (page) => {
    await slider(page, "Trail fade").press("Home");
    await button(page, "Panel").click();
    await page.hook("setBirds", [{ x: 1250, y: 690, vx: 120, vy: 120 }]);
    await page.hook("stepFrames", 40);
    // Without the bird, only its trail is left.
    await page.hook("setParams", { "flock.count": 0 });
    assert.ok((await inked(page, "birds", [1240, 680, 40, 40])) > 20);
    assert.ok((await inked(page, "birds", [0, 0, 60, 60])) > 20);
    assert.equal(await inked(page, "birds", [80, 0, 1140, 720]), 0);
    await page.hook("stepFrames", 900);
    assert.equal(await inked(page, "birds"), 0);
  }, CLASSIC);

  test("the folded keys reach every table", async (page) => {
    await chooseScene(page, "obstacles");
    await page.getByText("All settings").click();
    const table = page.getByLabel("Table");
    const key = (name) => page.locator("#keys").getByLabel(name, { exact: true });
    await key("field_of_view").press("Home");
    assert.equal(await setting(page, "flock.field_of_view"), 0);
    await table.selectOption("obstacles.tower");
    await type(key("position"), "300, 200");
    assert.deepEqual(await setting(page, "obstacles.tower.position"), [300, 200]);
    await table.selectOption("world");
    await key("edges").selectOption("bounce");
    assert.equal(await setting(page, "world.edges"), "bounce");
    await table.selectOption("view");
    await key("show_fields").click();
    assert.equal(await setting(page, "view.show_fields"), false);
    await table.selectOption("scene");
    assert.ok(await key("model").isDisabled());
    await type(key("dt"), "-1");
    await expectMessage(page, /dt is -1/);
    await type(key("seed"), "42");
    assert.equal(await setting(page, "seed"), 42);
  });

  test("species, text, angles and long lists each have a fitting control", async (page) => {
    const corners = Array.from({ length: 500 }, (_, at) => [90 * Math.cos(at / 80), 90 * Math.sin(at / 80)]);
    await page.hook("setParams", {
      "species.pilot.count": 1,
      "obstacles.rock": { shape: "polygon", position: [300, 300], points: corners },
      "fields.lead": { kind: "attract", position: [1, 1] },
    });
    await page.getByText("All settings").click();
    const table = page.getByLabel("Table");
    const key = (name) => page.locator("#keys").getByLabel(name, { exact: true });
    await type(key("flocks_with"), "pilot");
    assert.deepEqual(await setting(page, "flock.flocks_with"), ["pilot"]);
    await table.selectOption("obstacles.rock");
    assert.deepEqual([await key("points").inputValue(), await key("points").isDisabled()], ["500 rows of 2", true]);
    await key("rotation").press("End");
    assert.equal(await setting(page, "obstacles.rock.rotation"), 180);
    await table.selectOption("fields.lead");
    for (const [label, value] of [["pilot", "pilot"], ["none", ""]]) {
      await key("follows").selectOption({ label });
      assert.equal(await setting(page, "fields.lead.follows"), value);
    }
    await key("kind").selectOption("shape");
    await type(key("text"), "2027");
    assert.equal(await setting(page, "fields.lead.text"), "2027");
    assert.ok(await page.locator("#notice").isHidden());
  }, CLASSIC);

  test("Count falls with each catch, but not under the keys of one who types", async (page) => {
    await page.hook("setParams", { "species.hawk": { chases: ["flock"], catch_radius: 500, rest_time: 0 } });
    const box = page.locator("#sliders").getByLabel("Count, exact");
    await page.hook("stepFrames", 1);
    assert.equal(await box.inputValue(), "149");
    await box.fill("40");
    await page.hook("stepFrames", 10);
    await box.press("Enter");
    assert.equal(await text(page, "#count"), "41");
    await page.hook("stepFrames", 10);
    await button(page, "Reset").click();
    assert.equal(await box.inputValue(), "40");
  }, CLASSIC);

  test("a count under All settings joins the flock as Count does", async (page) => {
    await page.getByText("All settings").click();
    const after = async (box) => {
      await page.hook("loadScene", "school");
      await page.hook("stepFrames", 600);
      await type(box, "400");
      return [await page.hook("hash"), await page.hook("centroidRadius")];
    };
    const box = page.locator("#keys").getByLabel("count, exact");
    const [hash, radius] = await after(box);
    assert.ok(radius < 20, String(radius));
    assert.equal((await after(page.locator("#sliders").getByLabel("Count, exact")))[0], hash);
    await type(box, "2.5");
    await expectMessage(page, /count is 2\.5/);
  });

  test("a flight that cannot be right shows its notes, as text, until it is put right", async (page) => {
    const notes = page.locator("#notes");
    for (const { name } of builtInScenes()) {
      await page.hook("loadScene", name);
      assert.ok(await notes.isHidden(), name);
    }
    await page.hook("loadScene", "[species.'<b>']\nstart_position = [5, 5]");
    await page.hook("setParams", { "view.azimuth": 10 });
    assert.equal(await notes.innerText(), "2 notes");
    await page.getByText("2 notes").click();
    assert.match(await notes.innerText(), /<b>.*start_position has no effect.*view\.azimuth has no effect/s);
    await page.hook("loadScene", "classic");
    assert.ok(await notes.isHidden());

    // Its birds cross the coordinate from which on rounding bends their steps.
    await page.hook("loadScene", "world.edges = 'open'\nflock.min_speed = 120");
    await page.hook("setBirds", [{ x: 2 ** 21 - 5, y: 0, vx: 120, vy: 0 }]);
    assert.ok(await notes.isHidden());
    await page.hook("resume");
    await notes.getByText("lose motion to rounding").waitFor();
  });

  test("the gallery has a picture of every built-in scene, and each is drawn", async (page) => {
    for (const { name, birds } of builtInScenes()) {
      await chooseScene(page, name);
      const picture = await page.locator("#scene-picture").evaluate((at) => getComputedStyle(at).backgroundImage);
      assert.match(picture, /data:image/, `${name} has no picture; run web/tools/gallery.js`);
      assert.equal(await text(page, "#count"), birds.toLocaleString("en-US"));
      assert.ok((await inked(page, "birds")) + (await inked(page, "specks")) > 100, name);
    }
  });

  test("an experiment loads a whole scene, and names all that it changes", async (page) => {
    await page.hook("loadScene", "classic");
    const classic = new Set((await page.hook("take")).split("\n"));
    await openTab(page, "Learn");
    assert.match(await text(page, "#learn"), /Separation.*Alignment.*Cohesion.*1987.*emergence/s);
    const experiments = await page.locator("#experiments button").all();
    assert.equal(experiments.length, 12);
    for (const experiment of experiments) {
      await page.hook("setParams", { "flock.max_force": 1 });
      await experiment.click();
      const named = await page.locator("#lesson code").allTextContents();
      const sets = named.flatMap((change) => ["--set", change]);
      assert.ok((await text(page, "#lesson")).startsWith(await experiment.innerText()));
      await page.hook("stepFrames", 40);
      assert.equal(await page.hook("hash"), run("classic", "--steps", 40, ...sets).hash);
      assert.ok(named.every((change) => !classic.has(change.split(".").at(-1))));
    }
  }, { viewport: { width: 1200, height: 800 } });

  test("an experiment's card shows the order, takes back its claim, and closes", async (page) => {
    await openTab(page, "Learn");
    await page.getByRole("button", { name: "No alignment" }).click();
    await page.hook("stepFrames", 30);
    await page.locator("#lesson summary").click();
    const order = (await page.hook("orderParameter")).toFixed(2);
    assert.match(await text(page, "#lesson"), new RegExp(`near 0.*Order ${order}.*alignment = 0`, "s"));
    await page.hook("setParams", { "flock.alignment": 3 });
    assert.match(await text(page, "#lesson-text"), /You have changed/);
    await page.locator("#close-lesson").click();
    assert.ok(await page.locator("#lesson").isHidden());
  });

  test("a complaint goes once the value is put right", async (page) => {
    const box = page.getByLabel("Alignment, exact");
    await box.fill("abc");
    await box.press("Enter");
    assert.match(await text(page, "#message"), /^Alignment stays as it was: flock.alignment is "abc"/);
    await box.fill("2");
    await box.press("Enter");
    assert.ok(await page.locator("#notice").isHidden());
  });
});
