// The manual's pages, and what tests and scripts need of one: its code, links and anchors.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import Slugger from "github-slugger";
import { marked } from "marked";

import { inProject } from "../platforms/programs.js";

/** The files in a folder of the project and below it, by their paths from the root. */
export const filesIn = (folder) =>
  readdirSync(inProject(folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name),
  );

export const pages = [...readdirSync(inProject("")), ...filesIn("docs")].filter((path) => path.endsWith(".md"));

function tokensOf(file) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(file, "utf8")), (token) => {
    if (token.type !== "space") tokens.push(token);
  });
  return tokens;
}

/**
 * Each block of code. `name` is the word after its language, as in ```toml my.toml, and `notRun`
 * the reason that a comment before it gives: <!-- not run: it needs a GPU -->
 */
export const blocksOf = (file) =>
  tokensOf(file).flatMap((token, index, tokens) => {
    if (token.type !== "code") return [];
    const [language, name] = (token.lang ?? "").split(/\s+/);
    const notRun = tokens[index - 1]?.raw.match(/<!-- not run: (.+?) -->\s*$/s)?.[1];
    return { language, name, notRun, code: `${token.text}\n` };
  });

/** Where its links and pictures point. */
export const linksOf = (file) =>
  tokensOf(file).flatMap(
    (token) => token.href ?? (token.type === "html" && token.raw.match(/(?<=\b(?:src|href)=")[^"]+/g) || []),
  );

const plainText = (token) => token.tokens?.map(plainText).join("") ?? token.text;

/** Those of its headings, as GitHub makes them. */
export function anchorsOf(file) {
  const slugger = new Slugger();
  const headings = tokensOf(file).filter(({ type }) => type === "heading");
  return headings.map((heading) => slugger.slug(plainText(heading)));
}
