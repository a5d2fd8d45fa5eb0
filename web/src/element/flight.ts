import type { Engine } from "../binding/engine";
import { VoleryError } from "../binding/error";
import type { Value } from "../binding/values";
import { make } from "../dom";
import { PageWorld, type Touch, TOUCHES } from "../engine/world";
import { Player } from "../player";
import { Sky } from "../sky";
import { COLORS, LOOKS, numberIn, OPENING, settingsIn, type Written } from "./attributes";
import { CssColors } from "./css_colors";
import { type ElementWorld, elementWorldOf } from "./element_world";
import { Surroundings } from "./surroundings";

/** A denser picture costs more than anyone sees in a background. */
const LARGEST_PIXEL_RATIO = 2;
const LARGEST_SIDE = 4096;
/** A still picture shows the birds after so many steps, and a large flock after fewer. */
const STILL_STEPS = 240;
const STILL_BIRD_STEPS = 360_000;
/** Only a costly rule should reach this, since a slow phone is to show the same picture. */
const STILL_MS = 1500;

/** All that an element has while it is in a document. */
export class Flight {
  readonly publicWorld: ElementWorld;
  isOpen = false;

  private readonly world: PageWorld;
  private readonly stage = make("div", { ariaHidden: "true" });
  private readonly colors = new CssColors(this.stage);
  private readonly sky = new Sky(() => this.stage.appendChild(make("canvas")));
  private readonly player: Player;
  private readonly surroundings: Surroundings;
  /** What was last tried for each attribute, so that each change is applied, or reported, once. */
  private readonly tried = new Map<string, string | undefined>();
  private readonly writtenValues = new Map<string, Value | undefined>();
  private readonly keysOfLook = new Map<string, string[]>();
  private touch: Touch = "scare";
  private avoided: string | undefined;
  private measuredRatio = 0;
  private isStale = false;
  private hasFailed = false;
  private request: number | undefined;

  constructor(
    private readonly host: HTMLElement,
    root: ShadowRoot,
    engine: Engine,
    private readonly report: (error: unknown, attribute?: string) => void,
  ) {
    root.append(this.stage);
    this.world = new PageWorld(engine, "background");
    this.world.cover(0, 0, true);
    this.player = new Player(this.world, this.sky, () => false);
    this.publicWorld = elementWorldOf(this.world, () => {
      if (this.player.paused) this.player.draw();
    });
    this.surroundings = new Surroundings(this.stage, () => {
      this.update();
    });
  }

  /** Brings the flight into line with the attributes and the site. */
  update(): void {
    const wasOpen = this.isOpen;
    this.measure();
    this.whenChanged("", JSON.stringify(OPENING.map((name) => this.attribute(name))), () => {
      this.open();
    });
    if (!this.isOpen) return;
    this.followAttributes();
    this.player.paused = this.host.hasAttribute("paused") || this.surroundings.wantsStillness;
    if (this.isStale) this.attempt(this.showChange);
    this.schedule();
    if (!wasOpen) this.host.dispatchEvent(new Event("ready"));
  }

  end(): void {
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.surroundings.end();
    this.world.free();
    // Safari counts a canvas's memory until it has no size.
    for (const canvas of this.stage.querySelectorAll("canvas")) canvas.width = 0;
    this.stage.remove();
  }

  /** An empty one, as a template leaves it, counts as absent. */
  private attribute(name: string): string | undefined {
    const value = this.host.getAttribute(name)?.trim();
    return value === "" ? undefined : value;
  }

  private whenChanged(name: string, value: string | undefined, apply: (value: string | undefined) => void): void {
    if (this.tried.get(name) === value) return;
    this.tried.set(name, value);
    this.isStale = true;
    try {
      apply(value);
    } catch (error) {
      this.report(error, name);
    }
  }

  private measure(): void {
    const [width, height] = [this.stage.clientWidth, this.stage.clientHeight];
    const isLaidOut = width > 0 && height > 0;
    if (!isLaidOut && this.measuredRatio > 0) return;
    const box = isLaidOut ? { width, height } : { width: 600, height: 300 };
    this.measuredRatio = devicePixelRatio;
    const ratio = Math.min(devicePixelRatio, LARGEST_PIXEL_RATIO, LARGEST_SIDE / Math.max(box.width, box.height));
    const size = { width: Math.ceil(box.width * ratio), height: Math.ceil(box.height * ratio) };
    this.whenChanged("size", JSON.stringify([box, size]), () => {
      this.sky.resize(size);
      this.world.resize(box, size);
    });
  }

