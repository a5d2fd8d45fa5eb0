// Measures each row's two runs in turn, and prints the medians. Start it through bench/run.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { parseArgs } from "node:util";

import { GPU_ROWS } from "./gpu_rows.js";
import { medians } from "./medians.js";
import { VOLERY } from "./programs.js";
import { ROWS } from "./rows.js";
import { plotSizes } from "./sizes.js";

const ALL_ROWS = { ...ROWS, ...GPU_ROWS };
const USAGE = `usage: bench/run [ROW...] [--gpu] [--repeats N] [--plot FILE.svg]
  ROW        ${Object.keys(ROWS).join(", ")}
             Without a row or a plot, all of them.
  --gpu      the rows on a GPU, which may also be named: ${Object.keys(GPU_ROWS).join(", ")}
  --repeats  how often each program runs; 5 by default
  --plot     draws the cost against the size of the flock`;

/** @returns {{names: string[], repeats: number, plot?: string}} */
function readArguments() {
  const { values, positionals } = parseArgs({
    options: { repeats: { type: "string", default: "5" }, plot: { type: "string" }, gpu: { type: "boolean" } },
    allowPositionals: true,
  });
  const unknown = positionals.find((name) => !Object.hasOwn(ALL_ROWS, name));
  if (unknown !== undefined) throw new Error(`There is no row "${unknown}".`);
  const repeats = Number(values.repeats);
  if (!Number.isInteger(repeats) || repeats < 1) throw new Error(`--repeats is ${values.repeats}.`);
  if (values.gpu) positionals.push(...Object.keys(GPU_ROWS));
  const names = positionals.length > 0 || values.plot ? positionals : Object.keys(ROWS);
  return { names, repeats, plot: values.plot };
}

/**
 * @param {string} name
 * @param {string[]} figures
 * @param {string} hash
 * @param {string} about
 */
function printLine(name, figures, hash, about) {
  const columns = figures.map((figure) => figure.padStart(8)).join("");
  console.log(`${name.padEnd(15)}${columns}  ${hash.padEnd(16)}  ${about}`);
}

let options;
try {
  options = readArguments();
} catch (error) {
  console.error(`${error instanceof Error ? error.message : error}\n${USAGE}`);
  process.exit(2);
}
const { names, repeats, plot } = options;
printLine("row", ["cost", "against", "unit", "speedup", "goal"], "hash", "");
for (const name of names) {
  const { about, unit = "ns", goal, runs } = ALL_ROWS[name];
  const [{ cost, hash = "" }, other] = await medians(runs(), repeats);
  const ratios = [other.cost / cost, goal].map((ratio) => ratio?.toFixed(2) ?? "");
  const costs = [cost, other.cost].map((each) => each.toFixed(each < 10 ? 3 : 1));
  printLine(name, [...costs, unit, ...ratios], hash, about);
}
if (plot) await plotSizes(plot, repeats);
console.log(`\nMedians of ${repeats} runs. ns and bytes are for each bird, ms for each frame.`);
console.log(`${cpus().length} cores of ${cpus()[0]?.model ?? "an unknown CPU"}`);
if (names.some((name) => name in GPU_ROWS)) {
  console.log(execFileSync("nvidia-smi", ["--query-gpu=name", "--format=csv,noheader"], { encoding: "utf8" }).trim());
}
console.log(execFileSync(VOLERY, ["--version"], { encoding: "utf8" }).trim());
