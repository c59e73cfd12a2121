import type { Hasher } from "../../base/hash.ts";
import type { Random } from "../../base/random.ts";
import type { Vector } from "../../base/vector.ts";
import type { Census } from "../../scene/census.ts";
import type { Change, Edit, Editable } from "../../scene/edits.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import type { Json } from "../../scene/property.ts";
import type { Settings } from "../../scene/settings.ts";
import type { Input } from "../../scene/values.ts";
import type { WorldEvent } from "../events.ts";
import type { Keys } from "../keys.ts";

/** Sums over all that can move, in SI units. Gravity's potential is zero at the origin. */
export interface Totals {
  momentumX: number;
  momentumY: number;
  kinetic: number;
  potential: number;
}

export interface RayHit {
  readonly id: number;
  readonly point: Vector;
  readonly normal: Vector;
  /** Metres from the ray's start. */
  readonly distance: number;
}

/** What a matter may see and do during a step. */
export interface StepContext extends Editable {
  /** Seconds simulated before this step. */
  readonly time: number;
  readonly stepCount: number;
  readonly keys: Keys;
  readonly random: Random;
  /** Whether anyone listens to events that cost time to find, such as collisions. */
  readonly wantsContactEvents: boolean;
  /** As last edited. Ask for it afresh after any change. */
  readonly entities: ReadonlyMap<number, Entity>;
  readonly census: Census;
  /** One entity's part of the report. */
  stateOf(id: number): Record<string, Json>;
  totals(): Totals;
  edit(edit: Edit): number[];
  applyForce(id: number, force: Vector, torque?: number, point?: Vector): void;
  emit(event: WorldEvent): void;
  /** Each distinct message is kept once. */
  warn(message: string): void;
  /** Makes, changes or removes entities of any kind. `planRemoval` and `planEdit` give such changes. */
  commit(change: Change): void;
}

/**
 * One sort of matter, as the world sees it: a solver with the entity kinds that it simulates. The order of a
 * step, and all coupling between matters, is in step.ts.
 */
export interface Matter<Snapshot = unknown, Picture = unknown> {
  readonly kinds: readonly string[];
  /** `put` holds new entities and new versions of present ones. Both lists hold only this matter's kinds. */
  apply(put: readonly Entity[], removed: readonly number[]): void;
  /** Called before the first `apply`, and whenever the settings change. */
  configure?(settings: Settings): void;
  /** Keys and forces. */
  beforeStep?(context: StepContext): void;
  /** Advances a matter that is not part of the coupled solve. */
  step?(context: StepContext): void;
  /** Breakage, chemistry and events. */
  afterStep?(context: StepContext): void;
  /** Measures the world once a step is complete and counted. It changes no result. */
  observe?(context: StepContext): void;
  /** The entity with its present state. */
  read(entity: Entity): Entity;
  /** The entity's state, as `jostle run --json` prints it. */
  report(entity: Entity): Record<string, Json>;
  /** Carries out an `act` edit, and returns the ids that it made. It checks the action before it changes anything. */
  act?(entity: Entity, action: Input, context: StepContext): number[];
  /** Answers a question about an entity, such as what lies at a point of it. It changes nothing. */
  query?(entity: Entity, question: Input): unknown;
  /** Newtons and N·m on an entity throughout the next step, at a point of the world or else at its centre of mass. */
  applyForce?(id: number, force: Vector, torque: number, point?: Vector): void;
  /** The first thing between two points. */
  castRay?(from: Vector, to: Vector): RayHit | undefined;
  /** The keys that its entities listen to, each with a few words on what it does. */
  boundKeys?(): Iterable<readonly [key: string, effect: string]>;
  addTotals?(totals: Totals, settings: Settings): void;
  /** The id of the frontmost entity within `tolerance` metres of a point. */
  pick?(point: Vector, tolerance: number): number | undefined;
  grab?(id: number, point: Vector): void;
  readonly isHolding?: boolean;
  /** Both are ignored if nothing of this matter is held. */
  drag?(target: Vector): void;
  release?(): void;
  /** This matter's part of a frame. It shares no memory with the solver. */
  draw(context: StepContext): Picture;
  hash(hasher: Hasher): void;
  snapshot(previous?: Snapshot): Snapshot;
  restore(snapshot: Snapshot): void;
  dispose?(): void;
}
