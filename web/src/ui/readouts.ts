// The count, frame rate, order and mean speed, and a chart of the last two.
import type { App } from "../app";
import { byId, setText } from "../dom";
import { brief, whole } from "./numbers";

// As the chart's viewBox.
const SAMPLES = 120;
const HEIGHT = 30;
const FEWEST_SAMPLES = 20;
const RATE_MS = 500;

function plot(id: string, values: readonly number[], top: number): void {
  const stride = SAMPLES / Math.max(values.length - 1, FEWEST_SAMPLES);
  const points = values.map((value, at) => `${at * stride},${HEIGHT * (1 - value / top)}`);
  document.getElementById(id)?.setAttribute("points", points.join(" "));
}

function showFrameRate(app: App): void {
  const { player } = app;
  let since = { ms: performance.now(), frames: 0 };
  app.on("refresh", () => {
    const now = { ms: performance.now(), frames: player.framesDrawn };
    if (!player.paused && now.ms - since.ms < RATE_MS) return;
    const rate = ((now.frames - since.frames) * 1000) / (now.ms - since.ms);
    setText(byId("rate"), player.paused ? "–" : whole(rate));
    since = now;
  });
  player.addEventListener("pausechange", () => {
    since = { ms: performance.now(), frames: player.framesDrawn };
  });
}

export function showReadouts(app: App): void {
  let history: { step: number; order: number; speed: number }[] = [];
  app.on("open", () => {
    history = [];
  });
  app.on("refresh", () => {
    const { count, order, speed } = app.readouts;
    setText(byId("count"), whole(count));
    setText(byId("order"), order?.toFixed(2) ?? "–");
    setText(byId("speed"), speed === undefined ? "–" : brief(speed));

    const step = app.world.stepsTaken;
    history = history.filter((sample) => sample.step < step).slice(-SAMPLES);
    history.push({ step, order: order ?? 0, speed: speed ?? 0 });
    const [orders, speeds] = [history.map((at) => at.order), history.map((at) => at.speed)];
    plot("order-line", orders, 1);
    plot("speed-line", speeds, 1.6 * Math.max(...speeds) || 1);
  });
  showFrameRate(app);
}
