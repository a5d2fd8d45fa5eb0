import * as given from "../binding/arguments";
import type { Engine } from "../binding/engine";
import type { Pointer } from "../binding/exports";
import { inlineTable, quote } from "../binding/toml";
import type { Points, Settings, Value } from "../binding/values";
import { World } from "../binding/world";
import type { Contents } from "../keep/readers/contents";
import type { PageExports } from "./exports";
import { type Picture, readPicture } from "./picture";
import type { Catalog, FailedRule, Keys, Look, Mistake, Readouts } from "./reports";
import { readCatalog, readFailedRule, readKeys, readLook, readMistake, readReadouts } from "./reports";

// In the order of their enums in src/play/.
export const TOUCHES = ["none", "scare", "attract"] as const;
const TAPS = ["gust", "inspect", "obstacle", "predator"] as const;
/** As page_scene_text() numbers them. */
const SCENE_STYLES = ["plain", "commented", "brief"] as const;
export type Touch = (typeof TOUCHES)[number];
export type Tap = (typeof TAPS)[number];

export interface Size {
  width: number;
  height: number;
}

export interface ExposureSettings {
  seconds: number;
  /** 0 gives smooth paths. */
  stamps: number;
  /** About so many of each species are shown. */
  birds: number;
}

/** In the picture's pixels. */
export interface Pixel {
  x: number;
  y: number;
}

/**
 * The binding's world as a visitor has it: with a picture, a pointer, and a setup that outlasts a
 * reseed. A call that the engine refuses throws its message and changes nothing.
 */
export class PageWorld extends World {
  private readonly page: Pointer;

  /** Give it a size and open a scene before anything else. A background keeps no take, and hides the pointer. */
  constructor(engine: Engine, role: "page" | "background") {
    const api = engine.exports as PageExports;
    const page = api.page_new(Number(role === "background"));
    super({ engine, handle: api.page_world.bind(api, page), free: api.page_free.bind(api, page) });
    this.page = page;
  }

  /**
   * `scene` is TOML text that `source` names in errors; without a source it may be a built-in
   * name. Returns the number of the arithmetic that it was made with, or 0 for this engine's.
   */
  open(scene: string, source: string, fit: boolean): number {
    return this.engine.readDouble((result, pass) =>
      this.api.page_open(this.page, pass(scene), pass(source), Number(fit), result),
    );
  }

  /** As World.create() takes them, and fitted to the window. */
  openWith(scene: string | undefined, settings: Settings, seed?: number): void {
    const { api, page } = this;
    this.engine.call((_, pass) =>
      api.page_open_with(page, scene === undefined ? api.volery_scene_name(0) : pass(scene), ...given.keys(settings, pass, seed)),
    );
  }

  openExperiment(index: number): void {
    this.engine.check(this.api.page_open_experiment(this.page, index));
  }

  /** Step 0 again, with the present settings and fresh birds. */
  reseed(seed: number): void {
    this.engine.check(this.api.page_reseed(this.page, seed));
  }

  rewind(): void {
    this.engine.check(this.api.page_rewind(this.page));
  }

  /** Step 0 again, with the present birds and settings, and no timeline. */
  takeOver(): void {
    this.engine.check(this.api.page_take_over(this.page));
  }

  /** The copy lasts until it is freed. */
  copySetup(): Pointer {
    return this.api.page_copy_setup(this.page);
  }

  freeSetup(setup: Pointer): void {
    this.api.page_free_setup(setup);
  }

  /** With `inFlight` the birds fly on; otherwise the flight starts again. */
  returnTo(setup: Pointer, inFlight: boolean): void {
    this.engine.check(this.api.page_return_to(this.page, setup, Number(inFlight)));
  }

  /** The pixels that controls hide. With `fills`, a flat world is cropped to fill the picture. */
  cover(right: number, bottom: number, fills: boolean): void {
    this.api.page_cover(this.page, right, bottom, Number(fills));
  }

