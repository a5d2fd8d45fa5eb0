// A labeled control for each type of key. Values are checked by the engine, not here.
import { make, whenChanged } from "../dom";
import type { Key, Value } from "../engine/reports";

export interface Control {
  row: HTMLElement;
  show(key: Key): void;
}

/** Applies a value or reports an error. The control is then updated from the scene. */
export type Change = (value: Value | undefined) => void;

export interface Scale {
  /** The slider moves from one of these to the next, and not evenly along the key's range. */
  stops?: readonly number[];
  /** Follows the number. */
  unit?: string;
}

let lastId = 0;

export function rowOf(label: string, control: HTMLElement, ...more: HTMLElement[]): HTMLElement {
  control.id = `control-${++lastId}`;
  return make("div", { className: "row" }, make("label", { htmlFor: control.id }, label), ...more, control);
}

/** A step of 1, 2 or 5 times a power of ten that cuts the span into at least 50. */
function strideOf(span: number): number {
  const power = 10 ** Math.floor(Math.log10(span / 50));
  return Number(([5, 2, 1].map((digit) => digit * power).find((step) => span / step >= 50) ?? power).toPrecision(1));
}

function nearestIndex(stops: readonly number[], value: number): number {
  const gaps = stops.map((stop) => Math.abs(stop - value));
  return gaps.indexOf(Math.min(...gaps));
}

/** Anything but a number is passed on as text, so that the engine's error names what is allowed. */
function numberIn(text: string): Value {
  const plain = /^[1-9]\d{0,2}(,\d{3})+$/.test(text) ? text.replaceAll(",", "") : text.replace(",", ".");
  return plain !== "" && Number.isFinite(Number(plain)) ? Number(plain) : text;
}

/** Its text is only replaced when the value changes or an edit ends, and never during typing. */
function textBox(onEdit: (text: string) => void): [HTMLInputElement, (text: string) => void] {
  const box = make("input", { type: "text", autocomplete: "off", spellcheck: false });
  let shown: string | undefined;
  box.addEventListener("change", () => {
    if (box.value === shown) return;
    shown = undefined;
    onEdit(box.value.trim());
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || shown === undefined) return;
    event.stopPropagation();
    box.value = shown;
    box.select();
  });
  return [
    box,
    (text) => {
      if (text === shown) return;
      // A count that is being caught, or a place that moves, changes by itself.
      const isTyping = shown !== undefined && box === document.activeElement && box.value !== shown;
      if (!isTyping) box.value = text;
      shown = text;
    },
  ];
}

/**
 * A finger moves a slider as soon as it lands, before the browser knows whether it will scroll.
 * So its value counts only once it has moved sideways or lifted.
 */
function onSlide(range: HTMLInputElement, slide: () => void): void {
  const SLIDE_PIXELS = 8;
  let touch: { start: PointerEvent; before: string; scrolls: boolean } | undefined;
  const settle = (): void => {
    const moved = touch && range.value !== touch.before;
    if (touch?.scrolls) range.value = touch.before;
    else if (moved) slide();
    touch = undefined;
  };
  range.addEventListener("pointerdown", (start) => {
    touch = start.pointerType === "touch" ? { start, before: range.value, scrolls: false } : undefined;
  });
  range.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!touch) return;
    const [across, down] = [Math.abs(clientX - touch.start.clientX), Math.abs(clientY - touch.start.clientY)];
    if (Math.max(across, down) < SLIDE_PIXELS) return;
    if (down >= across) touch.scrolls = true;
    else if (!touch.scrolls) settle();
  });
  range.addEventListener("pointercancel", () => {
    if (!touch) return;
    touch.scrolls = true;
    range.value = touch.before;
  });
  range.addEventListener("touchend", settle);
  range.addEventListener("touchcancel", settle);
  range.addEventListener("input", () => {
    if (!touch) slide();
    else if (touch.scrolls) range.value = touch.before;
  });
}

export function slider(label: string, change: Change, { stops, unit = "" }: Scale = {}): Control {
  const range = make("input", { type: "range" });
  onSlide(range, () => {
    change(stops ? stops[range.valueAsNumber] : range.valueAsNumber);
  });
  const [box, showText] = textBox((text) => {
    change(numberIn(text.replace(unit, "").trim()));
  });
  Object.assign(box, { inputMode: "decimal", ariaLabel: `${label}, exact` });

  const show = whenChanged(({ slider: ends = [0, 1], type, value = ends[0] }: Key) => {
    const [min, max] = stops ? [0, stops.length - 1] : ends;
    const step = stops || type === "whole" ? 1 : strideOf(max - min);
    Object.assign(range, { min, max, step });
    range.valueAsNumber = stops ? nearestIndex(stops, Number(value)) : Number(value);
    range.style.setProperty("--share", String((range.valueAsNumber - min) / (max - min)));
  });
  return {
    row: rowOf(label, range, box),
    show(key) {
      const value = Number(key.value);
      const rounded = (number: number): number => (Number.isInteger(number) ? number : Number(number.toPrecision(4)));
      range.ariaValueText = key.value === undefined ? "" : `${rounded(value)}${unit}`;
      showText(range.ariaValueText);
      show(key);
    },
  };
}

