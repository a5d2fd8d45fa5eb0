import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

import { inProject, runText } from "../platforms/programs.js";
import { withPage } from "./fixture.js";
import {
  button, describeStillPage, downloadOf, expectMessage, MOVING, openTab, PAGE, PHONE, resize, setting,
  slider, text, type,
} from "./visitor.js";

const packed = (toml) => `#v1=${deflateSync(toml).toString("base64url")}`;
const linkBox = (page) => page.getByLabel("Link", { exact: true });
const untilSeed = (page, seed) =>
  page.waitForFunction((line) => window.__boids.take().includes(line), `\nseed = ${seed}\n`);

async function openFile(page, name, buffer) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open a file").click(),
  ]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer });
}

describeStillPage("links and files", (test) => {
  test("a link gives the same flight on another screen, and can be pasted", async (page) => {
    await slider(page, "Cohesion").press("End");
    await button(page, "Reset").click();
    const seed = await setting(page, "seed");
    await page.hook("stepFrames", 60);
    const hash = await page.hook("hash");
    await page.mouse.click(500, 300);
    await page.hook("stepFrames", 1);
    await openTab(page, "Keep");
    await button(page, "Copy link").click();
    await page.getByText("The link is copied.").waitFor();
    const link = await linkBox(page).inputValue();
    assert.ok(new URL(link).hash.length < 900, link);

    const expectSameFlight = async (other) => {
      await untilSeed(other, seed);
      await other.hook("stepFrames", 60);
      assert.equal(await other.hook("hash"), hash);
    };
    const options = { ...PHONE, reducedMotion: "reduce", fragment: `${new URL(link).hash}&embed` };
    await withPage(page.context().browser(), PAGE, options, expectSameFlight);

    await page.hook("loadScene", "classic");
    await page.locator("#stage").press("ControlOrMeta+V");
    await expectSameFlight(page);
    await page.hook("loadScene", "classic");
    await type(linkBox(page), ` ${link} `);
    await expectSameFlight(page);
  }, { permissions: ["clipboard-read", "clipboard-write"] });

  test("the link and the address stay current, and a reload loses nothing", async (page) => {
    const cohesionAfterReload = async () => {
      await page.reload();
      await page.waitForFunction(() => window.__boids?.ready);
      return setting(page, "flock.cohesion");
    };
    await openTab(page, "Keep");
    await button(page, "Copy link").click();
    await page.getByText("The link is copied.").waitFor();
    const first = await linkBox(page).inputValue();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), first);
    await linkBox(page).selectText();
    await page.keyboard.press("Space");
    assert.equal(await linkBox(page).inputValue(), first);

    await openTab(page, "Play");
    await slider(page, "Cohesion").press("End");
    await page.waitForFunction(() => document.getElementById("link").value === location.href);
    assert.equal(await cohesionAfterReload(), 3);
    await openTab(page, "Keep");
    await type(linkBox(page), first);
    await page.waitForURL(first);
    assert.equal(await cohesionAfterReload(), 0.9);
  }, { permissions: ["clipboard-read", "clipboard-write"], fragment: "#scene=classic" });

  test("in a notebook's frame, a link names no address that is not one", async (page) => {
    await page.evaluate((srcdoc) => {
      const sandbox = "allow-scripts allow-forms";
      document.body.append(Object.assign(document.createElement("iframe"), { srcdoc, sandbox }));
      document.body.lastChild.style = "position: fixed; z-index: 9; width: 900px; height: 600px";
    }, readFileSync(inProject(PAGE), "utf8").replace("<body>", "<body><script>delete Navigator.prototype.clipboard</script>"));
    const frame = page.frameLocator("iframe");
    await button(frame, "Reset").click();
    await openTab(frame, "Keep");
    await button(frame, "Copy link").click();
    await frame.getByText("ready to copy").waitFor();
    assert.match(await linkBox(frame).inputValue(), /^index\.html#v1=/);
  });

  test("a short link names a scene and a seed, also in the address bar", async (page) => {
    assert.deepEqual([await setting(page, "model"), await setting(page, "seed")], ["reynolds", 3]);
    await page.goto(page.url().replace(/#.*/, "#scene=ravens&seed=4"));
    await untilSeed(page, 4);
    assert.equal(await setting(page, "model"), "starling");
  }, { fragment: "#scene=classic&seed=3)." });

  test("a link in the address bar opens, though the address was about to follow a change", async (page) => {
    await page.evaluate(() => {
      document.getElementById("reset").click();
      location.hash = "#scene=vicsek";
    });
    await page.waitForFunction(() => window.hasHeard);
    assert.deepEqual([await text(page, "#scene-name"), new URL(page.url()).hash], ["vicsek", "#scene=vicsek"]);
  }, {
    fragment: "#scene=classic",
    // The browser reports a new address in a later task. Here that comes after the address's own delay.
    beforeLoad: () => addEventListener("hashchange", (event) => {
      event.stopImmediatePropagation();
      setTimeout(() => (window.hasHeard = dispatchEvent(new HashChangeEvent("hashchange", event))), 1000);
    }, { once: true }),
  });

  test("a broken link gets a message, and the flock flies on", async (page) => {
    await expectMessage(page, /cut short or damaged/);
    await page.waitForFunction(() => window.__boids.step > 3);
    await page.hook("pause");
    const take = await page.hook("take");
    await openTab(page, "Keep");
    const broken = [
      ["hello", /not a link/],
      ["#v1=***", /cut short or damaged/],
      ["#v2=abc", /newer Volery/],
      ["#scene=clasic", /Did you mean classic/],
      ["#scene=classic&seed=-1", /whole number/],
      ["#scene=classic&sede=1", /"sede"/],
      [packed("format = 99"), /newer Volery/],
      [packed("flock.count = 600000"), /500,?000/],
      [packed("#".repeat(65 << 20)), /more than 64 MB/],
      [packed('world.edges = "<img src=x>"'), /link:1.*<img src=x>/],
    ];
    for (const [link, message] of broken) {
      await type(linkBox(page), link);
      await expectMessage(page, message);
      assert.equal(await page.hook("take"), take);
    }
  }, { ...MOVING, fragment: packed("seed = 5").slice(0, -4) });

  test("it says when a scene's arithmetic differs, and opens it whole", async (page) => {
    await expectMessage(page, /arithmetic \(999\).*may differ/);
    assert.equal(await setting(page, "flock.count"), 7);
  }, { fragment: packed("arithmetic = 999\nflock.count = 7") });

  test("a saved scene and a saved take fly the same on the command line", async (page) => {
    await slider(page, "Separation").press("End");
    await page.hook("stepFrames", 20);
    const undisturbed = await page.hook("hash");
    await page.mouse.click(500, 300);
    await page.hook("stepFrames", 20);
    await openTab(page, "Keep");
    const [scene, take] = [await downloadOf(page, "Save scene"), await downloadOf(page, "Save take")];
    assert.deepEqual([scene.name, take.name], ["ravens.toml", "ravens-take.toml"]);
    assert.equal(runText(scene.bytes, "--steps", 20).hash, undisturbed);
    const hash = await page.hook("hash");
    assert.equal(runText(take.bytes).hash, hash);

    await openFile(page, take.name, take.bytes);
    await page.waitForFunction(() => window.__boids.step === 0);
    await page.hook("stepFrames", 40);
    assert.equal(await page.hook("hash"), hash);
  });

  test("a file opens as UTF-8 or marked UTF-16, and its words stay text", async (page) => {
    const toml = (seed) =>
      `seed = ${seed}\r\nview.color_by = "species"\r\n[species."<i>émeu"]\r\ncount = 2\r\n`;
    const encodings = [
      (source) => Buffer.from(`\uFEFF${source}`),
      (source) => Buffer.from(`\uFEFF${source}`, "utf16le"),
      (source) => Buffer.from(`\uFEFF${source}`, "utf16le").swap16(),
      (source) => Buffer.from(source),
    ];
    await openTab(page, "Keep");
    for (const [index, encode] of encodings.entries()) {
      await openFile(page, "<b>mine.toml", encode(toml(index + 10)));
      await untilSeed(page, index + 10);
      assert.match(await text(page, "#legend"), /<i>émeu/);
    }
    await openFile(page, "<b>mine.toml", Buffer.from("seed = 20 # émeu", "latin1"));
    await untilSeed(page, 20);
    assert.equal(await page.locator("#scene-name").textContent(), "<b>mine.toml");
    assert.deepEqual(await setting(page, "world.size"), [1200, 800]);

    const take = await page.hook("take");
    await openFile(page, "bad.toml", Buffer.from("[flock]\ncohesoin = 1"));
    await expectMessage(page, /bad\.toml:2.*cohesion/);
    await openFile(page, "unmarked.toml", Buffer.from(toml(21), "utf16le"));
    await expectMessage(page, /saved as UTF-8/);
    await openFile(page, "flock.mp4", await page.screenshot());
    await expectMessage(page, /not text; choose a scene/);
    assert.equal(await page.hook("take"), take);
  });

  test("a PNG holds the sky, the trails and the birds", async (page) => {
    await slider(page, "Trail fade").press("Home");
    await page.hook("stepFrames", 30);
    await openTab(page, "Keep");
    const { name, bytes } = await downloadOf(page, "Save PNG");
    assert.equal(name, "ravens.png");
    const screen = await page.screenshot({ style: "body > :not(#stage) { display: none !important }" });
    const largestDifference = await page.evaluate(async (files) => {
      const pixelsOf = async (base64) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
        await image.decode();
        const context = new OffscreenCanvas(1280, 720).getContext("2d");
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, 1280, 720).data;
      };
      const [saved, seen] = await Promise.all(files.map(pixelsOf));
      return saved.reduce((most, byte, at) => Math.max(most, Math.abs(byte - seen[at])), 0);
    }, [bytes.toString("base64"), screen.toString("base64")]);
    assert.ok(largestDifference <= 3, `${largestDifference} of 255`);
  });

  test("a video goes on while paused, and crops a resized sky", async (page) => {
    await openTab(page, "Keep");
    await button(page, "Record video").click();
    await resize(page, 800, 250);
    await page.evaluate(() => (window.copies = []));
    await page.animationFrames(5);
    const copies = await page.evaluate(() => window.copies);
    assert.ok(copies.length >= 4);
    for (const place of copies) assert.deepEqual(place, [-400, 0, 1600, 500]);
  }, {
    viewport: { width: 800, height: 500 },
    beforeLoad: () => {
      const { drawImage } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
        if (image.id === "birds") window.copies?.push(place);
        drawImage.call(this, image, ...place);
      };
    },
  });

  test("an encoder's failure is named", async (page) => {
    await openTab(page, "Keep");
    await button(page, "Record video").click();
    await expectMessage(page, /no video: the browser's encoder failed \(out of order\)/);
    assert.ok(await button(page, "Record video").isVisible());
  }, {
    beforeLoad: () => {
      MediaRecorder.prototype.start = function () {
        this.dispatchEvent(new ErrorEvent("error", { error: new DOMException("out of order") }));
        this.dispatchEvent(new Event("stop"));
      };
    },
  });

  test("an encoder that fails in silence is named too", async (page) => {
    await openTab(page, "Keep");
    await button(page, "Record video").click();
    await page.animationFrames(60);
    await button(page, "Stop and save").click();
    await expectMessage(page, /encoder failed \(it kept none of \d+ frames\)/);
  }, {
    viewport: { width: 800, height: 500 },
    beforeLoad: () => {
      MediaRecorder.prototype.start = () => {};
      MediaRecorder.prototype.stop = function () {
        this.dispatchEvent(new Event("stop"));
      };
    },
  });

  test("a recorded video plays", async (page) => {
    await openTab(page, "Keep");
    await button(page, "Record video").click();
    assert.ok(await button(page, "Recording").isVisible());
    await page.animationFrames(60);
    const { name, bytes } = await downloadOf(page, "Stop and save");
    assert.match(name, /^ravens\.(mp4|webm)$/);
    const size = await page.evaluate(async (numbers) => {
      const video = document.createElement("video");
      video.muted = true;
      video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(numbers), (c) => c.charCodeAt())]));
      await video.play();
      return [video.videoWidth, video.videoHeight];
    }, bytes.toString("base64"));
    assert.deepEqual(size, [800, 500]);
    assert.equal(await button(page, "Recording").isVisible(), false);
  }, { ...MOVING, viewport: { width: 800, height: 500 } });
});
