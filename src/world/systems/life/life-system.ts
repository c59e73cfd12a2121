// Times to live, and the keys that destroy and mirror. They work alike for every kind that has them.
import type { Hasher } from "../../../base/hash.ts";
import { withAttached } from "../../../scene/attachment.ts";
import { findAll } from "../../../scene/change.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { mappingOf } from "../../../scene/mapping.ts";
import { stepSeconds } from "../../../scene/settings.ts";
import { transformed } from "../../../scene/transform.ts";
import type { StepContext } from "../../context.ts";
import { type BoundKey, keyOf, wasPressed } from "../../keys.ts";
import type { Stateful } from "../../system.ts";

/** Seconds. Summed steps fall short of a whole time to live by less than this. */
const ROUNDING = 1e-9;

type Mortal = Extract<Entity, { readonly timeToLive: number }>;

interface Lives {
  /** Seconds left, for what has a finite time to live. */
  readonly times: Map<number, number>;
  readonly keyed: Map<number, Mortal>;
}

const copyOf = ({ times, keyed }: Lives): Lives => ({ times: new Map(times), keyed: new Map(keyed) });

export class LifeSystem implements Stateful<Lives> {
  private lives: Lives = { times: new Map(), keyed: new Map() };

  /** It is shown every change, to entities of any kind. */
  notice(put: readonly Entity[], removed: readonly number[]): void {
    const { times, keyed } = this.lives;
    for (const id of removed) for (const map of [times, keyed]) map.delete(id);
    for (const entity of put) {
      const mortal = "timeToLive" in entity ? entity : undefined;
      if (mortal && mortal.timeToLive < Infinity) times.set(entity.id, mortal.timeToLive);
      else times.delete(entity.id);
      if (mortal?.destroyKey || mortal?.mirrorKey) keyed.set(entity.id, mortal);
      else keyed.delete(entity.id);
    }
  }

  /** The entity with the time that it has left. */
  aged(entity: Entity): Entity {
    const timeToLive = this.lives.times.get(entity.id);
    return timeToLive === undefined ? entity : ({ ...entity, timeToLive } as Entity);
  }

  private pressed(name: "destroyKey" | "mirrorKey", { keys }: StepContext): number[] {
    if (keys.changes.length === 0) return [];
    return [...this.lives.keyed.values()].filter((each) => wasPressed(keys, each[name])).map(({ id }) => id);
  }

  /** Takes a step off every life. Returns the entities whose time is up, or whose destroy key was pressed. */
  age(context: StepContext): number[] {
    const seconds = stepSeconds(context.settings);
    const ended = this.pressed("destroyKey", context);
    for (const [id, left] of this.lives.times) {
      this.lives.times.set(id, Math.max(0, left - seconds));
      if (left - seconds < ROUNDING) ended.push(id);
    }
    return ended;
  }

  /** Mirrors from left to right, about the middle of the shapes that have the key. They keep their velocity. */
  mirror(context: StepContext): void {
    const ids = this.pressed("mirrorKey", context);
    if (ids.length === 0) return;
    const shapes = new Map(
      findAll(context, ids)
        .filter(isShape)
        .map((shape) => [shape.id, shape]),
    );
    const middle = [...shapes.values()].reduce((sum, { position }) => sum + position[0] / shapes.size, 0);
    const mapping = mappingOf({ pivot: [middle, 0], scale: [-1, 1] });
    const put = transformed(context, withAttached(context, shapes.keys()), mapping, new Set(ids)).map(
      (entity) => {
        const old = shapes.get(entity.id);
        return old ? ({ ...entity, velocity: old.velocity, spin: old.spin } as Entity) : entity;
      },
    );
    context.commit({ put, removed: [] });
  }

  boundKeys(): BoundKey[] {
    return [...this.lives.keyed.values()].flatMap(({ kind, destroyKey, mirrorKey }): BoundKey[] => [
      [keyOf(destroyKey), `removes a ${kind}`],
      [keyOf(mirrorKey), `mirrors a ${kind}`],
    ]);
  }

  hash(hasher: Hasher): void {
    for (const left of this.lives.times.values()) hasher.number(left);
  }

  snapshot(): Lives {
    return copyOf(this.lives);
  }

  restore(snapshot: Lives): void {
    this.lives = copyOf(snapshot);
  }
}
