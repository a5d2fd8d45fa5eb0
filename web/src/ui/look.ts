// The Look tab: ready-made looks, colors and shapes, and a word for the birds to form.
import type { App } from "../app";
import { byId, element, make } from "../dom";
import type { Key, Look } from "../engine/reports";
import { type Change, colorBox, type Control, menu, slider, speciesName, tableList } from "./controls";

const SEE_THROUGH = "transparent";
const PLAIN = "plain color";

function showPresets(app: App, { presets }: Look): (look: Look) => void {
  const buttons = presets.map(([name, [top, bottom, bird]], index) => {
    const picture = make("span", { className: "picture" });
    picture.style.cssText = `background-image: linear-gradient(${top}, ${bottom}); color: ${bird}`;
    const onclick = (): void => {
      app.tune(`Look: ${name}`, () => {
        app.world.takeLook(index);
      });
    };
    return make("button", { onclick }, picture, name);
  });
  byId("presets").append(...buttons);
  return (look) => {
    for (const [index, button] of buttons.entries()) button.ariaCurrent = String(look.presets[index]?.[2]);
  };
}

function showPalettes({ palettes }: Look, change: Change): (chosen: Key | undefined) => void {
  const buttons = palettes.map(([name, colors]) => {
    const button = make("button", { ariaLabel: `${name} palette`, title: name });
    button.style.background = `linear-gradient(90deg, ${colors.join()})`;
    button.addEventListener("click", () => {
      change(button.ariaPressed === "true" ? undefined : colors);
    });
    return button;
  });
  byId("palettes").append(...buttons);
  return (chosen) => {
    for (const [index, button] of buttons.entries()) {
      button.ariaPressed = String(String(chosen?.value) === String(palettes[index]?.[1]));
    }
  };
}

function showWord(app: App): (word: string) => void {
  const box = element("word", HTMLInputElement);
  box.addEventListener("input", () => {
    app.tune("Word", () => {
      app.world.spell(box.value);
    }, "The birds cannot form that");
  });
  // A phone's keyboard hides the birds.
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && matchMedia("(pointer: coarse)").matches) box.blur();
  });
  return (word) => {
    if (box !== document.activeElement) box.value = word;
  };
}

export function showLook(app: App): void {
  const tab = byId("look");
  const species = element("look-species", HTMLSelectElement);
  let look = app.world.look();
  const rows: (() => void)[] = [];

  const chooser =
    (label: string, nameOf: () => string): Change =>
    (value) => {
      app.tune(label, () => {
        if (value === undefined || value === "") app.world.set({}, nameOf());
        else app.world.choose(nameOf(), value);
      }, `${label} stays as it was`);
    };
  function add(place: string, control: Control, nameOf: () => string, shown: (key: Key) => Partial<Key> = () => ({})): void {
    byId(place).append(control.row);
    rows.push(() => {
      const key = app.keys.byName.get(nameOf());
      if (key) control.show({ ...key, ...shown(key) });
    });
  }
  const addColor = (place: string, label: string, nameOf: () => string, usual: () => string | undefined): void => {
    add(place, colorBox(label, chooser(label, nameOf), usual), nameOf);
  };

  const own = (key: string) => (): string => `${species.value}.${key}`;
  const flock = (): Look["flocks"][number] | undefined => look.flocks[species.selectedIndex];
  addColor("look-birds", "Color", own("color"), () => flock()?.[1]);
  add("look-birds", menu("Shape", chooser("Shape", own("shape")), "automatic"), own("shape"));
  add("look-birds", slider("Size", chooser("Size", own("size"))), own("size"), () => {
    const { value, slider: ends = [0, 0] } = app.keys.byName.get("view.bird_size") ?? {};
    const usual = Number(value);
    return { value: Number(flock()?.[2].toPrecision(3)), slider: usual < ends[0] ? [usual / 4, usual * 4] : ends };
  });

  const [sky, background] = [() => "view.sky", () => "view.background"];
  const setSky: Change = (value) => {
    if (value === PLAIN || value === SEE_THROUGH) chooser("Sky", background)(value === PLAIN ? look.background : value);
    else chooser("Sky", sky)(value);
  };
  add("look-world", menu("Sky", setSky), sky, ({ choices, value }) => {
    const plain = app.keys.byName.get(background())?.value;
    return { choices: [...choices, PLAIN, SEE_THROUGH], value: plain && plain !== SEE_THROUGH ? PLAIN : (plain ?? value) };
  });
  addColor("look-world", "Background", background, () => look.background);
  addColor("look-world", "Obstacles", () => "view.obstacle_color", () => look.obstacles);
  const shutter = (): string => "view.shutter";
  add("look-world", slider("Motion blur", chooser("Motion blur", shutter)), shutter);
  add("look-coloring", menu("Color by", chooser("Color", () => "view.color_by")), () => "view.color_by");

  const showPreset = showPresets(app, look);
  const showPalette = showPalettes(look, chooser("Palette", () => "view.palette"));
  const showText = showWord(app);
  const showSpecies = tableList(species, speciesName);

  function refresh(): void {
    const plain = String(app.keys.byName.get(background())?.value);
    byId("stage").classList.toggle("see-through", plain === SEE_THROUGH || /^#.{8}$/.test(plain));
    if (tab.hidden) return;
    look = app.world.look();
    showSpecies(look.flocks.map(([table]) => table));
    for (const show of rows) show();
    showPreset(look);
    showPalette(app.keys.byName.get("view.palette"));
    showText(look.word);
  }
  app.on("refresh", refresh);
  species.addEventListener("change", refresh);
  new MutationObserver(refresh).observe(tab, { attributeFilter: ["hidden"] });
}
