import type { Hasher } from "../base/hash.ts";
import type { Vector } from "../base/vector.ts";
import type { Entity } from "../scene/kinds/index.ts";
import type { Json } from "../scene/property.ts";
import type { Settings } from "../scene/settings.ts";

/** Sums over all that can move, in SI units. Gravity's potential is zero at the origin. */
export interface Totals {
  momentumX: number;
  momentumY: number;
  kinetic: number;
  potential: number;
}

/**
 * One sort of matter, as the world sees it: a solver with the entity kinds that it simulates. Everything but
 * stepping goes through this interface; the order of a step, and all coupling, is in step.ts.
 */
export interface Matter<Snapshot = unknown, Picture = unknown> {
  readonly kinds: readonly string[];
  /** `put` holds new entities and new versions of present ones. Both lists hold only this matter's kinds. */
  apply(put: readonly Entity[], removed: readonly number[]): void;
  /** Called before the first `apply`, and whenever the settings change. */
  configure(settings: Settings): void;
  /** The entity with its present state. */
  read(entity: Entity): Entity;
  /** The entity's state, as `jostle run --json` prints it. */
  report(entity: Entity): Record<string, Json>;
  addTotals(totals: Totals, settings: Settings): void;
  /** The id of the frontmost entity within `tolerance` metres of a point. */
  pick(point: Vector, tolerance: number): number | undefined;
  grab(id: number, point: Vector): void;
  readonly isHolding: boolean;
  /** Both are ignored if nothing of this matter is held. */
  drag(target: Vector): void;
  release(): void;
  /** This matter's part of a frame. It shares no memory with the solver. */
  draw(): Picture;
  hash(hasher: Hasher): void;
  snapshot(previous?: Snapshot): Snapshot;
  restore(snapshot: Snapshot): void;
  dispose(): void;
}
