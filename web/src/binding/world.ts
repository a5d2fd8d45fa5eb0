import * as given from "./arguments";
import type { Engine, Query } from "./engine";
import { VoleryError } from "./error";
import type { Exports, Pointer } from "./exports";
import { withEngine } from "./load";
import { outcomesAt, posesAt } from "./records";
import type { Limits, Moment, Neighbors, Options, Outcome, Points, Poses, Settings, TransformOptions, Value } from "./values";

const MATRIX_NUMBERS = 16;

/** Where a world lives. */
export interface Home {
  /** @internal */
  engine: Engine;
  /** @internal */
  handle(): Pointer;
  free(): void;
}

/**
 * A running simulation: a scene, its birds and its clock. Each array that it returns is a copy,
 * with the birds in id order. Lengths are in the scene's unit, and times in seconds.
 */
export class World {
  #home: Home | undefined;

  protected constructor(home: Home) {
    if (typeof (home as Partial<Home> | undefined)?.free !== "function") {
      throw new VoleryError("make a world with `await World.create()`");
    }
    this.#home = home;
  }

  /** Makes a world. `scene` is a built-in name or TOML text; "" leaves every key at its default. `settings` override its keys. */
  static create(scene?: string, settings: Settings = {}, options: Options = {}): Promise<World> {
    return World.#open((api, result, pass) => {
      const { seed } = given.options(options, "seed", "maxBirds", "maxTakeBytes");
      const keys = given.keys(settings, pass, seed);
      const text = scene === undefined ? api.volery_scene_name(0) : pass(given.text("scene", scene));
      return api.volery_create_with_arrays(text, ...keys, pass(given.limits(options)), result);
    });
  }

  /** Makes a world from the bytes of save(), or of a file that `volery run --save` wrote. */
  static fromSnapshot(snapshot: Uint8Array | ArrayBuffer, options: Pick<Limits, "maxBirds"> = {}): Promise<World> {
    return World.#open((api, result, pass) => {
      const bytes = given.bytes("snapshot", snapshot);
      const limits = given.limits(given.options(options, "maxBirds"));
      return api.volery_create_from_snapshot(pass(bytes), bytes.byteLength, pass(limits), result);
    });
  }

  static #open(create: (api: Exports, ...query: Parameters<Query>) => number): Promise<World> {
    return withEngine((engine) => {
      const handle = engine.readWord((result, pass) => create(engine.exports, result, pass));
      const home: Home = { engine, handle: () => handle, free: () => engine.exports.volery_destroy(handle) };
      engine.forgotten.register(home, handle);
      return new World(home);
    });
  }

  /** Frees the world's memory now; any other call then throws. The garbage collector frees a forgotten world. */
  free(): void {
    this.#home?.free();
    this.#home = undefined;
  }

  /** Takes so many steps, each of the scene's dt. */
  step(steps = 1): void {
    const count = BigInt(given.whole("steps", steps, Number.MAX_SAFE_INTEGER));
    this.engine.call(() => this.api.volery_step(this.handle, count));
  }

  /** Sets keys, all or none. One with a new name, such as "fields.player.position", creates its table. */
  set(settings: Settings): void {
    this.engine.call((_, pass) => this.api.volery_set_with_arrays(this.handle, ...given.keys(settings, pass)));
  }

  /** Removes a named table, such as "fields.player", or resets a key to its default. */
  remove(name: string): void {
    this.engine.call((_, pass) => this.api.volery_remove(this.handle, pass(given.text("name", name))));
  }

  /** Moves "fields.NAME" or "obstacles.NAME". A capsule's other end follows. */
  move(name: string, position: ArrayLike<number>): void {
    const point = given.points("position", position, this.dimensions, 1);
    this.engine.call((_, pass) => this.api.volery_move(this.handle, pass(given.text("name", name)), pass(point)));
  }

  /** Applies an event now, given as the TOML of an `[[events]]` table without a step: `set = { "flock.cohesion" = 3 }`. */
  apply(event: string): void {
    this.engine.call((_, pass) => this.api.volery_apply(this.handle, pass(given.text("event", event))));
  }

  /** Replaces all birds by ones of "flock", with ids from 0. Missing velocities are drawn from the seed. */
  setBirds(positions: Points, velocities?: Points): void {
    const [count, places, speeds] = this.#birds(positions, velocities);
    this.engine.call((_, pass) => this.api.volery_set_birds(this.handle, count, pass(places), pass(speeds)));
  }

  /** Adds birds and returns their ids, which no bird has had. Missing velocities are drawn from the seed. */
  addBirds(positions: Points, velocities?: Points, species = "flock"): Uint32Array {
    const [count, places, speeds] = this.#birds(positions, velocities);
    const first = this.engine.readWord((result, pass) =>
      this.api.volery_add_birds(this.handle, pass(given.text("species", species)), count, pass(places), pass(speeds), result),
    );
    return Uint32Array.from({ length: count }, (_, index) => first + index);
  }

  /** Removes the birds with these ids. The others keep theirs. */
  removeBirds(ids: ArrayLike<number>): void {
    const leaving = given.ids(ids);
    this.engine.call((_, pass) => this.api.volery_remove_birds(this.handle, leaving.length, pass(leaving)));
  }

  /** Moves birds, which keep their ids, their memories and, unless given others, their velocities. */
  placeBirds(ids: ArrayLike<number>, positions: Points, velocities?: Points): void {
    const placed = given.ids(ids);
    const [count, places, speeds] = this.#birds(positions, velocities, placed.length);
    this.engine.call((_, pass) => this.api.volery_place_birds(this.handle, count, pass(placed), pass(places), pass(speeds)));
  }

  /** Gives each of these birds, or of all, a force in length/s² for the next step only. The model limits it. */
  steer(forces: Points, ids?: ArrayLike<number>): void {
    const chosen = ids === undefined ? undefined : given.ids(ids);
    const count = chosen?.length ?? this.birdCount;
    const rows = given.points("forces", forces, this.dimensions, count);
    this.engine.call((_, pass) => this.api.volery_steer(this.handle, count, pass(chosen), pass(rows)));
  }

  /** A snapshot of the whole state, which any platform can restore. */
  save(): Uint8Array {
    const [start, size] = this.engine.readWords((first, second) => this.api.volery_save(this.handle, first, second));
    return new Uint8Array(this.engine.memory, start, size).slice();
  }

  /** Replaces the world's state with a snapshot's. */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    const bytes = given.bytes("snapshot", snapshot);
    this.engine.call((_, pass) => this.api.volery_restore(this.handle, pass(bytes), bytes.byteLength));
  }

  /** The number of birds, of all species. */
  get birdCount(): number {
    return this.engine.readWord((result) => this.api.volery_bird_count(this.handle, result));
  }

  /** The number of dimensions: 2 or 3. */
  get dimensions(): number {
    return this.engine.readWord((result) => this.api.volery_dimensions(this.handle, result));
  }

  /** The world's lengths, from the low corner that is the key "world.origin". */
  get size(): number[] {
    const { dimensions } = this;
    const size = this.engine.call((result) => this.api.volery_world_size(this.handle, result));
    return Array.from({ length: dimensions }, (_, axis) => size.getFloat32(4 * axis, true));
  }

  /** The number of steps since the start of the flight. */
  get stepsTaken(): number {
    return Number(this.engine.readUint64((result) => this.api.volery_steps_taken(this.handle, result)));
  }

  /** The seconds of flight so far: the sum of every step's dt. */
  get seconds(): number {
    return this.engine.readDouble((result) => this.api.volery_seconds(this.handle, result));
  }

  /** The birds' positions: x, y and in 3D z of each in turn. */
  positions(): Float32Array {
    return this.#vectors(this.api.volery_positions);
  }

  /** The birds' velocities in length/s, laid out as the positions are. */
  velocities(): Float32Array {
    return this.#vectors(this.api.volery_velocities);
  }

  /** The birds' ids, in rising order. */
  ids(): Uint32Array {
    return this.#words(this.birdCount, this.engine.readWord((result) => this.api.volery_ids(this.handle, result)));
  }

  /** Each bird's species, as an index into speciesNames(). */
  species(): Uint8Array {
    const count = this.birdCount;
    const start = this.engine.readWord((result) => this.api.volery_species(this.handle, result));
    return new Uint8Array(this.engine.memory, start, count).slice();
  }

  /** The names of the species: "flock", and then the others by name, so a new species may shift them. */
  speciesNames(): string[] {
    const { engine } = this;
    return engine.names((index) => engine.readWord((result) => this.api.volery_species_name(this.handle, index, result)));
  }

  /** A bird's index in the arrays. It throws if no bird has that id. */
  indexOf(id: number): number {
    return this.engine.readWord((result) => this.api.volery_index_of(this.handle, given.whole("id", id), result));
  }

  /** The ids of the birds no farther than `radius` from the point, also across a wrapped edge. */
  birdsNear(point: ArrayLike<number>, radius: number): Uint32Array {
    const center = given.points("point", point, this.dimensions, 1);
    const [count, start] = this.engine.readWords((first, second, pass) =>
      this.api.volery_birds_near(this.handle, pass(center), given.number("radius", radius), first, second),
    );
    return this.#words(count, start);
  }

  /** Whom each bird heeds, after its radius, field of view and count of neighbors. */
  neighbors(): Neighbors {
    const [startsAt, idsAt] = this.engine.readWords((first, second) => this.api.volery_neighbors(this.handle, first, second));
    const starts = this.#words(this.birdCount + 1, startsAt);
    return { starts, ids: this.#words(starts.at(-1) ?? 0, idsAt) };
  }

  /** A memory of the birds' rules: a number or a vector for each bird, or NaN if its rule has none. */
  memory(name: string): Float32Array {
    const [columns, start] = this.engine.readWords((first, second, pass) =>
      this.api.volery_memory(this.handle, pass(given.text("name", name)), first, second),
    );
    return this.#floats(this.birdCount * columns, start).slice();
  }

  /** For each bird, 16 numbers, column by column, that turn, bank and place a model. */
  transforms(options: TransformOptions = {}): Float32Array {
    const { up = "z", into } = given.options(options, "species", "lag", "up", "into");
    const [species, lag] = World.#moment(options);
    const axis = ["z", "y"].indexOf(up);
    if (axis < 0) throw new VoleryError('up must be "y" or "z"');
    const [count, start] = this.engine.readWords((first, second, pass) =>
      this.api.volery_transforms(this.handle, pass(species), lag, axis, first, second),
    );
    const matrices = this.#floats(count * MATRIX_NUMBERS, start);
    if (into === undefined) return matrices.slice();
    if (!(into instanceof Float32Array) || into.length < matrices.length) {
      throw new VoleryError(`into must be a Float32Array of at least ${matrices.length} numbers`);
    }
    into.set(matrices);
    return into.subarray(0, matrices.length);
  }

  /** What the birds' animation needs, for the same birds and moment as transforms(). */
  poses(options: Moment = {}): Poses {
    const [species, lag] = World.#moment(given.options(options, "species", "lag"));
    const [count, start] = this.engine.readWords((first, second, pass) =>
      this.api.volery_poses(this.handle, pass(species), lag, first, second),
    );
    return posesAt(this.engine, count, start);
  }

  /** What happened in all steps of the last step() call, ordered by step, id and kind. */
  outcomes(): Outcome[] {
    const [count, start] = this.engine.readWords((first, second) => this.api.volery_outcomes(this.handle, first, second));
    return outcomesAt(this.engine, count, start);
  }

  /** One key as it stands now, in a form that set() takes. An optional one that is not set is undefined. */
  get(key: string): Value | undefined {
    const json = this.engine.readText((result, pass) => this.api.json_value(this.handle, pass(given.text("key", key)), result));
    return (JSON.parse(json) as Value[])[0];
  }

  /** One measure by its name, such as "polarization" or "spacing". It is NaN where it is undefined for these birds. */
  measure(name: string): number {
    return this.engine.readDouble((result, pass) => this.api.volery_measure(this.handle, pass(given.text("name", name)), result));
  }

  /** All the measures that `volery run` prints. */
  measures(): Record<string, number> {
    const names = JSON.parse(this.engine.readText((result) => this.api.json_measures(this.handle, result))) as string[];
    return Object.fromEntries(names.map((name) => [name, this.measure(name)]));
  }

  /** What keeps the flight, as it stands, from being what its scene asks for. It looks at every bird. */
  notes(): string[] {
    return this.engine.readText((result) => this.api.volery_notes(this.handle, result)).split("\n").slice(0, -1);
  }

  /** A hash of all ids, positions and velocities: the 16 hex digits that `volery run` prints. */
  hash(): string {
    return this.engine.readUint64((result) => this.api.volery_hash(this.handle, result)).toString(16).padStart(16, "0");
  }

  /** Every key as it stands now, as TOML, without birds or events. */
  sceneText(): string {
    return this.engine.readText((result) => this.api.volery_scene_text(this.handle, result));
  }

  /** A scene that replays the flight so far. It needs the option `maxTakeBytes`. */
  takeText(): string {
    return this.engine.readText((result) => this.api.volery_take_text(this.handle, result));
  }

  /** @internal */
  get engine(): Engine {
    return this.#living.engine;
  }

  /** @internal */
  protected get api(): Exports {
    return this.engine.exports;
  }

  /** @internal */
  get handle(): Pointer {
    return this.#living.handle();
  }

  get #living(): Home {
    if (!this.#home) throw new VoleryError("this world has been freed");
    return this.#home;
  }

  static #moment({ species, lag = 0 }: Moment): [string | undefined, number] {
    return [species === undefined ? undefined : given.text("species", species), given.number("lag", lag)];
  }

  #birds(positions: Points, velocities?: Points, wanted?: number): [number, Float32Array, Float32Array | undefined] {
    const { dimensions } = this;
    const places = given.points("positions", positions, dimensions, wanted);
    const count = places.length / dimensions;
    return [count, places, velocities === undefined ? undefined : given.points("velocities", velocities, dimensions, count)];
  }

  #vectors(read: Exports["volery_positions"]): Float32Array {
    const count = this.birdCount * this.dimensions;
    return this.#floats(count, this.engine.readWord((result) => read(this.handle, result))).slice();
  }

  /** A view, which the next call may empty. */
  #floats(count: number, start: Pointer): Float32Array {
    return new Float32Array(this.engine.memory, start, count);
  }

  #words(count: number, start: Pointer): Uint32Array {
    return new Uint32Array(this.engine.memory, start, count).slice();
  }
}
