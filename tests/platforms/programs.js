// The programs that scripts/test builds, as tests in JavaScript call them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const output = (program, words) =>
  execFileSync(inProject(program), words.map(String), {
    cwd: inProject(""),
    encoding: "utf8",
    maxBuffer: 1 << 28,
  }).trim();

/** Calls `use` with the path of a file that is removed afterward. */
export function withScratchFile(name, use) {
  const folder = mkdtempSync(join(tmpdir(), "volery-"));
  try {
    return use(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The summary of `volery run WORDS`. */
export const run = (...words) => JSON.parse(output("build/bin/volery", ["run", ...words, "--json"]));

/** The same, for a scene given as text. */
export const runText = (toml, ...words) =>
  withScratchFile("scene.toml", (file) => {
    writeFileSync(file, toml);
    return run(file, ...words);
  });

/** See probe.c. */
const probe = (...words) => output("build/bin/volery_probe", words);

/** Each built-in scene's name and its number of birds. */
export const builtInScenes = () =>
  probe("scenes")
    .split("\n")
    .map((name) => ({ name, birds: run(name, "--steps", 0).birds }));

/** A built-in scene or a file with every key written out, and these settings over them. */
export const spelledOut = (scene, ...settings) => probe("take", "auto", 1, 0, scene, ...settings);
