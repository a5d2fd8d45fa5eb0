// The pinned hashes, on each vector target and several counts of threads. scripts/test-platforms
// names another build's probe in PROBE, and its emulator in EMULATOR.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { describe, it } from "node:test";
import { promisify } from "node:util";

import { pinnedFlights } from "./pinned.js";
import { inProject } from "./programs.js";

const { PROBE = "build/bin/volery_probe", EMULATOR, MOST_STEPS = Infinity } = process.env;
const SHORT_FLIGHT = 100;

async function probe(...words) {
  const [program, ...rest] = [EMULATOR ?? [], inProject(PROBE), ...words].flat().map(String);
  const { stdout } = await promisify(execFile)(program, rest, { cwd: inProject("") });
  return stdout.trim().split(/\r?\n/);
}

const targets = await probe("simd");

describe(`${PROBE}, on ${targets.join(", ")}`, { concurrency: availableParallelism() }, () => {
  it("has a vector target beside the scalar one", () => {
    assert.ok(targets.includes("scalar") && targets.length > 1);
  });

  it("has a short and a long pinned flight of each built-in scene", async () => {
    for (const name of await probe("scenes")) {
      const lengths = pinnedFlights.filter(({ scene }) => scene === name).map(({ steps }) => steps);
      const pinned = lengths.some((steps) => steps <= SHORT_FLIGHT) && lengths.includes(1000);
      assert.ok(pinned, `add ${name} to tests/platforms/hashes.txt`);
    }
  });

  for (const { hash, steps, scene, settings, title } of pinnedFlights) {
    if (steps > Number(MOST_STEPS)) continue;
    it(title, async () => {
      const ways = [...targets.map((simd) => [simd, 1]), ["auto", 2], ["auto", 7]];
      for (const [simd, threads] of ways) {
        const [found] = await probe("hash", simd, threads, steps, scene, ...settings);
        assert.equal(found, hash, `${found} on ${simd} with ${threads} threads`);
      }
    });
  }
});
