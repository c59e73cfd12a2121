import type { Hasher } from "../base/hash.ts";
import type { Entity } from "../scene/kinds/index.ts";
import type { Json } from "../scene/property.ts";
import type { StepContext } from "./context.ts";

/** Something that keeps state of its own, which rewinds with the world. */
export interface Stateful<Snapshot = unknown> {
  hash(hasher: Hasher): void;
  /** Memory that has not changed since `previous` may be shared with it. */
  snapshot(previous?: Snapshot): Snapshot;
  restore(snapshot: Snapshot): void;
}

/** The keeper of some kinds of entity. What it does in a step, and when, is written out in step.ts. */
export interface System<Snapshot = unknown, Picture = unknown> extends Stateful<Snapshot> {
  readonly kinds: readonly string[];
  /** `put` holds new entities and new versions of present ones. `find` sees the world as it is after the change. */
  apply(put: readonly Entity[], removed: readonly number[], find: (id: number) => Entity | undefined): void;
  /** The entity with its present state. */
  read(entity: Entity): Entity;
  /** The entity's state, as `jostle run --json` prints it. */
  report(entity: Entity, context: StepContext): Record<string, Json>;
  /** Its part of a frame, which shares no memory with a solver. */
  draw(context: StepContext): Picture;
}
