// The HTML that puts the flock on the screen into another site.
import type { App } from "../app";

/** Apostrophes around it keep the quotation marks of JSON and TOML readable. */
function attribute(name: string, value: string): string {
  const escaped = value.replaceAll("&", "&amp;").replaceAll("'", "&#39;").replaceAll("<", "&lt;");
  return value.includes('"') ? ` ${name}='${escaped}'` : ` ${name}="${escaped}"`;
}

/** Each would be an entity in the attribute, so a rule gets TOML's other quotes where they mean the same. */
const withoutApostrophes = (toml: string): string => toml.replace(/= '''(\n[^'"\\]*)'''/g, '= """$1"""');

function attributesOf({ world, builtIn }: App): Record<string, string | undefined> {
  const changes = builtIn && world.changesTo(builtIn.name);
  if (!changes) return { scene: `\n${withoutApostrophes(world.sceneText("brief"))}` };
  const { "flock.count": count, seed, ...others } = changes;
  const settings = Object.keys(others).length > 0 ? JSON.stringify(others) : undefined;
  return { scene: builtIn.name, count: count?.toString(), seed: seed?.toString(), settings };
}

export function snippetOf(app: App): string {
  const attributes = Object.entries(attributesOf(app)).map(([name, value]) => (value ? attribute(name, value) : ""));
  return `<script src="volery-flock.js" async></script>\n<volery-flock${attributes.join("")}></volery-flock>\n`;
}
