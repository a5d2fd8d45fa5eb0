// The "All settings" section: a control for every key, one table at a time.
import type { App } from "../app";
import { byId, element, make, onClick, whenChanged } from "../dom";
import type { Key } from "../engine/reports";
import { type Control, controlFor, rowOf, tableList } from "./controls";
import { isParam, setParam } from "./params";
import { editRuleOf } from "./rule_editor";

const TOP_LEVEL = "scene";
const NEW_TABLES = { "add-species": "species.others", "add-obstacle": "obstacles.obstacle", "add-field": "fields.field" };
const NAMED_TABLE = /^(species|obstacles|fields)\./;
const KIND = /^(obstacles\..*\.shape|fields\..*\.kind)$/;

const tableOf = ({ table }: Key): string => table || TOP_LEVEL;

function wayToEditor({ table }: Key): Control {
  const onclick = (): void => {
    editRuleOf(table);
  };
  return { row: rowOf("rule", make("button", { className: "plain", onclick }, "Edit")), show: () => undefined };
}

function controlOf(app: App, key: Key): Control {
  const { name, help, unit } = key;
  const control = key.inTable === "rule" ? wayToEditor(key) : controlFor(key.inTable, key, (value) => {
    app.tune(name, () => {
      if (isParam(key)) setParam(app, name, value);
      else if (value === undefined) app.world.set({}, name);
      else if (name === "seed" && typeof value === "number") app.reseed(value);
      else if (name.endsWith(".count") && typeof value === "number") app.world.setCount(tableOf(key), value);
      else if (KIND.test(name)) app.world.setKind(tableOf(key), String(value));
      else app.world.set({ [name]: value });
    }, "The setting stays as it was");
  });
  control.row.append(make("small", {}, unit ? `${help} (${unit})` : help));
  return control;
}

export function showAllKeys(app: App): void {
  const fold = element("all-keys", HTMLDetailsElement);
  const list = element("tables", HTMLSelectElement);
  let keys: Key[] = [];
  let controls = new Map<string, Control>();

  const showTables = tableList(list);
  const showRows = whenChanged<unknown>(() => {
    const [focused] = [...controls].find(([, { row }]) => row.contains(document.activeElement)) ?? [""];
    controls = new Map(keys.map((key) => [key.name, controlOf(app, key)]));
    byId("keys").replaceChildren(...[...controls.values()].map(({ row }) => row));
    controls.get(focused)?.row.querySelector<HTMLElement>("[id]")?.focus();
  });

  function refresh(): void {
    if (!fold.open) return;
    const { byName, obstaclesAndFields } = app.keys;
    showTables([...new Set([...byName.values()].map(tableOf)), ...obstaclesAndFields]);
    keys = [...app.world.keys(list.value).byName.values()].filter((key) => tableOf(key) === list.value);
    showRows(keys.map(({ name, type, help }) => [name, type, help]));
    for (const key of keys) controls.get(key.name)?.show(key);
    byId("remove-table").hidden = !NAMED_TABLE.test(list.value);
  }

  for (const [id, stem] of Object.entries(NEW_TABLES)) {
    onClick(id, () => {
      let added = list.value;
      app.tune(byId(id).ariaLabel ?? stem, () => {
        added = app.world.addTable(stem);
      });
      list.value = added;
      refresh();
    });
  }
  onClick("remove-table", () => {
    app.tune(`Remove ${list.value}`, () => {
      app.world.removeTable(list.value);
    });
    list.focus(); // the clicked button is now hidden
  });

  app.on("refresh", refresh);
  fold.addEventListener("toggle", refresh);
  list.addEventListener("change", refresh);
}
