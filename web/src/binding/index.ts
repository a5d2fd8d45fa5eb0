// The entry "volery" of the npm package.
import { withEngine } from "./load";

export { VoleryError } from "./error";
export { Rows } from "./values";
export type { Limits, Moment, Neighbors, Options, Outcome, Points, Poses } from "./values";
export type { Setting, Settings, TransformOptions, Value } from "./values";
export { World } from "./world";

/** The names of the built-in scenes, the default first. */
export const sceneNames = (): Promise<string[]> => withEngine((engine) => engine.names(engine.exports.volery_scene_name));

/** The release, as in "1.2.3". */
export const version = (): Promise<string> => withEngine((engine) => engine.textAt(engine.exports.volery_version()));
