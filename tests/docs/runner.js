// Runs the code of a page as a reader would: block by block, in one new folder that holds a copy of
// examples/. A block with a file's name after its language is saved under that name first.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

import { inProject } from "../platforms/programs.js";
import { blocksOf } from "./pages.js";

const build = resolve(process.env.VOLERY_BUILD ?? inProject("build"));

const compileAndRun = (compiler, standard) => (file) => [
  [compiler, standard, "-Wall", "-Wextra", "-pedantic-errors", `-I${inProject("include")}`, file,
    "-o", "../program", `-L${build}`, `-Wl,-rpath,${build}`, "-lvolery", "-lm"],
  ["../program"],
];

/** For each language that runs, the commands that run a file of it. */
const LANGUAGES = {
  sh: (file) => [["bash", "-euo", "pipefail", file]],
  toml: (file) => [["volery", "run", file, "--steps", "10"]],
  python: (file) => [["python3", "-W", "error", file]],
  js: (file) => [["node", file]],
  c: compileAndRun("cc", "-std=c99"),
  cpp: compileAndRun("c++", "-std=c++20"),
};

const INSTALLS = /\b(sudo|curl|wget|git clone|(apt|apt-get|pip3?|npm|brew|conda) install)\b/;

export function save(file, text) {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** Installs Volery into `home`, and gives the environment in which a reader has it. */
function install(home, inFull) {
  const program = (name) => (inFull ? join(build, "bin", name) : inProject("tests/docs/abridged"));
  const links = {
    "bin/volery": program("volery"),
    "bin/volery-mpi": program("volery-mpi"),
    "bin/python3": "/usr/bin/python3",
    "node_modules/volery": join(build, "npm"),
    "node_modules/three": inProject("node_modules/three"),
  };
  for (const [link, target] of Object.entries(links)) {
    fs.mkdirSync(dirname(join(home, link)), { recursive: true });
    fs.symlinkSync(target, join(home, link));
  }
  save(join(home, "package.json"), '{ "type": "module" }');
  fs.cpSync(inProject("examples"), join(home, "work/examples"), { recursive: true });
  return {
    ...process.env,
    PATH: join(home, "bin") + delimiter + process.env.PATH,
    PYTHONPATH: join(build, "python"),
    NODE_OPTIONS: "--preserve-symlinks",
    VOLERY_BUILD: build,
    // Open MPI on this machine alone, with no ssh, on any number of cores, and as root too.
    OMPI_MCA_plm_rsh_agent: "false",
    OMPI_MCA_pml: "ob1",
    OMPI_MCA_btl: "self,vader",
    OMPI_MCA_btl_vader_single_copy_mechanism: "none",
    OMPI_ALLOW_RUN_AS_ROOT: "1",
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: "1",
    OMPI_MCA_rmaps_base_oversubscribe: "1",
    PRTE_MCA_rmaps_default_mapping_policy: ":oversubscribe",
  };
}

/** A comment after print(...) or console.log(...) states a line of the output. */
const statedLines = (code) =>
  [...code.matchAll(/^(?:print\(.*\) +#|console\.log\(.*\); +\/\/) (.+)$/gm)].map((match) => match[1]);

function runBlock(language, file, code, options) {
  let printed = "";
  for (const [program, ...words] of LANGUAGES[language](file)) {
    const { status, error, stdout, stderr } = spawnSync(program, words, options);
    if (status !== 0) assert.fail(`This block failed:\n\n${code}\n${error ?? stderr}`);
    printed = stdout;
  }
  for (const line of statedLines(code)) {
    assert.ok(printed.split("\n").includes(line), `This block does not print "${line}":\n\n${code}\n${printed}`);
  }
}

/** Throws at the first block that fails. Unless `inFull`, long flights are cut short; see abridged. */
export function runPage(page, { inFull = false, afterBlock } = {}) {
  const home = fs.mkdtempSync(join(tmpdir(), "volery-"));
  try {
    const options = { cwd: join(home, "work"), env: install(home, inFull), encoding: "utf8", maxBuffer: 1 << 28 };
    const earlier = {};
    for (const { language, name, notRun, code } of blocksOf(page)) {
      if (name?.includes("/") && fs.existsSync(inProject(name))) {
        assert.ok(fs.readFileSync(inProject(name), "utf8").includes(code), `The page misquotes ${name}`);
        continue;
      }
      if (name) save(join(options.cwd, name), code);
      if (notRun || !Object.hasOwn(LANGUAGES, language)) continue;
      assert.ok(!INSTALLS.test(code), `A test must not install or download. Mark this as not run:\n\n${code}`);

      // A script that imports nothing goes on from the one before it.
      const goesOn = !name && ["python", "js"].includes(language) && !/^(import|from) /m.test(code);
      earlier[language] = (goesOn ? (earlier[language] ?? "") : "") + code;
      const file = name ?? `block.${language}`;
      save(join(options.cwd, file), earlier[language]);
      runBlock(language, file, code, options);
      afterBlock?.(code);
    }
  } finally {
    fs.rmSync(home, { recursive: true });
  }
}
