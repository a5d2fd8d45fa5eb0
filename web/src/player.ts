import type { PageWorld } from "./engine/world";
import type { Sky } from "./sky";

/** Past this, a late frame slows the flight and does not make it jump. */
const LONGEST_FRAME_SECONDS = 0.1;
/** Past this, no further step begins in a frame, and the flight falls behind the clock. */
const STEPPING_BUDGET_MS = 8;
/** Past this, the work goes on in the next frame, so that the page answers in between. */
const LONGEST_WORK_MS = 50;
/** A step is spread over the frames before it is due, if each then gets this much of it. */
const LEAST_SHARE_MS = 1.5;
/** With more birds, a change or a step and its picture would together hold up the page. */
const MOST_BIRDS_DRAWN_AT_ONCE = 100_000;

/** Flies the world by the clock, at its fixed step, and draws it between steps. */
export class Player extends EventTarget {
  framesDrawn = 0;
  /** Live play pauses here. */
  lastStep = Infinity;
  /** The step that it hurries to, paused or not. */
  goal: number | undefined;
  /** The next frame is set aside for a picture. */
  owesPicture = false;
  private isPaused = false;
  private isStale = false;
  /** A view in motion is painted roughly, and the same one painted again is sharp. */
  private mayBeRough = false;
  /** Of the clock. It is more than a step if one was finished early. */
  private secondsAhead = 0;
  /** The work on the last step, and so far on the next. */
  private lastStepMs = 0;
  private nextStepMs = 0;
  private lastFrameMs: number | undefined;

  constructor(
    private readonly world: PageWorld,
    private readonly sky: Sky,
    /** Called when a step has failed. Returns whether it can be tried again. */
    private readonly recover: () => boolean,
  ) {
    super();
  }

  get paused(): boolean {
    return this.isPaused;
  }

  set paused(paused: boolean) {
    if (paused === this.isPaused) return;
    this.isPaused = paused;
    this.dispatchEvent(new Event("pausechange"));
  }

  draw(): void {
    const behind = this.paused ? 0 : this.secondsAhead / this.world.secondsPerStep;
    this.sky.show(this.world.paint(Math.min(Math.max(behind, 0), 2)));
    this.framesDrawn += 1;
    this.mayBeRough = true;
    this.isStale = this.owesPicture = false;
  }

  /** Draws before any further step: at once, or for a large flock in a frame of its own. */
  show(): void {
    if (this.isLarge) this.owesPicture = true;
    else this.draw();
  }

  /** Shows a change now if it is paused, or else in the next frame, even within a long step. */
  redraw(): void {
    this.isStale = true;
    if (this.paused) this.show();
  }

  /** Starts at once unless the flock is large, and goes on in the next frames if that takes long. */
  hurryTo(step: number): void {
    if (this.isLarge) this.goal = step;
    else this.hurry(step);
  }

  private get isLarge(): boolean {
    return this.world.birdCount > MOST_BIRDS_DRAWN_AT_ONCE;
  }

  private hurry(step: number): void {
    this.goal = undefined; // a step may throw
    const deadlineMs = performance.now() + LONGEST_WORK_MS;
    const from = this.world.stepsTaken;
    while (this.world.stepsTaken < step && this.finishStep(deadlineMs)) {
      if (performance.now() > deadlineMs) break;
    }
    const reached = this.world.stepsTaken;
    if (reached < step) this.goal = step;
    if (reached > from || this.isStale) this.show();
  }

  /** To be called for each animation frame, with its time. */
  frame(nowMs: number): void {
    const elapsedSeconds = (nowMs - (this.lastFrameMs ?? nowMs)) / 1000;
    this.lastFrameMs = nowMs;
    if (this.owesPicture) this.draw();
    else if (this.goal !== undefined) this.hurry(this.goal);
    else if (!this.paused) this.fly(Math.min(Math.max(elapsedSeconds, 0), LONGEST_FRAME_SECONDS));
    else if (this.mayBeRough && !this.isLarge) this.sharpen();
  }

  private sharpen(): void {
    this.mayBeRough = false;
    this.sky.show(this.world.paint(0));
  }

  private fly(seconds: number): void {
    const { world } = this;
    // The last step may have been of another scene, and far longer.
    this.secondsAhead = Math.min(this.secondsAhead, 2 * world.secondsPerStep) - seconds;
    const startMs = performance.now();
    if (this.secondsAhead >= 0 && world.stepsTaken < this.lastStep) this.workAhead(seconds);
    while (this.secondsAhead < 0 && world.stepsTaken < this.lastStep) {
      if (!this.finishStep(startMs + LONGEST_WORK_MS)) {
        this.secondsAhead = -Number.MIN_VALUE;
        if (this.isStale) this.show();
        return;
      }
      this.isStale = true;
      this.secondsAhead += world.secondsPerStep;
      if (performance.now() > startMs + STEPPING_BUDGET_MS) break;
    }
    this.secondsAhead = Math.max(this.secondsAhead, 0);
    if (world.stepsTaken >= this.lastStep) {
      this.paused = true;
      this.dispatchEvent(new Event("end"));
    }
    this.show();
  }

  /** Does this frame's share of the next step, so that the frame in which it is due is not late. */
  private workAhead(frameSeconds: number): void {
    const { secondsPerStep } = this.world;
    // A change starts the step again, and one change is seldom the last.
    if (this.isStale || this.secondsAhead > secondsPerStep) return;
    const framesLeft = 2 + Math.floor(this.secondsAhead / frameSeconds);
    const shareMs = Math.min((this.lastStepMs - this.nextStepMs) / framesLeft, LONGEST_WORK_MS);
    if (shareMs >= LEAST_SHARE_MS && this.finishStep(performance.now() + shareMs)) this.secondsAhead += secondsPerStep;
  }

  private finishStep(deadlineMs: number): boolean {
    const startMs = performance.now();
    let isTaken: boolean;
    do isTaken = this.stepPart();
    while (!isTaken && performance.now() <= deadlineMs);
    this.nextStepMs += performance.now() - startMs;
    if (isTaken) [this.lastStepMs, this.nextStepMs] = [this.nextStepMs, 0];
    return isTaken;
  }

  private stepPart(): boolean {
    try {
      return this.world.stepPart();
    } catch (error) {
      if (this.recover()) return false;
      throw error;
    }
  }
}
