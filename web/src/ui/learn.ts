// The experiments, and the card that says what to watch for.
import type { App } from "../app";
import { byId, make } from "../dom";

export function showLearn(app: App): void {
  const buttons = app.catalog.experiments.map((experiment) => {
    const onclick = (): void => {
      app.attempt(() => {
        app.openExperiment(experiment);
      });
    };
    return make("button", { title: experiment.watchFor, onclick }, experiment.title);
  });
  byId("experiments").append(...buttons);

  const card = byId("lesson");
  app.on("open", () => {
    const { experiment } = app;
    for (const [index, button] of buttons.entries()) {
      button.ariaCurrent = String(app.catalog.experiments[index] === experiment);
    }
    card.hidden = !experiment;
    if (!experiment) return;
    card.replaceChildren(
      make("h2", {}, experiment.title),
      make("p", {}, experiment.watchFor),
      make("small", {}, `${experiment.scene}, with `, ...experiment.changes.map((change) => make("code", {}, change))),
    );
  });
}
