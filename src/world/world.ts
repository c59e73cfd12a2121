import { InputError } from "../base/errors.ts";
import { Hasher } from "../base/hash.ts";
import { canShareMemory } from "../base/platform.ts";
import { Random } from "../base/random.ts";
import type { Vector } from "../base/vector.ts";
import { type Census, checkStep, EMPTY_CENSUS } from "../scene/census.ts";
import { checkCrowding } from "../scene/crowding.ts";
import { type Change, censusAfter, type Edit, planEdit } from "../scene/edits.ts";
import type { Entity } from "../scene/kinds/index.ts";
import { FORMAT_VERSION } from "../scene/migrations.ts";
import type { Json } from "../scene/property.ts";
import { readScene, type Scene, type Textures } from "../scene/scene.ts";
import { type Camera, type Settings, stepSeconds } from "../scene/settings.ts";
import { asInput, type Input } from "../scene/values.ts";
import { compareEvents, type WorldEvent } from "./events.ts";
import type { Frame } from "./frame.ts";
import { type Keys, NO_KEYS, withKey } from "./keys.ts";
import type { Matter, RayHit, StepContext, Totals } from "./matter/matter.ts";
import { nearestOf } from "./matter/rays.ts";
import type { Report } from "./report.ts";
import { stepMatters } from "./step.ts";
import { createMatters, type Matters } from "./subsystems.ts";

/** More threads than this would only wait for each other. */
const MOST_THREADS = 64;
const MOST_WARNINGS = 100;

export interface WorldOptions {
  /** The results are the same for any number. Without shared memory, one is used. */
  readonly threads?: number;
}

/** What only edits change. Snapshots share it, so the first edit after one copies the entities. */
interface Contents {
  readonly layout: { readonly settings: Settings; readonly textures: Textures };
  readonly camera: Camera | null;
  /** As last edited. The matters hold the present state. */
  readonly entities: Map<number, Entity>;
  readonly census: Census;
  readonly nextId: number;
  /** When the length of a step last changed. Counting from there keeps the time free of summed rounding. */
  readonly epoch: { readonly step: number; readonly time: number };
}

/** Resumes a world exactly. It is valid only in the running program, and is never a file format. */
export interface Snapshot {
  readonly step: number;
  readonly contents: Contents;
  readonly randomState: number;
  readonly keys: Keys;
  readonly matters: readonly unknown[];
}

/** The live simulation, and the only truth about it. */
export class World implements StepContext {
  keys = NO_KEYS;
  wantsContactEvents = false;
  /** Whether a GPU is being asked for the long-range forces before each step. */
  isAccelerated = false;
  private events: WorldEvent[] = [];
  private readonly notes = new Set<string>();
  readonly random: Random;
  private steps = 0;
  private contents: Contents;
  /** Whether a snapshot holds the present map of entities. */
  private isShared = false;
  /** Hears of each change once it is made. */
  onChange: ((change: Change) => void) | undefined;
  private readonly all: readonly Matter[];
  private readonly matterOfKind: ReadonlyMap<string, Matter>;

  /** Use `createWorld`. */
  constructor(
    readonly matters: Matters,
    readonly threads: number,
    scene: Scene,
  ) {
    this.all = Object.values(matters);
    this.matterOfKind = new Map(this.all.flatMap((matter) => matter.kinds.map((kind) => [kind, matter])));
    this.random = new Random(scene.world.seed);
    const { world: settings, textures, camera, nextId } = scene;
    this.contents = {
      layout: { settings, textures },
      camera,
      nextId,
      entities: new Map(),
      census: EMPTY_CENSUS,
      epoch: { step: 0, time: 0 },
    };
    this.commit({ put: scene.entities, removed: [], settings });
  }

  get settings(): Settings {
    return this.contents.layout.settings;
  }

  get nextId(): number {
    return this.contents.nextId;
  }

  get entities(): ReadonlyMap<number, Entity> {
    return this.contents.entities;
  }

  get census(): Census {
    return this.contents.census;
  }

  stateOf(id: number): Record<string, Json> {
    const { entity, matter } = this.holderOf(id);
    return matter?.report(entity) ?? {};
  }

  /** Steps taken so far. */
  get stepCount(): number {
    return this.steps;
  }

  /** Seconds simulated so far. */
  get time(): number {
    const { epoch } = this.contents;
    return epoch.time + (this.steps - epoch.step) / (this.settings.frameRate * (this.settings.substeps + 1));
  }

