// A scene whose timeline glides, in a visitor's hands.
import assert from "node:assert/strict";

import { withPage } from "./fixture.js";
import { button, describeStillPage, openTab, PAGE, slider } from "./visitor.js";

describeStillPage("the title", (test) => {
  test("takes a slider and the pointer in its stride, and Reset and its link start it again", async (page) => {
    await page.hook("loadScene", "title");
    await page.hook("setParams", { "flock.count": 200 });
    await page.hook("stepFrames", 100);
    await slider(page, "Cohesion").press("ArrowRight");
    await page.hook("stepFrames", 400);
    const inWord = async () =>
      (await page.hook("positions")).filter(({ x, y, z }) => Math.abs(x) < 30 && Math.abs(y) < 2 && Math.abs(z - 21) < 10)
        .length;
    assert.ok((await inWord()) > 180);
    const inMiddle = async () =>
      (await page.hook("positions")).filter(({ x, y, z }) => Math.hypot(x, y, z - 20) < 7).length;
    const before = await inMiddle();
    // The middle of what the panel leaves free.
    await page.mouse.click(488, 360);
    await page.hook("stepFrames", 15);
    assert.ok((await inMiddle()) < before / 4, "a gust clears the spot under the pointer");
    await page.mouse.move(1270, 710);

    await button(page, "Reset").click();
    await page.hook("stepFrames", 400);
    const hash = await page.hook("hash");
    await openTab(page, "Keep");
    await button(page, "Copy link").click();
    await page.getByText("The link is copied.").waitFor();
    const fragment = new URL(await page.evaluate(() => navigator.clipboard.readText())).hash;
    await withPage(page.context().browser(), PAGE, { fragment, reducedMotion: "reduce" }, async (other) => {
      await other.hook("stepFrames", 400);
      assert.equal(await other.hook("hash"), hash);
    });
  }, { permissions: ["clipboard-read", "clipboard-write"] });
});
