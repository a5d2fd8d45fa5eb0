// The lesson that starts from birds with no rule, and adds the three, one line at a time.
import type { App } from "../app";
import { byId, onClick, setText } from "../dom";
import type { RuleLine } from "../engine/reports";

const AT_THE_START = "These birds have no rule. Each flies straight on, and heeds no other.";

export interface LessonEditor {
  /** Whether the flock's rule reads that name. */
  uses(name: string): boolean;
  add(line: RuleLine): void;
  begin(): void;
}

export function showRuleLesson(app: App, editor: LessonEditor): void {
  const { scene, lines } = app.catalog.ruleLesson;
  // Going by the rule itself, it also follows typing and undo.
  const nextLine = (): RuleLine | undefined => lines.find(({ param }) => !editor.uses(param));

  for (const id of ["write-rules", "from-nothing"]) {
    app.onClick(id, () => {
      app.choose({ scene, label: "lesson", fit: true });
      editor.begin();
    });
  }
  onClick("add-line", () => {
    const line = nextLine();
    if (line) editor.add(line);
    if (!nextLine()) byId("rule-lesson").focus(); // the clicked button is now hidden
  });
  app.on("refresh", () => {
    byId("rule-lesson").hidden = byId("next-line").hidden = app.source.scene !== scene;
    if (app.source.scene !== scene) return;
    const next = nextLine();
    const done = next ? lines.indexOf(next) : lines.length;
    setText(byId("rule-lesson-text"), lines[done - 1]?.watchFor ?? AT_THE_START);
    setText(byId("rule-lesson-order"), app.readouts.order?.toFixed(2) ?? "–");
    byId("next-line").hidden = !next;
    if (!next) return;
    setText(byId("next-idea"), next.idea);
    setText(byId("add-line"), `${done + 1} of ${lines.length}: add ${next.param}`);
  });
}