  /** What has gone wrong while running, each said once. */
  get warnings(): string[] {
    return [...this.notes];
  }

  warn(message: string): void {
    if (this.notes.size < MOST_WARNINGS) this.notes.add(message);
  }

  emit(event: WorldEvent): void {
    this.events.push(event);
  }

  /** Returns what happened, step by step. */
  step(count = 1): WorldEvent[] {
    const happened: WorldEvent[] = [];
    if (this.settings.hardwareAcceleration && !this.isAccelerated)
      this.warn("hardware acceleration has no GPU to use, so the world runs on the CPU");
    for (let done = 0; done < count; done++) {
      const { wantsContactEvents } = this;
      this.wantsContactEvents ||= this.matters.logic.hasSensors;
      stepMatters(this.matters, this);
      this.wantsContactEvents = wantsContactEvents;
      this.steps++;
      for (const matter of this.all) matter.observe?.(this);
      if (this.keys.changes.length > 0) this.keys = { ...this.keys, changes: [] };
      for (const event of this.events.splice(0).sort(compareEvents)) happened.push(event);
    }
    return happened;
  }

  setKey(key: string, isDown: boolean): void {
    this.keys = withKey(this.keys, key.toLowerCase(), isDown);
  }

  /** The keys that the scene listens to, each with a few words on what it does. */
  boundKeys(): (readonly [key: string, effect: string])[] {
    return this.all.flatMap((matter) => [...(matter.boundKeys?.() ?? [])]);
  }

  applyForce(id: number, force: Vector, torque = 0, point?: Vector): void {
    this.holderOf(id).matter?.applyForce?.(id, force, torque, point);
  }

  castRay(from: Vector, to: Vector): RayHit | undefined {
    return nearestOf(this.all.map((matter) => matter.castRay?.(from, to)));
  }

  query(id: number, question: Input): unknown {
    const { entity, matter } = this.holderOf(id);
    if (!matter?.query) throw new InputError(`a ${entity.kind} answers no questions`);
    return matter.query(entity, asInput(question, "a question"));
  }

  private holderOf(id: number): { entity: Entity; matter: Matter | undefined } {
    const entity = this.contents.entities.get(id);
    if (!entity) throw new InputError(`there is no entity ${id}`);
    return { entity, matter: this.matterOfKind.get(entity.kind) };
  }

  /** The entity as it is now. */
  find(id: number): Entity | undefined {
    const entity = this.contents.entities.get(id);
    return entity && (this.matterOfKind.get(entity.kind)?.read(entity) ?? entity);
  }

  declared(): Iterable<Entity> {
    return this.contents.entities.values();
  }

  /** Returns the ids of the entities that were added or changed. An edit that is refused changes nothing. */
  edit(edit: Edit): number[] {
    if (edit?.type === "act") {
      const { entity, matter } = this.holderOf(edit.id);
      if (!matter?.act) throw new InputError(`a ${entity.kind} has no actions`);
      return matter.act(entity, asInput(edit.action, "an action"), this);
    }
    const change = planEdit(edit, this);
    this.commit(change);
    return change.put.map(({ id }) => id);
  }

  /** Applies a change that has been checked. */
  commit(change: Change): void {
    const { put, removed, nextId, settings, textures } = change;
    const old = this.contents;
    const census = censusAfter(old.census, change, (id) => old.entities.get(id));
    checkStep(census, settings ?? this.settings);
    checkCrowding(put);

    if (settings) for (const matter of this.all) matter.configure?.(settings);
    for (const matter of this.all) {
      const isOwn = (entity?: Entity): boolean => this.matterOfKind.get(entity?.kind ?? "") === matter;
      const [ownPut, ownRemoved] = [put.filter(isOwn), removed.filter((id) => isOwn(old.entities.get(id)))];
      if (ownPut.length + ownRemoved.length > 0) matter.apply(ownPut, ownRemoved);
    }
    if (settings && settings.seed !== this.settings.seed) this.random.state = new Random(settings.seed).state;
    const isRetimed = settings && stepSeconds(settings) !== stepSeconds(this.settings);
    const layout = { settings: settings ?? this.settings, textures: { ...old.layout.textures, ...textures } };
    const entities = this.isShared ? new Map(old.entities) : old.entities;
    this.isShared = false;
    for (const id of removed) entities.delete(id);
    for (const entity of put) entities.set(entity.id, entity);
    this.contents = {
      layout: settings || textures ? layout : old.layout,
      camera: old.camera,
      entities,
      census,
      nextId: nextId ?? old.nextId,
      epoch: isRetimed ? { step: this.steps, time: this.time } : old.epoch,
    };
    this.onChange?.(change);
  }

