// The flights of hashes.txt.
import { readFileSync } from "node:fs";

import { inProject, spelledOut } from "./programs.js";

export const pinnedFlights = readFileSync(inProject("tests/platforms/hashes.txt"), "utf8")
  .split("\n")
  .filter((line) => /^[0-9a-f]/.test(line))
  .map((line) => {
    const [hash, steps, scene, ...settings] = line.split(/ +/);
    const title = `${[scene, ...settings].join(" ")}, after ${steps} steps`;
    return { hash, steps: Number(steps), scene, settings, title };
  });

/** The page opens no snapshots. */
export const flightsInPage = pinnedFlights.filter(({ scene }) => !scene.endsWith(".snapshot"));

/** What the page's loadScene() takes. */
export function sceneForPage({ scene, settings }) {
  if (settings.length > 0) return spelledOut(scene, ...settings);
  return scene.endsWith(".toml") ? readFileSync(inProject(scene), "utf8") : scene;
}
