// Runs the code of some pages and times each block: node tests/docs/run.js [--full] PAGE...
// With --save FOLDER it only saves the blocks that have a file's name.
import { join } from "node:path";
import { parseArgs } from "node:util";

import { blocksOf } from "./pages.js";
import { runPage, save } from "./runner.js";

const { values, positionals } = parseArgs({
  options: { full: { type: "boolean" }, save: { type: "string" } },
  allowPositionals: true,
});

function runAndTime(page) {
  console.log(page);
  let last = performance.now();
  const afterBlock = (code) => {
    console.log(`${((performance.now() - last) / 1000).toFixed(1).padStart(6)} s  ${code.split("\n")[0]}`);
    last = performance.now();
  };
  try {
    runPage(page, { inFull: values.full, afterBlock });
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}

for (const page of positionals) {
  if (!values.save) runAndTime(page);
  else for (const { name, code } of blocksOf(page)) if (name) save(join(values.save, name), code);
}
