// The values that users give and get.

/** Points, as x, y (and z) of each in turn, or as one list for each. */
export type Points = ArrayLike<number> | readonly ArrayLike<number>[];

/** Many rows of numbers as a key's value, such as a mesh's vertices: `new Rows(positions, 3)`. */
export class Rows {
  constructor(
    /** All numbers, row by row. */
    readonly numbers: ArrayLike<number>,
    /** How many numbers make a row. */
    readonly columns: number,
  ) {}
}

/** A key's value, as get() returns it. */
export type Value = number | boolean | string | Value[];

/** A key's value as you give it, or a table of further keys. */
export type Setting = number | boolean | string | ArrayLike<number> | readonly Setting[] | Rows | Settings;

/** Keys of a scene, dotted or nested: `{ "flock.count": 500 }` or `{ flock: { count: 500 } }`. */
export interface Settings {
  readonly [key: string]: Setting;
}

/** A world's limits. Neither changes a flight. */
export interface Limits {
  /** Lowers the limit on the number of birds. */
  maxBirds?: number;
  /** Above 0, the world records a take for takeText(), which ends at so many bytes. */
  maxTakeBytes?: number;
}

/** The options of World.create(). */
export interface Options extends Limits {
  /** Replaces the scene's seed. */
  seed?: number;
}

/** Which birds to draw, and at what moment. */
export interface Moment {
  /** The one species to draw. Without it, all birds. */
  species?: string;
  /** The birds are as they were so many seconds ago, from 0 to dt. */
  lag?: number;
}

/** The options of transforms(). */
export interface TransformOptions extends Moment {
  /** Which axis points up. With "z", the default, a model faces +x. With "y", as in glTF, it faces +z, and (x, y, z) becomes (x, z, -y). */
  up?: "y" | "z";
  /** An array to fill from its start, in place of a new one. */
  into?: Float32Array;
}

/** What animation needs, with an item for each bird in id order. */
export interface Poses {
  /** The birds' ids. */
  ids: Uint32Array;
  /** What each bird is doing, as an index into `stateNames`. */
  states: Uint8Array;
  /** "flying", "perched", and for a hunter "attacking" and "resting". */
  stateNames: string[];
  /** The phase of the wings' or the tail's beat, from 0 to 1: highest at 1/4, lowest at 3/4. */
  phases: Float32Array;
  /** The beat's strength, from 0 in a glide to 1. */
  flapping: Float32Array;
  /** The bank in radians, right wing down. */
  banks: Float32Array;
}

/** Something that happened to the bird `id`. Its step, time and position are as that step began. */
export interface Outcome {
  /** The step in which it happened, counted from 0. */
  step: number;
  /** The seconds of flight. */
  time: number;
  /** What happened. Later releases may add kinds. */
  kind: "attack" | "strike" | "catch" | "land" | "take_off";
  /** The hunter, or the bird that lands or takes off. */
  id: number;
  /** The id of a hunter's prey. */
  other: number;
  /** Where the bird `id` was. z is 0 in a 2D world. */
  position: [x: number, y: number, z: number];
}

/** Whom each bird heeds: that with the index i heeds `ids.subarray(starts[i], starts[i + 1])`. */
export interface Neighbors {
  /** Where each bird's list begins in `ids`, and last where all end. */
  starts: Uint32Array;
  /** All the lists, one after another. */
  ids: Uint32Array;
}