  resize(inCssPixels: Size, { width, height }: Size): void {
    this.engine.check(
      this.api.page_resize(this.page, inCssPixels.width, inCssPixels.height, width, height),
    );
  }

  override step(steps: number): void {
    if (!Number.isSafeInteger(steps) || steps < 0) {
      throw new Error(`cannot take ${steps} steps; give a whole number, 0 or more`);
    }
    this.engine.check(this.api.page_step(this.page, steps));
  }

  /** Works on the next step for a short while, and returns whether it is taken. */
  stepPart(): boolean {
    return this.engine.readWord((result) => this.api.page_step_part(this.page, result)) === 1;
  }

  /** After stepPart() has thrown: if a rule was at fault, goes back to the one before it. */
  recover(): FailedRule | undefined {
    return readFailedRule(this.engine.textAt(this.api.page_recover(this.page)));
  }

  /** The first reason why the species in that table could not fly by this rule. */
  mistakeIn(table: string, rule: string): Mistake | undefined {
    const json = this.engine.passing((pass) => this.api.page_advise_on_rule(this.page, pass(table), pass(rule)));
    return readMistake(this.engine.textAt(json));
  }

  /** The keys that are `removed` return to their defaults. */
  override set(settings: object, ...removed: string[]): void {
    const event = `set = ${inlineTable(settings)}\nremove = [${removed.map(quote).join()}]`;
    this.engine.call((_, pass) => this.api.page_apply(this.page, pass(event)));
  }

  /** Unlike the key, it has new birds join the others, and grows the world with a large flock. */
  setCount(table: string, count: number): void {
    this.engine.call((_, pass) => this.api.page_set_count(this.page, pass(table), count));
  }

  /** Sets a key of the look, and whatever else it takes for that to show. */
  choose(key: string, value: Value): void {
    this.engine.call((_, pass) => this.api.page_choose(this.page, pass(`set = ${inlineTable({ [key]: value })}`)));
  }

  /** One of look().presets. */
  takeLook(index: number): void {
    this.engine.check(this.api.page_take_look(this.page, index));
  }

  /** The birds form the text, or are let go if it is blank. */
  spell(text: string): void {
    this.engine.call((_, pass) => this.api.page_spell(this.page, pass(text)));
  }

  look(): Look {
    return readLook(this.engine.textAt(this.api.page_look(this.page)));
  }

  setSpeed(speed: number): void {
    this.engine.check(this.api.page_set_speed(this.page, speed));
  }

  /** By degrees, and by a factor. */
  moveCamera(around: number, up: number, zoom: number): void {
    this.engine.check(this.api.page_move_camera(this.page, around, up, zoom));
  }

  clearObstaclesAndPredators(): void {
    this.engine.check(this.api.page_clear(this.page));
  }

  /** For "fields.field" it adds that or "fields.field_2", and returns the name. */
  addTable(stem: string): string {
    return this.engine.readText((result, pass) => this.api.page_add_table(this.page, pass(stem), result));
  }

  removeTable(table: string): void {
    this.engine.call((_, pass) => this.api.page_remove_table(this.page, pass(table)));
  }

  /** An obstacle's shape or a field's kind, along with the keys that it requires. */
  setKind(table: string, kind: string): void {
    this.engine.call((_, pass) => this.api.page_set_kind(this.page, pass(table), pass(kind)));
  }

  /** The scene's text, with numbers in place of the files that it names. */
  cookedScene(scene: string, source: string, files: ReadonlyMap<string, Contents>): string {
    for (const [name, contents] of files) this.addFile(name, contents);
    return this.engine.readText((result, pass) => this.api.page_cook_scene(this.page, pass(scene), pass(source), result));
  }

  /** As an obstacle, the ground or a figure, whichever suits it. */
  place(name: string, contents: Contents): void {
    this.addFile(name, contents);
    this.engine.call((_, pass) => this.api.page_place_file(this.page, pass(name)));
  }

  /** Takes effect at the next step. */
  touch(touch: Touch, { x, y }: Pixel): void {
    this.api.page_touch(this.page, TOUCHES.indexOf(touch), x, y);
  }