/** `blank` names the empty choice. */
export function menu(label: string, change: Change, blank = "none"): Control {
  const list = make("select");
  const showChoices = whenChanged((choices: string[]) => {
    list.replaceChildren(...choices.map((choice) => make("option", { value: choice }, choice || blank)));
  });
  list.addEventListener("change", () => {
    change(list.value);
  });
  return {
    row: rowOf(label, list),
    show({ value = "", fixed, choices }) {
      showChoices(choices);
      if (list.value !== value) list.value = String(value);
      list.disabled = fixed;
    },
  };
}

/** Returns what fills the list with a scene's tables. The choice stays, or else returns to the flock. */
export function tableList(list: HTMLSelectElement, labelOf = (table: string): string => table): (tables: string[]) => void {
  return whenChanged((tables: string[]) => {
    const chosen = tables.includes(list.value) ? list.value : "flock";
    list.replaceChildren(...tables.map((value) => make("option", { value }, labelOf(value))));
    list.value = chosen;
    list.hidden = tables.length < 2;
  });
}

export const speciesName = (table: string): string => table.replace(/^species\./, "");

function checkBox(label: string, change: Change): Control {
  const box = make("input", { type: "checkbox" });
  box.addEventListener("change", () => {
    change(box.checked);
  });
  return {
    row: rowOf(label, box),
    show({ value }) {
      box.checked = value === true;
    },
  };
}

/** A picker, and a box that also takes an opacity. While the key is not set, the picker shows `usual`. */
export function colorBox(label: string, change: Change, usual = (): string | undefined => undefined): Control {
  const picker = make("input", { type: "color" });
  let text = "";
  picker.addEventListener("input", () => {
    change(picker.value + (text.startsWith("#") ? text.slice(7) : ""));
  });
  const [box, showText] = textBox((typed) => {
    change(typed.replace(/^[\da-f]+$/i, "#$&") || undefined);
  });
  Object.assign(box, { placeholder: "automatic", ariaLabel: `${label}, exact`, autocapitalize: "off" });
  const unset = make("button", { className: "unset", ariaLabel: `${label}, back to automatic`, title: "Back to automatic" }, "×");
  unset.addEventListener("click", () => {
    change(undefined);
    picker.focus(); // the clicked button is now hidden
  });
  // Setting it again would disturb a picker that is open.
  const showColor = whenChanged((color: string) => (picker.value = color));
  return {
    row: rowOf(label, picker, unset, box),
    show({ value = "" }) {
      text = String(value);
      showText(text);
      unset.hidden = text === "";
      showColor(text.startsWith("#") ? text.slice(0, 7) : (usual() ?? "#808080"));
    },
  };
}

/** Lists are written with commas, and lists of points with semicolons between the points. A line end is `\n`. */
function spell(value: Value | undefined): string {
  if (!Array.isArray(value)) return String(value ?? "").replaceAll("\n", "\\n");
  return value.map(spell).join(value.some(Array.isArray) ? "; " : ", ");
}

export function read(text: string, type: string): Value {
  const items = (separator: RegExp): string[] => text.split(separator).map((item) => item.trim()).filter(Boolean);
  if (type === "points") return items(/;/).map((point) => read(point, "point"));
  if (type === "point") return items(/[\s,[\]]/).map(numberIn);
  if (type === "names" || type === "colors") return items(/,/);
  return type === "text" ? text.replaceAll("\\n", "\n") : numberIn(text);
}

/** An empty field returns the key to its default. */
function field(label: string, type: string, change: Change): Control {
  const [box, showText] = textBox((text) => {
    change(text === "" ? undefined : read(text, type));
  });
  box.className = "wide";
  return {
    row: rowOf(label, box),
    show({ value, fixed, choices }) {
      box.placeholder = type === "colors" ? "e.g. #f40, #0af" : choices.length > 0 ? `e.g. ${choices.slice(0, 3).join(", ")}` : "";
      showText(spell(value));
      box.disabled = fixed;
    },
  };
}

export function controlFor(label: string, key: Key, change: Change): Control {
  const orDefault: Change = (value) => {
    change(value === "" ? undefined : value);
  };
  if (key.type === "choice") return menu(label, orDefault);
  if (key.type === "color") return colorBox(label, change);
  if (key.type === "flag") return checkBox(label, change);
  if (key.slider && typeof key.value === "number") return slider(label, orDefault);
  return field(label, key.type, change);
}
