// The programs that scripts/test builds, as tests in JavaScript call them.
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const output = (program, words) =>
  execFileSync(program, words.map(String), { encoding: "utf8", maxBuffer: 1 << 28 }).trim();

/** The summary of `volery run WORDS`. */
export const run = (...words) =>
  JSON.parse(output(inProject("build/bin/volery"), ["run", ...words, "--json"]));

/** The same, for a scene given as text. */
export function runText(toml, ...words) {
  const folder = mkdtempSync(join(tmpdir(), "volery-"));
  try {
    const file = join(folder, "scene.toml");
    writeFileSync(file, toml);
    return run(file, ...words);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** See probe.c. */
export const probe = (...words) => output(inProject("build/bin/volery_probe"), words);

/** Emulation is slow, so these can run side by side. */
export async function probeOnArm64(...words) {
  const command = [inProject("build/arm64/bin/volery_probe"), ...words.map(String)];
  const { stdout } = await promisify(execFile)("qemu-aarch64", command);
  return stdout.trim();
}

/** Each built-in scene's name and its number of birds. */
export const builtInScenes = () =>
  probe("scenes")
    .split("\n")
    .map((name) => ({ name, birds: run(name, "--steps", 0).birds }));