  /** Keeps the birds out of these parts of the last picture: x, y, width and height of each. */
  avoid(rectangles: Float32Array): void {
    this.engine.passing((pass) => {
      this.api.page_avoid(this.page, pass(rectangles), rectangles.length / 4);
    });
  }

  tap(tap: Tap, { x, y }: Pixel): void {
    this.engine.check(this.api.page_tap(this.page, TAPS.indexOf(tap), x, y));
  }

  startWall({ x, y }: Pixel): void {
    this.api.page_start_wall(this.page, x, y);
  }

  /** The wall reaches from its start to here. */
  dragWall({ x, y }: Pixel): void {
    this.engine.check(this.api.page_drag_wall(this.page, x, y));
  }

  gust(): void {
    this.engine.check(this.api.page_gust(this.page));
  }

  stopInspecting(): void {
    this.api.page_stop_inspecting(this.page);
  }

  override setBirds(positions: Points, velocities?: Points): void {
    super.setBirds(positions, velocities);
    this.api.page_birds_replaced(this.page);
  }

  /** By the clock, at the scene's playback speed. */
  get secondsPerStep(): number {
    return this.api.page_seconds_per_step(this.page);
  }

  /** The scene as it is set up, from step 0. Only the brief style leaves out keys at their defaults. */
  override sceneText(style: (typeof SCENE_STYLES)[number] = "plain"): string {
    return this.engine.textAt(this.api.page_scene_text(this.page, SCENE_STYLES.indexOf(style)));
  }

  /** The keys in which the setup differs from a built-in scene. Nothing if they would not suit another window. */
  changesTo(builtIn: string): Record<string, Value> | undefined {
    const json = this.engine.passing((pass) => this.api.page_changes_to(this.page, pass(builtIn)));
    const [pairs] = JSON.parse(this.engine.textAt(json)) as [[string, Value][]?];
    return pairs && Object.fromEntries(pairs);
  }

  /** `behind` is how many steps before the present it shows, from 0 to 1. */
  paint(behind: number): Picture {
    const words = this.api.page_paint(this.page, behind);
    return readPicture(this.api.memory.buffer, words);
  }

  /** Of a copy of the world, so this one may fly on or change. */
  beginExposure({ seconds, stamps, birds }: ExposureSettings): void {
    this.engine.check(this.api.page_begin_exposure(this.page, seconds, stamps, birds));
  }

  /** For a short while. Returns the share that is done. */
  workOnExposure(): number {
    return this.engine.readDouble((result) => this.api.page_work_on_exposure(this.page, result));
  }

  /** Once all is done. */
  paintExposure(): Picture {
    const words = this.api.page_paint_exposure(this.page);
    return readPicture(this.engine.memory, words);
  }

  endExposure(): void {
    this.api.page_end_exposure(this.page);
  }

  catalog(): Catalog {
    return readCatalog(this.engine.textAt(this.api.page_catalog(this.page)));
  }

  readouts(): Readouts {
    return readReadouts(this.engine.textAt(this.api.page_readouts(this.page)));
  }

  /** Of obstacles and fields, only the one that `table` names has its keys listed. */
  keys(table = ""): Keys {
    const json = this.engine.passing((pass) => this.api.page_keys(this.page, pass(table)));
    return readKeys(this.engine.textAt(json));
  }

  protected override get api(): PageExports {
    return super.api as PageExports;
  }

  private addFile(name: string, contents: Contents): void {
    this.engine.passing((pass) => {
      if ("samples" in contents) {
        const { samples, width, height, channels } = contents;
        this.api.page_add_image(this.page, pass(name), pass(samples), width, height, channels, samples.BYTES_PER_ELEMENT);
      } else {
        const { vertices, corners } = contents;
        this.api.page_add_mesh(this.page, pass(name), pass(vertices), vertices.length / 3, pass(corners), corners.length);
      }
    });
  }
}
