// Screenshots. The browser's clock is ours, so that a slow machine takes the same picture.
import { copyFileSync } from "node:fs";
import { join } from "node:path";

import { inProject } from "../../tests/platforms/programs.js";
import { launchBrowser } from "../../tests/web/fixture.js";
import { button, chooseTool, openTab, type } from "../../tests/web/visitor.js";
import { codeIn } from "./commands.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {(page: Page) => Promise<unknown>} Action */

const [WIDTH, HEIGHT] = [1120, 700];

/**
 * Opens a file below `root`, acts, and returns the screenshot's file.
 * @type {(root: string, path: string, act: Action, height?: number) => Promise<string>}
 */
async function screenshot(root, path, act, height = HEIGHT) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: WIDTH, height } });
    page.setDefaultTimeout(60_000);
    await page.route("**/*", (route) => route.fulfill({ path: join(root, new URL(route.request().url()).pathname) }));
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.goto(`https://site.test/${path}`);
    await act(page);
    // Of a site, only the header shows.
    const header = page.locator("body > header");
    const clip = (await header.count()) > 0 ? await header.boundingBox() : undefined;
    await page.screenshot({ path: "screen.png", animations: "disabled", clip });
    return "screen.png";
  } finally {
    await browser.close();
  }
}

/**
 * Lets the seconds pass, at ten frames in each.
 * @type {(page: Page, seconds: number) => Promise<void>}
 */
async function wait(page, seconds) {
  for (let frame = 0; frame < 10 * seconds; frame++) await page.clock.fastForward(100);
}

/** @type {(page: Page, condition: string) => Promise<void>} */
async function until(page, condition) {
  for (let tries = 0; !(await page.evaluate(condition)); tries++) {
    if (tries === 3000) throw new Error(`${page.url()} never reached ${condition}`);
    await page.waitForTimeout(20);
  }
}

/**
 * The page at a second of the ravens' flight, after `prepare` and with `finish` as the last touch.
 * @type {(second: number, prepare: Action[], finish?: Action) => () => Promise<string>}
 */
const inThePage = (second, prepare, finish) => () =>
  screenshot(inProject("build"), "index.html#scene=ravens&seed=1", async (page) => {
    await until(page, "window.__boids?.ready");
    for (const action of prepare) await action(page);
    // With the panel open, the picture would draw back whenever the flock flies behind it.
    await button(page, "Panel").click();
    while ((await page.evaluate("__boids.step")) < 60 * (second - 1.2)) await wait(page, 0.1);
    // The page shows the frame rate of the last second.
    await page.clock.runFor(1000);
    await button(page, "Panel").click();
    await page.getByRole("heading", { name: "Volery" }).click(); // away from the button and its tip
    await finish?.(page);
    await page.clock.runFor(200);
  });

/** @type {Action} */
async function inspect(page) {
  await chooseTool(page, "Inspect");
  const birds = await page.evaluate("__boids.positions()");
  const { x, y } = birds.sort((a, b) => a.y - b.y)[24];
  // The page gives the ravens' world its own shape, at the same area.
  const scale = Math.sqrt((WIDTH * HEIGHT) / (112 * 63));
  await page.mouse.click(x * scale, y * scale);
}

/** @type {Action} */
async function addHunter(page) {
  await button(page, "Set the count to 400").click();
  await chooseTool(page, "Predator");
  await page.mouse.click(150, 450);
}

/** @type {Action} */
async function writeRule(page) {
  await openTab(page, "Rule");
  await page.locator("#rule-text").fill(codeIn("tutorial.md", "memory fear").trim());
  await wait(page, 1);
  await button(page, "Make dash a slider").click();
  await type(page.locator("#rule").getByRole("textbox", { name: "dash, exact" }), "10");
  await openTab(page, "Look");
  await page.locator("#look").getByRole("combobox", { name: "Sky" }).selectOption("night");
  await button(page, "Fire palette").click();
  await page.getByRole("combobox", { name: "Color by" }).selectOption("fear");
}

export const thePage = inThePage(18.6, []);
export const inspecting = inThePage(17.5, [], inspect);
export const hunted = inThePage(28.4, [addHunter]);
export const ruled = inThePage(27, [addHunter, writeRule], (page) => openTab(page, "Rule"));
export const keeping = inThePage(19, [addHunter, writeRule], (page) => openTab(page, "Keep"));

/** @type {(root: string, path: string, seconds: number, height: number) => Promise<string>} */
const site = (root, path, seconds, height) =>
  screenshot(root, path, async (page) => {
    await until(page, "Boolean(document.querySelector('volery-flock')?.world ?? document.querySelector('body > canvas'))");
    await wait(page, seconds);
  }, height);

export const header = () => site(inProject(""), "examples/web/header.html", 14, 720);
export const lighthouse = () => site(inProject(""), "examples/web/three.html", 8, 630);

export function tutorialSite() {
  codeIn("tutorial.md", "<volery-flock");
  copyFileSync(inProject("build/npm/volery-flock.js"), "volery-flock.js");
  return site(process.cwd(), "site.html", 9, 480);
}
