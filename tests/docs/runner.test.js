// The runner notices a page that is wrong.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

import { withScratchFile } from "../platforms/programs.js";
import { runPage } from "./runner.js";

const block = (opening, code) => `\`\`\`${opening}\n${code}\n\`\`\`\n`;

const run = (text) =>
  withScratchFile("page.md", (page) => {
    writeFileSync(page, text);
    runPage(page);
  });

test("a wrong block fails its page, unless it is marked as not run", () => {
  for (const [opening, code, message] of [
    ["toml", "flock.cout = 3", /count/],
    ["sh", "volery render classic --secnds 9 -o a.png\ntrue", /did you mean --seconds/],
    ["js", "console.log(1 + 1); // 3", /does not print "3"/],
    ["c", "int main(void) { return 1; }", /block failed/],
  ]) {
    assert.throws(() => run(block(opening, code)), message);
    run(`<!-- not run: it is wrong -->\n${block(opening, code)}`);
  }
});

test("a block inside a list runs too", () => {
  assert.throws(() => run(`1. Type this:\n\n${block("sh", "false").replace(/^/gm, "   ")}`), /block failed/);
});

test("a quotation must match its file", () => {
  assert.throws(() => run(block("cpp src/fields/vortex.cpp", "int absent;")), /misquotes/);
});
