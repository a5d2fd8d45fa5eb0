import { type BufferGeometry, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, type Material, type Object3D } from "three";

import * as given from "../binding/arguments";
import { VoleryError } from "../binding/error";
import { Instances } from "../binding/instances";
import { World } from "../binding/world";
import { advance, lagOf } from "./clock";
import { Obstacle } from "./obstacle";

/** The options of `new Flock()`. */
export interface FlockOptions {
  /** The one species to show. Without it, all birds. */
  species?: string;
}

const BEAT = ["wingPhase", "flapping"] as const;

/** Those that hold a flock's attributes. */
const geometriesInUse = new WeakSet<BufferGeometry>();
let obstaclesMade = 0;

function attributeFor(birds: number, numbers: number): InstancedBufferAttribute {
  return new InstancedBufferAttribute(new Float32Array(birds * numbers), numbers).setUsage(DynamicDrawUsage);
}

/**
 * A world's birds as instances of your geometry, which faces +z with its back toward +y. The world's
 * (x, y, z) is (x, z, -y) here. A vertex shader can read two floats of each bird: `wingPhase`, from 0
 * to 1 with the wings highest at 1/4, and `flapping`, from 0 in a glide to 1.
 */
export class Flock<Geometry extends BufferGeometry = BufferGeometry, Look extends Material | Material[] = Material | Material[]>
  extends InstancedMesh<Geometry, Look> {
  /** Tells a flock from other objects, as three.js does with `isMesh`. */
  readonly isFlock = true;
  /** The world that it shows. */
  readonly world: World;
  /** The id of the bird that each instance shows: species by species, and then in id order. */
  ids = new Uint32Array();

  readonly #options: FlockOptions;
  readonly #instances: Instances;
  readonly #obstacles = new Map<Object3D, Obstacle>();
  /** Whether the geometry holds its attributes. */
  #hasBeat = false;

  /** It adds those two attributes to the geometry, or to a copy if another flock has done so. */
  constructor(world: World, geometry: Geometry, material: Look, options: FlockOptions = {}) {
    if (!(world instanceof World)) throw new VoleryError("a Flock needs a world first: new Flock(await World.create(), geometry, material)");
    const { species } = given.options(options, "species");
    super(geometriesInUse.has(geometry) ? geometry.clone() : geometry, material, 0);
    this.world = world;
    this.#options = { ...options };
    this.#instances = new Instances(species === undefined ? undefined : given.text("species", species));
    // Its bounds change in every frame, and would cost more than they save.
    this.frustumCulled = false;
    this.update();
  }

  /**
   * Flies the world on by so many seconds, and shows its birds at that very moment, between two
   * steps if need be. The seconds count up to 0.25 a call, times `view.playback_speed`. Without
   * seconds it only shows the birds. Returns the number of steps taken.
   */
  update(seconds = 0): number {
    if (!(given.number("seconds", seconds) >= 0)) throw new VoleryError(`seconds must be 0 or more; found ${seconds}`);
    for (const obstacle of this.#obstacles.values()) obstacle.follow(this.world, this);
    const steps = advance(this.world, seconds);
    const { matrices, phases, flapping, ids } = this.#instances.update(this.world, lagOf(this.world));
    this.#makeRoom(ids.length);
    this.#keepColors(ids);
    if (ids.length !== this.ids.length) this.ids = new Uint32Array(ids.length);
    this.ids.set(ids);
    this.count = ids.length;
    const { attributes } = this.geometry;
    for (const [attribute, numbers] of [[this.instanceMatrix, matrices], [attributes.wingPhase, phases], [attributes.flapping, flapping]] as const) {
      if (!attribute) continue;
      attribute.array.set(numbers);
      attribute.needsUpdate = true;
    }
    this.boundingBox = this.boundingSphere = null;
    return steps;
  }

  /**
   * Makes all meshes in the object one obstacle, which follows the object at each update. Call it
   * again after their shapes have changed. It needs a 3D world, and returns the obstacle's table, such
   * as "obstacles.three_1".
   */
  avoid(object: Object3D): string {
    if (this.world.dimensions !== 3) throw new VoleryError("meshes are obstacles only in a 3D world");
    const obstacle = new Obstacle(object, this.#obstacles.get(object)?.table ?? `obstacles.three_${++obstaclesMade}`);
    obstacle.follow(this.world, this);
    this.#obstacles.set(object, obstacle);
    return obstacle.table;
  }

  /** Removes the obstacle that avoid() made of the object. */
  stopAvoiding(object: Object3D): void {
    const table = this.#obstacles.get(object)?.table;
    this.#obstacles.delete(object);
    if (table !== undefined) this.world.remove(table);
  }

  /** Frees what the flock holds. The world with its obstacles, the geometry and the material remain yours. */
  override dispose(): void {
    this.#obstacles.clear();
    this.#instances.free();
    if (this.#hasBeat) {
      this.#releaseBuffers();
      for (const name of BEAT) this.geometry.deleteAttribute(name);
      geometriesInUse.delete(this.geometry);
      this.#hasBeat = false;
    }
  }

  /** Another flock of the same world. */
  override clone(recursive?: boolean): this {
    const flock = new Flock(this.world, this.geometry, this.material, this.#options);
    const { geometry } = flock;
    flock.copy(this, recursive).geometry = geometry;
    flock.#hasBeat = false;
    flock.update();
    return flock as this;
  }

  /** A renderer sees no attribute grow or go, and forgets its buffers only on these events. */
  #releaseBuffers(): void {
    super.dispose();
    this.geometry.dispose();
  }

  #makeRoom(birds: number): void {
    if (this.#hasBeat && birds <= this.instanceMatrix.count) return;
    const room = this.#hasBeat ? Math.ceil(1.5 * birds) : Math.max(birds, this.instanceMatrix.count, 1);
    if (this.#hasBeat) this.#releaseBuffers();
    this.instanceMatrix = attributeFor(room, 16);
    for (const name of BEAT) this.geometry.setAttribute(name, attributeFor(room, 1));
    geometriesInUse.add(this.geometry);
    this.#hasBeat = true;
  }

  /** A color of setColorAt() stays with its bird when others come or go. New birds are white. */
  #keepColors(ids: Uint32Array): void {
    if (!this.instanceColor || ids.every((id, index) => id === this.ids[index])) return;
    const old = this.instanceColor.array.slice();
    const places = new Map(Array.from(this.ids, (id, index) => [id, 3 * index]));
    if (this.instanceColor.count < this.instanceMatrix.count) this.instanceColor = attributeFor(this.instanceMatrix.count, 3);
    const colors = this.instanceColor.array.fill(1);
    for (const [index, id] of ids.entries()) {
      const place = places.get(id);
      if (place !== undefined) colors.set(old.subarray(place, place + 3), 3 * index);
    }
    this.instanceColor.needsUpdate = true;
  }
}
