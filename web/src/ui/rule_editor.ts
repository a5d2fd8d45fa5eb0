// The Rule tab: a species' rule, applied as it is typed, and its params.
import type { App, Source } from "../app";
import { byId, element, onClick, setText, whenChanged } from "../dom";
import type { FailedRule, Mistake, Value } from "../engine/reports";
import { CodeBox } from "./code_box";
import { read, speciesName, tableList } from "./controls";
import { say } from "./message";
import { openTab } from "./panel";
import { nameOfParam, paramList, paramsOf, setParam, wordsOf } from "./params";
import { showRuleLesson } from "./rule_lesson";

/** Text that cannot fly. The editor shows it in place of the rule that does. */
interface Draft {
  text: string;
  mistake: Mistake;
}

const speciesList = (): HTMLSelectElement => element("rule-species", HTMLSelectElement);

export function editRuleOf(table: string): void {
  speciesList().value = table;
  speciesList().dispatchEvent(new Event("change"));
  openTab("rule");
}

/** A draft belongs to the rule that it was typed over, so undo leads back to it. */
class Drafts {
  private readonly bySource = new WeakMap<Source, Map<string, Draft>>();

  constructor(private readonly app: App) {}

  flying(table: string): string {
    return String(this.app.keys.byName.get(`${table}.rule`)?.value ?? "");
  }

  shown(table: string): string {
    return this.get(table)?.text ?? this.flying(table);
  }

  get(table: string, rule = this.flying(table)): Draft | undefined {
    return this.all.get(`${table}.${rule}`);
  }

  set(table: string, draft: Draft | undefined, rule = this.flying(table)): void {
    if (draft) this.all.set(`${table}.${rule}`, draft);
    else this.all.delete(`${table}.${rule}`);
  }

  private get all(): Map<string, Draft> {
    const all = this.bySource.get(this.app.source) ?? new Map<string, Draft>();
    this.bySource.set(this.app.source, all);
    return all;
  }
}

class RuleEditor {
  private readonly drafts: Drafts;
  private readonly box = new CodeBox((text) => {
    this.edit(this.table, text);
  });
  private readonly showParams = paramList("rule-params", (name, value) => {
    this.changeParam(this.table, name, value);
    if (value === undefined) byId("new-param").focus(); // the clicked button is gone
  });
  private readonly showParamsInPlay = paramList("params", (name, value) => {
    this.changeParam("flock", name, value);
  });

  private readonly showSpecies = tableList(speciesList(), speciesName);
  private readonly showMistake = whenChanged((mistake: Mistake | undefined) => {
    const [card, mend] = [byId("mistake"), byId("mend")];
    if (!mistake && card.contains(document.activeElement)) this.box.focus();
    card.hidden = !mistake;
    if (!mistake) return;
    setText(byId("mistake-text"), (mistake.line ? `Line ${mistake.line}: ` : "") + mistake.message);
    mend.hidden = !mistake.missingParam;
    setText(mend, `Make ${mistake.missingParam ?? ""} a slider`);
  });

  constructor(private readonly app: App) {
    this.drafts = new Drafts(app);
  }

  get table(): string {
    return speciesList().value || "flock";
  }

  refresh(): void {
    const { app, drafts } = this;
    const rules = [...app.keys.byName.values()].filter(({ inTable }) => inTable === "rule");
    this.showSpecies(rules.map(({ table }) => table));
    const [params, draft] = [paramsOf(app, this.table), drafts.get(this.table)];
    const flying = drafts.flying(this.table);
    this.box.show(draft?.text ?? flying, params.map(nameOfParam), draft?.mistake);
    this.showMistake(draft?.mistake);
    const used = wordsOf(`${flying}\n${draft?.text ?? ""}`);
    this.showParams(params, (key) => !used.includes(nameOfParam(key)));
    this.showParamsInPlay(paramsOf(app, "flock"));
    byId("rule").dataset.model = app.keys.byName.get("model")?.value === "custom" ? "custom" : "built-in";
  }

  /** It is one step of undo with other changes of that name. */
  edit(table: string, text: string, name = "Rule"): void {
    const { app, drafts } = this;
    let mistake: Mistake | undefined;
    try {
      mistake = app.world.mistakeIn(table, text);
      if (!mistake && text !== drafts.flying(table)) {
        app.record(name, () => {
          app.world.set({ [`${table}.rule`]: text });
        });
        drafts.set(table, undefined, text);
      }
    } catch (error) {
      mistake = { message: error instanceof Error ? error.message : String(error) };
    }
    // Until the next refresh, this goes by the rule that flew before.
    drafts.set(table, mistake && { text, mistake });
    app.changed();
  }

  /** A draft may have waited for just that. Returns whether the param is changed. */
  changeParam(table: string, name: string, value: Value | undefined): boolean {
    let isChanged = false;
    this.app.tune(name, () => {
      setParam(this.app, name, value);
      isChanged = true;
    }, "The params stay as they were");
    const draft = this.drafts.get(table);
    if (draft) this.edit(table, draft.text, name);
    return isChanged;
  }

  addMissingParam(): void {
    const name = this.drafts.get(this.table)?.mistake.missingParam;
    if (name) this.changeParam(this.table, `${this.table}.params.${name}`, 1);
  }

  dropDraft(): void {
    this.drafts.set(this.table, undefined);
    this.refresh();
  }

  /** The editor keeps its text, though an earlier rule may now fly. */
  mark({ table, text, line, message, isTakenBack }: FailedRule): void {
    const { drafts } = this;
    const mistake = { line, message: message.replace(/^.*?\.rule, line \d+: /, "") };
    const draft = drafts.get(table, text) ?? { text, mistake };
    drafts.set(table, undefined, text);
    drafts.set(table, draft);
    const isInSight = table === this.table && byId("rule").offsetParent !== null;
    if (isTakenBack && !isInSight) say(`The last change is taken back: ${message}`);
    this.refresh();
  }

  /** Below the flock's other lines. */
  addLine(text: string, param: string, weight: number): void {
    const name = `flock.params.${param}`;
    if (!this.app.keys.byName.has(name)) this.changeParam("flock", name, weight);
    const before = this.drafts.shown("flock").trimEnd();
    this.edit("flock", `${before}${before && "\n"}${text}\n`, name);
  }

  flockUses(name: string): boolean {
    return wordsOf(this.drafts.shown("flock")).includes(name);
  }
}

function listenToNewParams(editor: RuleEditor): void {
  const box = element("new-param", HTMLInputElement);
  byId("param-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const [name = "", text = "1"] = box.value.split("=").map((part) => part.trim());
    const numbers = [read(text, "point")].flat();
    const value = numbers.length === 1 ? numbers[0] : numbers;
    if (name === "") box.focus();
    else if (editor.changeParam(editor.table, `${editor.table}.params.${name}`, value)) box.value = "";
  });
}

export function showRuleEditor(app: App): void {
  const editor = new RuleEditor(app);
  const refresh = (): void => {
    editor.refresh();
  };
  app.on("refresh", refresh);
  speciesList().addEventListener("change", refresh);
  app.onFailedRule((failed) => {
    editor.mark(failed);
  });
  onClick("mend", () => {
    editor.addMissingParam();
  });
  onClick("drop-draft", () => {
    editor.dropDraft();
  });
  listenToNewParams(editor);
  setText(byId("rule-functions"), app.catalog.ruleFunctions.join(" "));
  showRuleLesson(app, {
    uses: (name) => editor.flockUses(name),
    add: ({ text, param, weight }) => {
      editor.addLine(text, param, weight);
    },
    begin: () => {
      editRuleOf("flock");
    },
  });
}
