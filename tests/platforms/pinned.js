// The flights whose hashes are pinned.
import { readdirSync, readFileSync } from "node:fs";

import { inProject } from "./programs.js";

const DEFAULT_SEED = 1;

const flightsIn = (file) =>
  readFileSync(inProject(`tests/platforms/${file}`), "utf8")
    .split("\n")
    .filter((line) => /^[0-9a-f]/.test(line))
    .map((line) => {
      const [hash, steps, scene, ...settings] = line.split(/ +/);
      const title = `${[scene, ...settings].join(" ")}, after ${steps} steps`;
      return { hash, steps: Number(steps), scene, settings, title };
    });

/** The built-in scenes that came after the first release. They are pinned after so many steps. */
export const laterScenes = ["cucker_smale", "dorsogna", "inertial_spin", "leaders", "reef", "rookery", "starlings", "title"];
export const LATER_STEPS = 10;
/** Settings that keep the large ones quick in a debug build and under emulation. */
export const SMALLER = { reef: ["flock.count=100"], starlings: ["flock.count=200"], title: ["flock.count=100"] };

/** The scenes that were made to be pinned, as paths from the project's root, and then those. */
export const pinnedScenes = readdirSync(inProject("tests/platforms/scenes"))
  .sort()
  .map((name) => `tests/platforms/scenes/${name}`)
  .concat(laterScenes);

/** Their flights, which scripts/refresh-hashes writes. */
export const pinnedFlights = flightsIn("hashes.txt");

/** The released scenes and the stored files, as their own release flew them. */
export const releasedFlights = ["released.txt", "released_format2.txt"].flatMap(flightsIn);

/** The page opens no snapshots. */
export const flightsInPage = [...pinnedFlights, ...releasedFlights].filter(
  ({ scene }) => !scene.endsWith(".snapshot"),
);

/**
 * The calls of the page's hook that fly one of them, each as [member, ...values]. They name no key
 * but the flight's own, so they also suit a ready-made page that lacks the newest keys.
 */
export function hookCallsFor({ scene, settings, steps }) {
  const calls = [["loadScene", scene.endsWith(".toml") ? readFileSync(inProject(scene), "utf8") : scene]];
  if (settings.length > 0) {
    const pairs = settings.map((setting) => setting.split("=")).map(([key, text]) => [key, JSON.parse(text)]);
    calls.push(["setParams", Object.fromEntries(pairs)], ["reseed", DEFAULT_SEED]);
  }
  return [...calls, ["stepFrames", steps]];
}
