// Plots the cost of a bird's step against the size of the flock.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { NEAREST } from "./flocks.js";
import { medians } from "./medians.js";
import { baseline, baselineFlock, volery } from "./programs.js";

const COUNTS = [100, 1000, 10_000, 100_000, 1_000_000];

/**
 * @param {string} file an SVG
 * @param {number} repeats
 */
export async function plotSizes(file, repeats) {
  const lines = [];
  for (const count of COUNTS) {
    const flock = baselineFlock(count);
    const runs = [
      baseline(count),
      volery(flock, { keys: NEAREST }),
      volery(flock),
      volery(flock, { threads: 2 }),
    ];
    lines.push([count, ...(await medians(runs, repeats)).map(({ cost }) => cost)].join(" "));
  }
  const input = `$costs << END\nbirds baseline "7 nearest" "all in view" "all in view, two threads"
${lines.join("\n")}\nEND
    set terminal svg size 720,400 font "sans-serif,13" background "white"
    set logscale xy; set grid; set key outside above; set format x "10^{%T}"
    set xlabel "birds"; set ylabel "nanoseconds for each bird and step"
    plot for [i=2:5] $costs using 1:i with linespoints lw 2 pt 7 ps 0.5 title columnhead`;
  writeFileSync(file, execFileSync("gnuplot", { input }));
}
