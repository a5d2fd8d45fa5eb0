// Pictures that commands make. Each function writes into the working directory, and returns its file.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter } from "node:path";

import { blocksOf } from "../../tests/docs/pages.js";
import { inProject } from "../../tests/platforms/programs.js";

/** @type {(script: string, ...words: string[]) => void} */
export function shell(script, ...words) {
  const env = { ...process.env, PATH: inProject("build/bin") + delimiter + process.env.PATH };
  execFileSync("bash", ["-euo", "pipefail", "-c", script, "bash", ...words], { env, stdio: ["ignore", "ignore", "inherit"] });
}

/**
 * Saves the files that a page of the manual lists, and returns its first block that holds the text.
 * @type {(page: string, text: string) => string}
 */
export function codeIn(page, text) {
  const blocks = blocksOf(inProject(`docs/${page}`));
  for (const { name, code } of blocks) if (name && !name.includes("/")) writeFileSync(name, code);
  const found = blocks.find(({ code }) => code.includes(text));
  if (!found) throw new Error(`no block of docs/${page} holds "${text}"`);
  return found.code;
}

/**
 * Runs the manual's own commands for a file, so that the two cannot differ.
 * @type {(page: string, file: string) => string}
 */
export function asTheManualSays(page, file) {
  shell(codeIn(page, ` ${file}`));
  return file;
}

/**
 * Lays the files that match a pattern side by side, as a grid such as "4x2".
 * @type {(pattern: string, grid: string) => string}
 */
export function tiled(pattern, grid) {
  shell('ffmpeg -v error -y -pattern_type glob -i "$1" -vf "tile=$2:padding=6:color=white" tiled.png', pattern, grid);
  return "tiled.png";
}

/** Larger than it is shown, and with an end that fades into its start, so that it loops. */
export function murmuration() {
  shell(`volery render starlings --skip 4.6 --seconds 7.4 --fps 15 --size 1280x800 \\
           --set 'view.camera_target=[6,0,43]' --set view.zoom=1.08 -o 'frame_###.png'
         ffmpeg -v error -framerate 15 -start_number 9 -i frame_%03d.png -framerate 15 -t 0.6 -i frame_%03d.png \\
           -filter_complex xfade=duration=0.6:offset=6.2 -c:v ffv1 loop.mkv`);
  return "loop.mkv";
}

export function skies() {
  let count = 0;
  for (const camera of ["[50,0,2] [50,100,20]", "[50,0,60] [50,100,41]"]) {
    for (const sky of ["dusk", "day", "winter", "underwater"]) {
      shell(
        `volery render classic --set flock.count=0 --set 'world.size=[100,100,100]' --set world.edges=open \\
           --set view.sky=$1 --set "view.camera_position=$3" --set "view.camera_target=$4" --size 720x404 -o sky_$2.png`,
        sky, String(count++), ...camera.split(" "),
      );
    }
  }
  return tiled("sky_*.png", "4x2");
}

export function gatheringWord() {
  shell(`volery render classic --set flock.count=3000 --set 'world.size=[1200,600]' --set fields.title.kind=shape \\
           --set fields.title.text=Hello --skip 0.9 --seconds 3 --fps 1 --size 448x224 -o 'word_##.png'`);
  return tiled("word_*.png", "3x1");
}
