import type { World } from "../binding/world";

// web/wasm/CMakeLists.txt lists what the element's script keeps of the engine.
/** The members of a `World` that the element offers. Its script leaves out the rest of the engine. */
export type ElementWorld = Pick<
  World,
  "birdCount" | "dimensions" | "size" | "stepsTaken" | "positions" | "velocities" | "hash" | "get" | "set" | "step"
>;

/** @internal */
export function elementWorldOf(world: World, changed: () => void): ElementWorld {
  return {
    get birdCount() {
      return world.birdCount;
    },
    get dimensions() {
      return world.dimensions;
    },
    get size() {
      return world.size;
    },
    get stepsTaken() {
      return world.stepsTaken;
    },
    positions: () => world.positions(),
    velocities: () => world.velocities(),
    hash: () => world.hash(),
    get: (key) => world.get(key),
    set(settings) {
      world.set(settings);
      changed();
    },
    step(steps = 1) {
      world.step(steps);
      changed();
    },
  };
}
