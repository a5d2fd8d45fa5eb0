/** @typedef {import("./programs.js").Report} Report */

/**
 * Takes the runs in turn, so that a noisy moment touches all of them.
 * @param {import("./programs.js").Run[]} runs
 * @param {number} repeats
 * @returns {Promise<Report[]>} each run's median cost, and its hash
 */
export async function medians(runs, repeats) {
  /** @type {Report[][]} */
  const reports = runs.map(() => []);
  for (let round = 0; round < repeats; round++) {
    for (const [at, run] of runs.entries()) reports[at].push(await run());
  }
  return reports.map((all) => {
    const [{ hash }] = all;
    if (all.some((report) => report.hash !== hash)) throw new Error("The hash varies.");
    const costs = all.map(({ cost }) => cost).sort((a, b) => a - b);
    return { cost: (costs[(repeats - 1) >> 1] + costs[repeats >> 1]) / 2, hash };
  });
}
