// Every file of docs/pictures, and how it is made.
import { readdirSync } from "node:fs";
import { basename, resolve } from "node:path";

import { inProject } from "../../tests/platforms/programs.js";
import { asTheManualSays, gatheringWord, murmuration, shell, skies } from "./commands.js";
import * as diagrams from "./diagrams.js";
import * as screens from "./screens.js";

/** @type {(page: string, file: string) => () => string} */
const from = (page, file) => () => asTheManualSays(page, file);

/** @type {(file: string, script: string) => () => string} */
const by = (file, script) => () => {
  shell(script, resolve(file), inProject(""));
  return file;
};

const scenes = readdirSync(inProject("scenes")).filter((file) => file.endsWith(".toml")).map((file) => basename(file, ".toml"));

/** @type {Record<string, () => string | Promise<string>>} */
export const PICTURES = {
  "murmuration.webp": murmuration,
  "page.jpg": screens.thePage,

  "tutorial/inspect.jpg": screens.inspecting,
  "tutorial/hunter.jpg": screens.hunted,
  "tutorial/rule.jpg": screens.ruled,
  "tutorial/keep.jpg": screens.keeping,
  "tutorial/film.jpg": from("tutorial.md", "hello.png"),
  "tutorial/site.jpg": screens.tutorialSite,

  ...Object.fromEntries(scenes.map((scene) => [`scenes/${scene}.jpg`, from("gallery.md", `${scene}.png`)])),

  "rules.svg": diagrams.rules,
  "nearest.svg": diagrams.nearest,
  "vicsek_rule.svg": diagrams.vicsek,
  "zones.svg": diagrams.zones,

  "skies.jpg": skies,
  "figure.png": gatheringWord,
  "exposure.jpg": by("ribbons.png", "volery render examples/ribbons.toml --skip 8 --exposure 10 -o ribbons.png"),
  "header.jpg": screens.header,
  "three.jpg": screens.lighthouse,

  "maps.png": from("maps.md", "maps.png"),
  "study.png": by("fit.png", "examples/fish_study.sh"),
  "vicsek.png": from("validation.md", "vicsek.png"),
  "binder.png": from("validation.md", "binder.png"),
  "couzin.png": from("validation.md", "couzin.png"),
  "memory_loop.png": from("validation.md", "memory_loop.png"),
  "sizes.svg": by("sizes.svg", '"$2/bench/run" --plot "$1"'),
};
