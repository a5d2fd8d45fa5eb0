// Prints the parts of docs/reference/javascript.md as JSON, from the doc comments of the source.
// scripts/refresh-reference puts them in place.
import { readFileSync } from "node:fs";
import { posix } from "node:path";

import ts from "typescript";

import { inWeb } from "./esbuild.js";

/** @param {string} file */
const parse = (file) => ts.createSourceFile(file, readFileSync(inWeb(`src/${file}.ts`), "utf8"), ts.ScriptTarget.Latest, true);

/** @param {ts.Node} node */
const nameOf = (node) =>
  ts.getNameOfDeclaration(/** @type {ts.Declaration} */ (ts.isVariableStatement(node) ? node.declarationList.declarations[0] : node))?.getText() ?? "";

/**
 * The declarations that a file exports, wherever they stand.
 * @param {string} file
 * @returns {ts.Node[]}
 */
function exportsOf(file) {
  return parse(file).statements.flatMap((node) => {
    if (!ts.isExportDeclaration(node)) return node.getText().startsWith("export ") ? [node] : [];
    if (!node.moduleSpecifier || !node.exportClause || !ts.isNamedExports(node.exportClause)) return [];
    const names = node.exportClause.elements.map(nameOf);
    const source = posix.join(posix.dirname(file), node.moduleSpecifier.getText().slice(1, -1));
    return exportsOf(source).filter((declaration) => names.includes(nameOf(declaration)));
  });
}

/** @param {ts.Node} node */
function commentOf(node) {
  const comment = ts.getTextOfJSDocComment(ts.getJSDocCommentsAndTags(node).find(ts.isJSDoc)?.comment);
  if (!comment) throw new Error(`${node.getText().split("\n")[0]} is public, so it needs a doc comment`);
  // Calls and literals are code, marked or not.
  return comment.replace(/`[^`]*`|\b[\w.]+\(\)|"[\w.]*"/g, (code) => `\`${code.replaceAll("`", "")}\``);
}

/**
 * Up to its body, on one line, and without the words that a user never writes.
 * @param {ts.Node} node
 */
function signatureOf(node) {
  const text = node.getText().replace(/\/\*\*.*?\*\//gs, "").replace(/\s+/g, " ");
  if (ts.isVariableStatement(node)) return text.replace(/^export const (\w+) = (.*?) =>.*/, "$1$2");
  const body = /** @type {{ body?: ts.Node }} */ (node).body?.getText().replace(/\s+/g, " ") ?? "";
  return text.slice(0, text.length - body.length).replace(/^get (\w+)\(\)/, "$1").replace(/\b(export|static|override|readonly) |[; ]+$/g, "")
    .replace(/(?<=[(<]) |,? (?=\)|>$)/g, "");
}

/** @type {(level: number, name: string, code: string, node: ts.Node) => string} */
const entry = (level, name, code, node) => `${"#".repeat(level)} \`${name}\`\n\n\`\`\`ts\n${code}\n\`\`\`\n\n${commentOf(node)}\n\n`;

/** @type {(heading: string, rows: string[][]) => string} */
const table = (heading, rows) =>
  `| ${heading} | meaning |\n| --- | --- |\n${rows.map(([code, text]) => `| \`${code?.replaceAll("|", "\\|")}\` | ${text?.replace(/\s+/g, " ")} |\n`).join("")}\n`;

/** @param {readonly ts.Node[]} members */
const memberTable = (members) => table("member", members.map((member) => [signatureOf(member), commentOf(member)]));

/** @param {ts.ClassElement} member */
const isPublic = (member) =>
  !nameOf(member).startsWith("#") && !/^protected |@internal|^\s*override readonly name/.test(member.getText() + ts.getJSDocTags(member).map((tag) => tag.getText()).join());

/** @param {ts.ClassDeclaration} node */
function classEntries(node) {
  const name = nameOf(node);
  const constructor = node.members.filter(isPublic).find(ts.isConstructorDeclaration);
  const members = node.members.filter(isPublic).filter((member) => member !== constructor);
  const made = constructor && signatureOf(constructor).replace("constructor", `new ${name}`);
  let text = entry(3, name, made ?? `class ${name}`, node);
  if (constructor && ts.getJSDocCommentsAndTags(constructor).length > 0) text += `${commentOf(constructor)}\n\n`;
  const fields = constructor?.parameters.filter((parameter) => parameter.modifiers) ?? [];
  if (fields.length > 0) text += memberTable(fields);
  if (members.length > 0) text += `${members.map((member) => `[\`${nameOf(member)}\`](#${(name + nameOf(member)).toLowerCase()})`).join(" · ")}\n\n`;
  for (const member of members) {
    const owner = member.getText().startsWith("static ") ? name : name.toLowerCase();
    text += entry(4, `${name}.${nameOf(member)}`, `${owner}.${signatureOf(member)}`, member);
  }
  return text;
}

/** @param {ts.Node} node */
function entriesOf(node) {
  if (ts.isClassDeclaration(node)) return classEntries(node);
  if (!ts.isInterfaceDeclaration(node) || node.members.some(ts.isIndexSignatureDeclaration)) return entry(3, nameOf(node), signatureOf(node), node);
  const base = node.heritageClauses?.[0]?.types[0]?.getText();
  const inherited = base ? ` It also has the members of [\`${base}\`](#${base.toLowerCase()}).` : "";
  return `### \`${nameOf(node)}\`\n\n${commentOf(node)}${inherited}\n\n${memberTable(node.members)}`;
}

/** The classes come first, the largest first of all, and then the functions and the types. */
function moduleEntries(/** @type {string} */ file) {
  const rank = (/** @type {ts.Node} */ node) => (ts.isClassDeclaration(node) ? node.members.length + 1 : Number(ts.isVariableStatement(node)));
  return exportsOf(file).sort((a, b) => rank(b) - rank(a)).map(entriesOf).join("");
}

/** Its attributes and events are tags of the class's comment. */
function elementEntries() {
  const [element] = exportsOf("element/volery_flock").filter(ts.isClassDeclaration);
  if (!element) throw new Error("found no element");
  const tagged = (/** @type {string} */ name) =>
    ts.getJSDocTags(element).filter((tag) => tag.tagName.text === name).map((tag) => (ts.getTextOfJSDocComment(tag.comment) ?? "").split(/ (.*)/s));
  return `${commentOf(element)}\n\n${table("attribute", tagged("attribute"))}${table("event", tagged("fires"))}`
    + memberTable(element.members.filter(ts.isGetAccessor)) + moduleEntries("element/index");
}

const hook = exportsOf("hook").filter(ts.isInterfaceDeclaration).map((node) => `${commentOf(node)}\n\n${memberTable(node.members)}`);
console.log(JSON.stringify({ engine: moduleEntries("binding/index"), element: elementEntries(), three: moduleEntries("three/index"), hook: hook.join("") }));
