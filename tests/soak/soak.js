// Long flights must not grow in memory; scripts/soak runs this.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { it } from "node:test";

import { inProject } from "../platforms/programs.js";
import { describePage } from "../web/fixture.js";
import { MOVING, PAGE } from "../web/visitor.js";
import { actAtRandom, seededRandom } from "./random_input.js";

const MB = 1 << 20;
const TAKE_CAP = 32 * MB;
const MINUTES = Number(process.env.MINUTES);
const inMB = (bytes) => `${(bytes / MB).toFixed(1)} MB`;

it("a million steps of ravens, with outputs", async (context) => {
  const words = "run ravens --steps 1000000 --every 20 -o /dev/null --metrics -".split(" ");
  const flight = spawn(inProject("build/bin/volery"), words, { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(flight, "exit");
  const resident = [];
  for await (const row of createInterface(flight.stdout)) {
    if (!/^([1-9]0|98)0000,/.test(row)) continue;
    resident.push(1024 * /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${flight.pid}/status`, "utf8"))[1]);
  }
  assert.deepEqual(await ended, [0, null]);
  context.diagnostic(`each 100,000 steps: ${resident.map(inMB).join(", ")}`);
  assert.equal(resident.length, 10);
  assert.ok(Math.max(...resident) - resident[0] < 0.25 * MB);
});

function keepEngineMemory() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...given) => {
    const instance = await instantiate(...given);
    window.engineMemory = instance.exports.memory;
    return instance;
  };
}

const engineBytes = (page) => page.evaluate(() => window.engineMemory.buffer.byteLength);

/** In one and the same state of the page, after collecting garbage. */
async function memoryOf(page) {
  await page.hook("loadScene", "ravens");
  await page.hook("resume");
  await page.animationFrames(30);
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  await session.detach();
  return { engine: await engineBytes(page), script: usedSize, nodes, listeners: jsEventListeners };
}

describePage("the page", PAGE, (test) => {
  test("a take that is never ended stops at its cap", async (page, context) => {
    await page.hook("loadScene", "[flock]\ncount = 1");
    await page.hook("stepFrames", 1);
    const before = await engineBytes(page);
    await page.evaluate(() => {
      const points = Array.from({ length: 200 }, (_, index) => [index / 7, index / 3]);
      for (let event = 0; event < 12000; event++) {
        window.__boids.setParams({ "fields.way.kind": "path", "fields.way.points": points });
      }
    });
    const growth = (await engineBytes(page)) - before;
    context.diagnostic(`grew by ${inMB(growth)}`);
    assert.match(await page.evaluate(() => window.__boids.take().slice(0, 80)), /it is full/);
    assert.ok(growth < 1.05 * TAKE_CAP);
  });

  test(`${MINUTES} minutes of random input`, async (page, context) => {
    const random = seededRandom(1);
    const samples = [];
    let actions = 0;
    for (let tenth = 0; tenth < 10; tenth++) {
      for (const end = Date.now() + MINUTES * 6000; Date.now() < end; actions++) await actAtRandom(page, random);
      samples.push(await memoryOf(page));
      const { engine, script, nodes, listeners } = samples.at(-1);
      context.diagnostic(
        `${actions} actions: engine ${inMB(engine)}, script ${inMB(script)}, ${nodes} nodes, ${listeners} listeners`,
      );
    }
    // The first two tenths meet the largest flock and window, and compile the script.
    const [early, late] = [samples[1], samples.at(-1)];
    assert.ok(late.engine - early.engine <= TAKE_CAP);
    assert.ok(late.script - early.script < MB);
    assert.ok(late.nodes < 1.2 * early.nodes && late.listeners < 1.2 * early.listeners);
  });
}, { ...MOVING, beforeLoad: keepEngineMemory });
