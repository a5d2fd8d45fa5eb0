// The workloads. To add one, add a row.
import { asWebAssembly, attractedCrowd, crowd, starlingsInRealTime, textbook } from "./browser.js";
import {
  amongObstacles, aroundMesh, clumped, inSpace, NEAREST, overTerrain, parted,
} from "./flocks.js";
import {
  ask, baseline, baselineFlock, costOf, newPath, peakMemory, STEPS, VOLERY, volery,
} from "./programs.js";
import { instancesAndStep } from "./three.js";

/** @typedef {import("./programs.js").Run} Run */
/**
 * @typedef {object} Row
 * @property {string} about what is measured, against what
 * @property {string} [unit] of both costs; nanoseconds for each bird and step by default
 * @property {number} [goal] the least that the second cost, divided by the first, should be
 * @property {() => [Run, Run]} runs
 */

const large = () => baselineFlock(100_000);
const medium = () => baselineFlock(20_000);
const BRIEFLY = { steps: 10 };
const THREE_RULES = {
  model: "custom",
  "flock.params.space": 26,
  "flock.params.top": 260,
  "flock.rule": `
    near = sum(-unit(other.offset) * (1 - other.distance / space), other.distance < space)
    wish = 1.6 * steer(near, top) + steer(sum(other.velocity), top) + 0.9 * steer(sum(other.offset), top)
    next = velocity + limit(wish, 520) * dt
    velocity = unit(next) * clamp(length(next), 60, top)`,
};

/** @returns {Run} */
function murmuration() {
  const snapshot = newPath("snapshot");
  const start = ["murmuration", "--set", "flock.count=20000", "--steps", 600];
  ask(VOLERY, ["run", ...start, "--save", snapshot, "--json"]);
  const words = ["run", "--resume", snapshot, "--steps", STEPS, "--threads", 1, "--json"];
  return () => costOf(ask(VOLERY, words), STEPS);
}

/** @param {number} shutter */
const filmWords = (shutter) => [
  "murmuration", "--set", `view.shutter=${shutter}`, "--seconds", 10, "--size", "1920x1080", "-o", newPath("mp4"),
];

/**
 * @param {number} shutter
 * @returns {Run}
 */
const rendering = (shutter) => () => ({ cost: ask(VOLERY, ["render", ...filmWords(shutter), "--json"]).cpu_seconds });

/** @returns {[Run, Run]} two views of one render */
function film() {
  const words = filmWords(0);
  let last = { cpu_seconds: 0, encoder_cpu_seconds: 0 };
  return [
    () => {
      last = ask(VOLERY, ["render", ...words, "--json"]);
      return { cost: last.cpu_seconds };
    },
    () => ({ cost: last.encoder_cpu_seconds }),
  ];
}

/**
 * @param {number} count
 * @returns {Row}
 */
const manyBirds = (count) => ({
  about: `${count.toLocaleString("en")} birds against 100,000, for 10 steps`,
  goal: 1 / 1.5,
  runs: () => [volery(baselineFlock(count), BRIEFLY), volery(large(), BRIEFLY)],
});

/**
 * @param {number} count
 * @returns {Row}
 */
const memory = (count) => ({
  about: `peak memory with ${count.toLocaleString("en")} birds, against the limit`,
  unit: "bytes",
  goal: 1,
  runs: () => [peakMemory(baselineFlock(count), BRIEFLY), () => ({ cost: 80 })],
});

/**
 * @param {string} what
 * @param {(count: number) => Run} run
 * @param {number} count
 * @param {number} [goal]
 * @returns {Row}
 */
const onPage = (what, run, count, goal) => ({
  about: `the page with ${count.toLocaleString("en")} birds ${what}, against the textbook's with 1,500`,
  unit: "ms",
  goal,
  runs: () => [run(count), textbook],
});

