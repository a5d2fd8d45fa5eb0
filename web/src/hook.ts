// window.__boids: how tests and scripts drive the page. Every call is synchronous.
import type { App } from "./app";
import type { Settings } from "./binding/values";
import { type Bird, positionsOf, toVectors, type Vector, velocitiesOf } from "./bird_objects";

/**
 * Every call is synchronous. One that steps or changes the birds also pauses live play until
 * resume(), so that no animation frame slips in between two calls. None is a step of undo.
 * setParams(), setBirds() and reseed() unlock a replay, and leave its timeline running.
 */
export interface Hook {
  /** Whether the engine runs. Until then it is false, and the only member. */
  readonly ready: true;
  /** Whether live play is held. */
  readonly paused: boolean;
  /** The number of steps since the start of the flight. */
  readonly step: number;
  /** The number of pictures drawn so far. */
  readonly framesDrawn: number;
  /** Holds live play. */
  pause(): void;
  /** Lets live play go on. */
  resume(): void;

  /** Takes so many steps, and then draws. */
  stepFrames(steps: number): void;
  /** Gives fresh birds at step 0, with the settings kept. */
  reseed(seed: number): void;
  /** Opens a built-in scene or TOML text exactly as written, whatever the window's size. */
  loadScene(nameOrToml: string): void;
  /** Sets keys, as in `{ "flock.cohesion": 3 }`, and moves the controls. For a bad one it throws, and changes nothing. */
  setParams(settings: Settings): void;
  /** Replaces the birds. Each is `{ x, y, vx, vy }`, with `z` and `vz` in 3D. Give velocities for all or for none. */
  setBirds(birds: readonly Bird[]): void;

  /** Each bird's position as `{ x, y }`, with `z` in 3D, in id order. */
  positions(): Vector[];
  /** Each bird's velocity in length/s, in the form of positions(). */
  velocities(): Vector[];
  /** The measure `polarization`, or null where it is undefined. */
  orderParameter(): number | null;
  /** The measure `spacing`, or null where it is undefined. */
  averageSpacing(): number | null;
  /** The measure `radius`, or null where it is undefined. */
  centroidRadius(): number | null;
  /** The 16 hex digits that `volery run` prints for the same scene, seed and step. */
  hash(): string;
  /** The take of the flight so far, as TOML. */
  take(): string;
}

declare global {
  interface Window {
    __boids: Hook | { readonly ready: false };
  }
}

/** Callers are plain JavaScript, and WebAssembly would read null as 0. */
function expect(holds: boolean, usage: string): void {
  if (!holds) throw new TypeError(`usage: ${usage}`);
}

const isTable = (value: unknown): boolean =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function createHook(app: App): Hook {
  const { player, world } = app;

  function measure(name: string): number | null {
    const value = world.measure(name);
    return Number.isNaN(value) ? null : value;
  }

  function pauseAndDraw(): void {
    player.paused = true;
    player.goal = undefined;
    app.changed("script");
  }

  /** A script's change is on purpose, so it ends a replay, though not its timeline. */
  function showChange(): void {
    player.lastStep = Infinity;
    pauseAndDraw();
  }

  return {
    ready: true,
    get paused() {
      return player.paused;
    },
    get step() {
      return world.stepsTaken;
    },
    get framesDrawn() {
      return player.framesDrawn;
    },
    pause() {
      player.paused = true;
    },
    resume() {
      player.paused = false;
    },

    stepFrames(steps) {
      // An event of the timeline may fail with some of the steps taken.
      try {
        world.step(steps);
      } finally {
        pauseAndDraw();
      }
    },
    reseed(seed) {
      expect(typeof seed === "number", "reseed(7)");
      app.reseed(seed);
      pauseAndDraw();
    },
    loadScene(nameOrToml) {
      expect(typeof nameOrToml === "string", 'loadScene("classic"), or TOML text');
      app.open({ scene: nameOrToml });
      pauseAndDraw();
    },
    setParams(settings) {
      expect(isTable(settings), 'setParams({"flock.cohesion": 3})');
      world.set(settings);
      showChange();
    },
    setBirds(birds) {
      expect(Array.isArray(birds) && birds.every(isTable), "setBirds([{x, y, vx, vy}])");
      const { dimensions } = world;
      world.setBirds(positionsOf(birds, dimensions), velocitiesOf(birds, dimensions));
      showChange();
    },

    positions: () => toVectors(world.positions(), world.dimensions),
    velocities: () => toVectors(world.velocities(), world.dimensions),
    orderParameter: () => measure("polarization"),
    averageSpacing: () => measure("spacing"),
    centroidRadius: () => measure("radius"),
    hash: () => world.hash(),
    take: () => world.takeText(),
  };
}
