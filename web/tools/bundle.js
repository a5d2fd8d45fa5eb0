// Writes the one-file page: node web/tools/bundle.js MODULE.wasm PAGE.html
import { readFile, rename, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

/** @param {string} name */
const inWeb = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/**
 * esbuild escapes whatever would end a script or style element.
 * @param {string} entry
 */
async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [inWeb(entry)],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  });
  return outputFiles.map((file) => file.text.trim()).join("\n");
}

const [modulePath, pagePath] = process.argv.slice(2);
if (modulePath === undefined || pagePath === undefined) {
  throw new Error("usage: bundle.js MODULE.wasm PAGE.html");
}

/** @type {Record<string, string>} */
const parts = {
  style: `<style>${await bundle("src/style.css")}</style>`,
  module: gzipSync(await readFile(modulePath), { level: 9 }).toString("base64"),
  script: `<script>${await bundle("src/main.ts")}</script>`,
};
const template = await readFile(inWeb("page.html"), "utf8");
const page = template.replace(/<!-- (\w+) -->/g, (comment, name) => parts[name] ?? comment);
await writeFile(`${pagePath}.part`, page);
await rename(`${pagePath}.part`, pagePath);