  private open(): void {
    const [scene, seed, settings] = OPENING.map((name) => this.attribute(name));
    this.world.openWith(scene, settingsIn(settings), seed === undefined ? undefined : numberIn(seed));
    for (const name of [...Object.keys(LOOKS), "count"]) this.tried.delete(name);
    this.writtenValues.clear();
    this.keysOfLook.clear();
    this.isOpen = true;
    this.hasFailed = false;
  }

  private get written(): Written {
    const { world, writtenValues } = this;
    return {
      speciesTables: world.speciesNames().map((name) => (name === "flock" ? name : `species.${name}`)),
      get(key) {
        if (!writtenValues.has(key)) writtenValues.set(key, world.get(key));
        return writtenValues.get(key);
      },
    };
  }

  private followAttributes(): void {
    this.whenChanged("count", this.attribute("count"), (count) => {
      const written = Number(this.written.get("flock.count"));
      this.world.setCount("flock", count === undefined ? written : numberIn(count));
    });
    for (const name of Object.keys(LOOKS)) {
      const given = this.attribute(name);
      const isColor = given !== undefined && COLORS.includes(name);
      const value = isColor ? this.colors.hexOf(name, given) : given;
      this.whenChanged(name, value ?? given, () => {
        if (isColor && value === undefined) throw new VoleryError(`"${given}" is not a CSS color`);
        this.setLook(name, value);
      });
    }
    this.whenChanged("pointer", this.attribute("pointer"), (value = "scare") => {
      if (!TOUCHES.includes(value as Touch)) throw new VoleryError(`"${value}" is none of ${TOUCHES.join(", ")}`);
      this.touch = value as Touch;
    });
    this.whenChanged("avoid", this.attribute("avoid"), (selector) => {
      if (selector !== undefined) this.host.matches(selector); // throws if it is none
      this.avoided = selector;
    });
  }

  /** Without a value, its keys return to those of the scene. */
  private setLook(name: string, value: string | undefined): void {
    const { written } = this;
    const settings = value === undefined ? {} : (LOOKS[name]?.(value, written) ?? {});
    const keys = Object.keys(settings);
    for (const key of keys) written.get(key);
    const dropped = (this.keysOfLook.get(name) ?? []).filter((key) => !keys.includes(key));
    const restored = dropped.filter((key) => written.get(key) !== undefined).map((key) => [key, written.get(key)] as const);
    this.world.set({ ...Object.fromEntries(restored), ...settings }, ...dropped.filter((key) => written.get(key) === undefined));
    this.keysOfLook.set(name, keys);
  }

  private readonly showChange = (): void => {
    this.isStale = false;
    this.aim();
    if (this.surroundings.wantsStillness && this.world.stepsTaken === 0) this.gather();
    this.player.draw();
  };

  /** Birds start at random, and take a few seconds to look like a flock. */
  private gather(): void {
    const deadlineMs = performance.now() + STILL_MS;
    const steps = Math.min(STILL_STEPS, STILL_BIRD_STEPS / this.world.birdCount);
    while (this.world.stepsTaken < steps && performance.now() < deadlineMs) {
      if (this.world.stepPart() && this.world.stepsTaken % 20 === 0) this.aim();
    }
  }

  /** The avoided elements are placed by the camera of the last picture. */
  private aim(): void {
    this.world.paint(0);
    this.avoid();
  }

  private avoid(): void {
    const root = this.host.getRootNode() as ParentNode;
    const named = this.avoided === undefined ? [] : [...root.querySelectorAll(this.avoided)];
    const rectangles = this.surroundings.rectanglesIn(this.sky.size, named.filter((one) => !one.contains(this.host)));
    this.world.avoid(rectangles);
  }

  private schedule(): void {
    if (this.request !== undefined || this.player.paused || this.hasFailed || !this.surroundings.isSeen) return;
    this.request = requestAnimationFrame((nowMs) => {
      this.request = undefined;
      // No event reports a move to a screen of another density.
      if (devicePixelRatio !== this.measuredRatio) this.update();
      this.attempt(() => {
        this.frame(nowMs);
      });
      this.schedule();
    });
  }

  private frame(nowMs: number): void {
    const pointer = this.surroundings.pointerIn(this.sky.size);
    this.world.touch(pointer ? this.touch : "none", pointer ?? { x: 0, y: 0 });
    this.avoid();
    this.player.frame(nowMs);
  }

  /** A flight that fails, as by a rule's mistake, stands still until another is opened. */
  private attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.hasFailed = true;
      this.report(error);
    }
  }
}
