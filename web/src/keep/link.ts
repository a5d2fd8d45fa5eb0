// A link's fragment: v1=PACKED, which is a whole scene file, or scene=NAME; seed=N and embed may
// join either.
import type { App, Source } from "../app";
import { bytesOfBase64, through, urlBase64Of } from "../bytes";
import { sayError } from "../ui/message";
import { LARGEST_SCENE_BYTES } from "./files";

/** A link that is copied out of a sentence may bring its punctuation along. */
const partsOf = (fragment: string): URLSearchParams =>
  new URLSearchParams(fragment.slice(fragment.indexOf("#") + 1).trim().replace(/[.,;:!?)\]>"']{1,4}$/, ""));

export const isEmbed = (fragment: string): boolean => partsOf(fragment).has("embed");

export const isLink = (text: string): boolean => /#(embed&)?(v\d+|scene|seed)=/.test(text);

/** Past this much text, a scene is too long for the address bar. */
const LONGEST_ADDRESSED_SCENE = 200_000;
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 300;

/** A notebook's frame has none. */
export const hasAddress = (): boolean => /^(https?|file):$/.test(location.protocol);

async function fragmentOf(scene: string): Promise<string> {
  return `#v1=${urlBase64Of(await through(new CompressionStream("deflate"), scene))}`;
}

export async function linkTo(scene: string): Promise<string> {
  return (hasAddress() ? location.href.replace(/#.*/, "") : "index.html") + (await fragmentOf(scene));
}

/** Keeps the address a link to what the visitor has set up, so that a reload loses nothing. */
export function followInAddress(app: App): void {
  if (!hasAddress()) return;
  let turn = 0;
  /** A later update cancels it, as does a link that the visitor enters meanwhile. */
  async function update(asOpened: boolean): Promise<void> {
    const [mine, address] = [++turn, location.href];
    // The address changes before "hashchange" tells of it.
    const isWanted = (): boolean => mine === turn && location.href === address;
    if (!asOpened) await new Promise((resolve) => setTimeout(resolve, ADDRESS_DELAY_MS));
    if (!isWanted()) return;
    const { scene, seed, experiment } = app.source;
    let fragment = `#scene=${scene}${seed === undefined ? "" : `&seed=${seed}`}`;
    if (!asOpened || !app.builtIn || experiment) {
      const text = scene.length > LONGEST_ADDRESSED_SCENE ? scene : app.world.sceneText("plain");
      fragment = text.length > LONGEST_ADDRESSED_SCENE ? "#" : await fragmentOf(text);
    }
    if (isWanted()) history.replaceState(null, "", fragment);
  }
  app.on("tune", () => void update(false));
  app.on("choose", () => void update(true));
}

async function unpack(packed: string): Promise<string> {
  try {
    const deflated = bytesOfBase64(packed.replace(/\s/g, ""));
    const bytes = await through(new DecompressionStream("deflate"), deflated, LARGEST_SCENE_BYTES);
    return new TextDecoder().decode(bytes);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    throw new Error("it is cut short or damaged; copy all of it again", { cause: error });
  }
}

function check(parts: URLSearchParams): void {
  for (const [name, value] of parts) {
    if (/^v\d+$/.test(name) && name !== "v1") throw new Error("it needs a newer Volery");
    if (!["v1", "scene", "seed", "embed"].includes(name)) {
      throw new Error(`it has "${name.slice(0, 40)}", but a link has v1, scene, seed or embed`);
    }
    if (name === "seed" && !(/^\d+$/.test(value) && Number.isSafeInteger(Number(value)))) {
      throw new Error("its seed must be a whole number from 0 to 2^53 - 1");
    }
    if (name === "scene" && !/^[\w-]+$/.test(value)) {
      throw new Error("its scene must be the name of a built-in one, as in #scene=classic");
    }
  }
}

/** Opens a link or its fragment. If it is broken, says so and leaves the flock flying. */
export async function openFragment(app: App, link: string, how: "open" | "choose" = "choose"): Promise<void> {
  try {
    const parts = partsOf(link);
    check(parts);
    const [packed, name, seed] = [parts.get("v1"), parts.get("scene"), parts.get("seed")];
    let source: Source | undefined;
    if (packed !== null) source = { scene: await unpack(packed), label: "link" };
    else if (name !== null) source = { scene: name, fit: true };
    if (seed !== null) source = { ...(source ?? app.source), seed: Number(seed) };
    if (source) app[how](source);
    app.changed();
  } catch (error) {
    sayError("This link cannot be opened", error);
  }
}
