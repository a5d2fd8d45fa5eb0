// Makes the pictures that are named, or all of them, and packs each into docs/pictures.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";

import { inProject } from "../../tests/platforms/programs.js";
import { shell } from "./commands.js";
import { PICTURES } from "./list.js";

const NARROW = "scale='min(iw,900)':-2:flags=lanczos";

/** FFmpeg's options for each ending. */
const PACKING = {
  ".jpg": `-vf "${NARROW}" -pix_fmt yuvj420p -q:v 5`,
  ".png": `-vf "${NARROW},split[a][b];[a]palettegen=max_colors=128[p];[b][p]paletteuse=dither=none"`,
  ".webp": "-vf scale=576:-1:flags=area -c:v libwebp_anim -quality 45 -loop 0",
};

/** @type {(picture: string, name: string) => boolean} */
const isCalled = (picture, name) => picture.startsWith(`${name}.`) || picture.startsWith(`${name}/`);

const names = process.argv.slice(2);
const all = Object.keys(PICTURES);
const unknown = names.filter((name) => !all.some((picture) => isCalled(picture, name)));
if (unknown.length > 0) {
  console.error(`No picture is called ${unknown.join(" or ")}. These exist: ${all.join(", ")}`);
  process.exit(2);
}

const isWanted = (/** @type {string} */ picture) =>
  names.length > 0 ? names.some((name) => isCalled(picture, name)) : picture !== "sizes.svg";

const folder = mkdtempSync(join(tmpdir(), "volery-"));
try {
  symlinkSync(inProject("examples"), join(folder, "examples"));
  process.chdir(folder);
  for (const picture of all.filter(isWanted)) {
    const made = await PICTURES[picture]();
    const target = inProject(`docs/pictures/${picture}`);
    mkdirSync(dirname(target), { recursive: true });
    if (extname(picture) === ".svg") copyFileSync(made, target);
    else shell(`ffmpeg -v error -y -i "$1" ${PACKING[extname(picture)]} -bitexact "$2"`, made, target);
    console.log(`${String(Math.ceil(statSync(target).size / 1000)).padStart(4)} KB  ${picture}`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
