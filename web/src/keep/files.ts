import { make } from "../dom";

export const LARGEST_SCENE_BYTES = 64 << 20;

/** Some editors save UTF-16 with no mark; the zero half of an ASCII letter gives it away. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export async function readTextFile(file: File): Promise<string> {
  if (file.size > LARGEST_SCENE_BYTES) throw new Error("a scene file has at most 64 MB");
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) throw new Error("it is not text; choose a scene or a take, which end in .toml");
  return text;
}

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  // The browser may ask where to save before it reads.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 600_000);
}
