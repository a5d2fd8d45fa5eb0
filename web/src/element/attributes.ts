// What the element's attributes mean, in keys of a scene.
import { VoleryError } from "../binding/error";
import type { Settings, Value } from "../binding/values";

/** A change to one of these starts the flight again. */
export const OPENING = ["scene", "seed", "settings"] as const;

/** The scene, as it was before any attribute changed it. */
export interface Written {
  /** "flock", and "species.NAME" for each other one. */
  speciesTables: string[];
  get(key: string): Value | undefined;
}

type Look = (value: string, written: Written) => Record<string, Value>;

export function numberIn(text: string): number {
  const number = Number(text);
  if (!Number.isFinite(number)) throw new VoleryError(`"${text}" is not a number`);
  return number;
}

/** Of those keys that are set. */
const multiplied = (keys: string[], factor: string, written: Written): Record<string, Value> =>
  Object.fromEntries(
    keys.filter((key) => written.get(key) !== undefined).map((key) => [key, Number(written.get(key)) * numberIn(factor)]),
  );

/** These change a flight under way. The first two come as "#rrggbbaa", and several colors with commas between them. */
export const LOOKS: Record<string, Look> = {
  color(color, { speciesTables }): ReturnType<Look> {
    if (color.includes(",")) return { "view.palette": color.split(","), "view.color_by": "heading" };
    return { ...Object.fromEntries(speciesTables.map((table) => [`${table}.color`, color])), "view.color_by": "none" };
  },
  background: (color) => ({ "view.background": color }),
  sky: (sky) => ({ "view.sky": sky }),
  shape: (shape) => ({ "view.shape": shape, "flock.shape": shape }),
  scale: (factor, written) =>
    multiplied(["view.bird_size", ...written.speciesTables.map((table) => `${table}.size`)], factor, written),
  speed: (factor, written) => multiplied(["view.playback_speed"], factor, written),
};

export const COLORS = ["color", "background"];

export const ATTRIBUTES = [...OPENING, ...Object.keys(LOOKS), "count", "avoid", "pointer", "paused"];

export function settingsIn(json: string | undefined): Settings {
  try {
    return JSON.parse(json ?? "{}") as Settings;
  } catch (error) {
    throw new VoleryError(`settings must be JSON such as {"flock.cohesion": 3}: ${String(error)}`);
  }
}