/** @type {Record<string, Row>} */
export const ROWS = {
  reynolds: {
    about: "2D, against the baseline",
    goal: 8,
    runs: () => [volery(large()), baseline(100_000)],
  },
  threads: {
    about: "two threads, against one",
    goal: 1.7,
    runs: () => [volery(large(), { threads: 2 }), volery(large())],
  },
  wasm: {
    about: "20,000 birds in Chromium, against the native baseline",
    goal: 3.5,
    runs: () => [asWebAssembly(medium()), baseline(20_000)],
  },
  million: manyBirds(1e6),
  "10million": manyBirds(1e7),
  memory: memory(1e6),
  memory10: memory(1e7),
  small: {
    about: "150 birds for 20,000 steps with threads allowed, against without",
    goal: 1,
    runs() {
      const withThreads = (/** @type {number} */ threads) =>
        volery(baselineFlock(150), { threads, steps: 20_000 });
      return [withThreads(0), withThreads(1)];
    },
  },
  "3d": {
    about: "3D at 20 neighbors, against the 2D baseline",
    runs: () => [inSpace(large()), baseline(100_000)],
  },
  nearest: {
    about: "7 nearest, against the baseline",
    runs: () => [volery(large(), { keys: NEAREST }), baseline(100_000)],
  },
  nearest3d: {
    about: "7 nearest in 3D, in a cube of side 1,930, against the 2D baseline",
    goal: 1.7,
    runs: () => [inSpace(large(), { keys: NEAREST }), baseline(100_000)],
  },
  rule: {
    about: "the three rules written as a rule, against the built-in ones",
    goal: 1 / 4,
    runs: () => [volery(large(), { keys: THREE_RULES }), volery(large())],
  },
  starlings: {
    about: "murmuration of 20,000 after 600 steps, against the baseline",
    goal: 1.7,
    runs: () => [murmuration(), baseline(100_000)],
  },
  clump: {
    about: "20,000 birds within one view radius, 7 nearest, against spread out",
    goal: 1 / 3,
    runs: () => [clumped(medium()), volery(medium(), { keys: NEAREST })],
  },
  obstacles: {
    about: "1,000 obstacles, against none",
    goal: 1 / 2,
    runs: () => [amongObstacles(large()), volery(large())],
  },
  mesh: {
    about: "20,000 birds around a mesh of 100,000 triangles, against none",
    goal: 1 / 3,
    runs: () => [aroundMesh(medium()), inSpace(medium())],
  },
  terrain: {
    about: "the same over a terrain of 100,000 triangles",
    goal: 1 / 3,
    runs: () => [overTerrain(medium()), inSpace(medium())],
  },
  apart: {
    about: "open world, two groups a million apart, against near",
    runs: () => [parted(large(), 1e6), parted(large(), 500)],
  },
  page: onPage("of crowd", crowd, 45_000, 1),
  page60: onPage("of crowd", crowd, 60_000),
  attract: onPage("of crowd after 15 to 20 seconds of attracting", attractedCrowd, 45_000, 1 / 3),
  starlingspage: onPage("of starlings in real time", starlingsInRealTime, 20_000, 1),
  starlingspage40: onPage("of starlings in real time", starlingsInRealTime, 40_000),
  film: {
    about: "CPU time for ten seconds of murmuration at 1080p, against the encoder's",
    unit: "s",
    goal: 1,
    runs: film,
  },
  blur: {
    about: "the same with view.shutter = 1, against sharp frames",
    unit: "s",
    goal: 1 / 8,
    runs: () => [rendering(1), rendering(0)],
  },
  three: {
    about: "volery/three's update of 20,000 starlings in Node, against their step",
    goal: 4,
    runs: () => instancesAndStep("murmuration"),
  },
  three3d: {
    about: "the same for the three rules in 3D, at 20 neighbors",
    goal: 4,
    runs: () => instancesAndStep("classic", { "world.size": [1128, 1128, 1128] }),
  },
  three2d: {
    about: "the same in 2D, where a step costs the least",
    goal: 4,
    runs: () => instancesAndStep("classic", { "world.size": [3923, 3923] }),
  },
};