  /** The id of the frontmost entity within `tolerance` metres of a point. */
  pick(point: Vector, tolerance = 0): number | undefined {
    for (const reach of [0, tolerance]) {
      for (const matter of this.all) {
        const id = matter.pick?.(point, reach);
        if (id !== undefined) return id;
      }
    }
    return undefined;
  }

  /** Takes hold of an entity at a point of the world, to pull it with `drag` until `release`. */
  grab(id: number, point: Vector): void {
    this.release();
    this.matterOfKind.get(this.contents.entities.get(id)?.kind ?? "")?.grab?.(id, point);
  }

  /** False after a `grab` of something that cannot move. */
  get isHolding(): boolean {
    return this.all.some((matter) => matter.isHolding);
  }

  drag(target: Vector): void {
    for (const matter of this.all) matter.drag?.(target);
  }

  release(): void {
    for (const matter of this.all) matter.release?.();
  }

  frame(): Frame {
    const pictures = Object.entries<Matter>(this.matters).map(([name, matter]) => [name, matter.draw(this)]);
    return {
      step: this.steps,
      time: this.time,
      scene: { layout: this.contents.layout },
      ...Object.fromEntries(pictures),
    };
  }

  /** The world's portable value. It holds no solver caches, so it resumes closely and not exactly. */
  toScene(): Scene {
    const { layout, camera, nextId } = this.contents;
    const entities = [...this.declared()].map(({ id }) => this.find(id) as Entity);
    return {
      jostle: FORMAT_VERSION,
      world: layout.settings,
      camera,
      entities,
      textures: layout.textures,
      nextId,
    };
  }

  /** Equal for the same version, scene, seed and inputs, on any machine and any number of threads. */
  hash(): string {
    const hasher = new Hasher();
    hasher.number(this.steps);
    hasher.word(this.random.state);
    for (const matter of this.all) matter.hash(hasher);
    return hasher.digest();
  }

  totals(): Totals {
    const totals: Totals = { momentumX: 0, momentumY: 0, kinetic: 0, potential: 0 };
    for (const matter of this.all) matter.addTotals?.(totals, this.settings);
    return totals;
  }

  report(): Report {
    const { momentumX, momentumY, kinetic, potential } = this.totals();
    return {
      steps: this.steps,
      time: this.time,
      hash: this.hash(),
      momentum: [momentumX, momentumY],
      energy: { kinetic, potential, total: kinetic + potential },
      entities: [...this.declared()].map((entity) => ({
        id: entity.id,
        kind: entity.kind,
        ...this.matterOfKind.get(entity.kind)?.report(entity),
      })),
    };
  }

  /** Memory that has not changed since `previous` is shared with it. */
  snapshot(previous?: Snapshot): Snapshot {
    const matters = this.all.map((matter, index) => matter.snapshot(previous?.matters[index]));
    this.isShared = true;
    return {
      step: this.steps,
      contents: this.contents,
      randomState: this.random.state,
      keys: this.keys,
      matters,
    };
  }

  restore(snapshot: Snapshot): void {
    for (const [index, matter] of this.all.entries()) matter.restore(snapshot.matters[index]);
    this.steps = snapshot.step;
    this.contents = snapshot.contents;
    this.isShared = true;
    this.random.state = snapshot.randomState;
    this.keys = snapshot.keys;
  }

  /** Stops the world's threads. */
  dispose(): void {
    for (const matter of this.all) matter.dispose?.();
  }
}

/** `scene` is a `Scene`, or any object in the form of a `.jostle` file. */
export async function createWorld(scene: object, { threads = 1 }: WorldOptions = {}): Promise<World> {
  if (!Number.isInteger(threads) || threads < 1)
    throw new InputError("threads must be a whole number from 1 up");
  const checked = readScene(scene);
  const usable = canShareMemory() ? Math.min(threads, MOST_THREADS) : 1;
  const matters = await createMatters(usable);
  try {
    return new World(matters, usable, checked);
  } catch (error) {
    for (const matter of Object.values<Matter>(matters)) matter.dispose?.();
    throw error;
  }
}
