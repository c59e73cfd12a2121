// Parts things that have been put in each other, such as a jelly drawn across a wall. Each contact pushes toward the nearest
// surface, so those of such a tangle cancel out. It is given one way out instead, along which all of them then push.
// Only an edit starts one. What a blow or a load has driven in stays, for pushing that out would be a source of energy.
import { constants } from "#generated/vertices-kernel";
import { type Bounds, grown } from "../../../base/bounds.ts";
import type { Hasher } from "../../../base/hash.ts";
import { dot, length, scale } from "../../../base/vector.ts";
import { gravityOf, type Settings, stepSeconds } from "../../../scene/settings.ts";
import { ownerOf } from "../../../solvers/vertices/arrangement.ts";
import { keyOfEntity, type Overlap } from "../../../solvers/vertices/tangle-table.ts";
import type { StepContext } from "../../context.ts";
import type { Matters } from "../../matter/matters.ts";
import type { Stateful } from "../../system.ts";
import type { CellField } from "../cell-field.ts";
import { type Form, Forms, type Thing } from "./forms.ts";
import { isNailedIn } from "./nails.ts";
import { DIRECTIONS, Intrusion, type Way } from "./way-out.ts";

/** Seconds between two looks at how a tangle is getting on. */
const REVIEW_SECONDS = 0.1;
/** A way has failed once its effort has not fallen, by this many metres, for this many reviews. */
const LEAST_PROGRESS = 0.01;
const MOST_IDLE_REVIEWS = 5;
/** A way that has failed rules out those with a greater cosine to it. */
const RULED_OUT_COSINE = 0.6;
/** Metres. What is not caught is led no farther. It may be a tight fit, such as a tyre on a wheel. */
const LONGEST_NUDGE = 0.16;
/** Metres around a tangle's contacts, within which others may block its way in the next step. */
const MARGIN = 0.2;
/** All its contacts together push with up to this many times the weight of both things and of the load on them. */
const STRENGTH = 2;

interface Tangle {
  readonly first: Thing;
  readonly second: Thing;
  /** Whether the way is that of the second thing. It is found for the one that has discs, and the fewer of them. */
  readonly isReversed: boolean;
  readonly way: Way;
  /** The directions in which it has been pushed in vain. */
  readonly failed: readonly number[];
  readonly idleReviews: number;
  readonly secondsToReview: number;
  /** Kilograms: of both things, and of the lightest disc. */
  readonly mass: number;
  readonly discMass: number;
  /** Newtons: the most that has been seen to press them together. */
  readonly load: number;
  /** Of the contacts that were steered in the last step. */
  readonly bounds: Bounds;
  readonly count: number;
}

/** The entities that edits have placed since the last step. */
interface Placed {
  readonly ids: readonly number[];
  readonly earlier: Placed | undefined;
}

interface Snapshot {
  readonly all: readonly Tangle[];
  readonly placed: Placed | undefined;
}

export class Tangles implements Stateful<Snapshot> {
  private all: readonly Tangle[] = [];
  private placed: Placed | undefined;

  constructor(private readonly matters: Matters) {}

  notePlaced(ids: readonly number[]): void {
    if (ids.length > 0) this.placed = { ids, earlier: this.placed };
  }

  /** For a step in which no two things can meet. */
  clear(): void {
    if (this.all.length > 0) this.all = [];
    this.placed = undefined;
  }

  /** Call it before the contacts of a step are found. */
  beginStep(settings: Settings): void {
    if (this.all.length === 0 && !this.placed) return;
    const table = this.matters.vertices.solver.tangles;
    table.open();
    const gravity = length(gravityOf(settings));
    this.all = this.all.filter(({ first, second, isReversed, way, bounds, count, mass, discMass, load }) => {
      const firstKey = this.keyOf(first);
      const secondKey = this.keyOf(second);
      if (firstKey === undefined || secondKey === undefined) return false;
      const mostForce = constants.TIED_PUSH_OUT * discMass + (STRENGTH * (mass * gravity + load)) / count;
      const direction = scale(DIRECTIONS[way.direction], isReversed ? -1 : 1);
      return table.add(firstKey, secondKey, direction, grown(bounds, MARGIN), mostForce) >= 0;
    });
  }

  /** Call it once everything has moved, and before any edit. */
  endStep(fields: readonly CellField[], context: StepContext): void {
    const table = this.matters.vertices.solver.tangles;
    if (!table.isOpen) return;
    const overlaps = table.close();
    const forms = new Forms(this.matters, fields);
    const seconds = stepSeconds(context.settings);
    const old = this.all.flatMap(
      (tangle, index) => this.follow(tangle, overlaps[index], seconds, forms) ?? [],
    );
    const placed = new Set<number>();
    for (let each = this.placed; each; each = each.earlier) for (const id of each.ids) placed.add(id);
    const found = overlaps
      .slice(this.all.length)
      .flatMap((overlap) => this.start(overlap, placed, forms, context) ?? []);
    this.all = [...old, ...found];
    this.placed = undefined;
  }

  private start(
    overlap: Overlap,
    placed: ReadonlySet<number>,
    forms: Forms,
    context: StepContext,
  ): Tangle | undefined {
    const first = this.thingOf(overlap.first);
    const second = this.thingOf(overlap.second);
    if (!placed.has(first.id) && !placed.has(second.id)) return undefined;
    const both = [forms.of(first), forms.of(second)];
    const hasDiscs = second.vertex !== undefined || this.matters.springModels.solvers.has(second.id);
    const isReversed = hasDiscs && both[1].discs.length < both[0].discs.length;
    const [mover, obstacle] = isReversed ? both.toReversed() : both;
    if (both[1].mass === 0 && isNailedIn(first.id, both[0], both[1], this.matters.rigid.solver, context))
      return undefined;
    const intrusion = new Intrusion(mover, obstacle, overlap.bounds);
    const way = needsLeading(intrusion, mover) && intrusion.easiestWay(() => true);
    if (!way || (!intrusion.isCaught && way.length > LONGEST_NUDGE)) return undefined;
    const discMasses = [
      mover.mass / mover.discs.length,
      hasDiscs ? obstacle.mass / obstacle.discs.length : obstacle.mass,
    ];
    return {
      first,
      second,
      isReversed,
      way,
      failed: [],
      idleReviews: 0,
      secondsToReview: REVIEW_SECONDS,
      mass: mover.mass + obstacle.mass,
      discMass: Math.min(...discMasses.filter((mass) => mass > 0)),
      load: 0,
      bounds: overlap.bounds,
      count: overlap.count / this.passesFor(first),
    };
  }

  /** Returns the tangle as it is after a step, unless it is undone or given up. */
  private follow(before: Tangle, overlap: Overlap, seconds: number, forms: Forms): Tangle | undefined {
    if (overlap.count === 0) return undefined;
    const passes = this.passesFor(before.first);
    const tangle = {
      ...before,
      bounds: overlap.bounds,
      count: overlap.count / passes,
      load: Math.max(before.load, overlap.support / passes),
      secondsToReview: before.secondsToReview - seconds,
    };
    return tangle.secondsToReview > 0
      ? tangle
      : review({ ...tangle, secondsToReview: REVIEW_SECONDS }, forms);
  }

  /** The contacts of masses are found once in a step. */
  private passesFor({ vertex }: Thing): number {
    return vertex === undefined ? 1 : this.matters.vertices.solver.passes;
  }

  /** Its name in the kernel, unless it is gone. */
  private keyOf({ id, vertex }: Thing): number | undefined {
    const { rigid, springModels, sand, vertices } = this.matters;
    if (vertex === undefined) {
      const isThere =
        rigid.solver.structure.parts.has(id) || springModels.solvers.has(id) || sand.grids.has(id);
      return isThere ? keyOfEntity(id) : undefined;
    }
    const placement = vertices.solver.status.arrangement.placements.get(id);
    return placement && vertex < placement.vertexCount
      ? vertices.solver.components[placement.firstVertex + vertex]
      : undefined;
  }

  private thingOf(key: number): Thing {
    if (key >= constants.FIRST_OWNER) return { id: (key - constants.FIRST_OWNER) | 0 };
    const { object, firstVertex } = ownerOf(this.matters.vertices.solver.status.arrangement, key);
    return { id: object.id, vertex: key - firstVertex };
  }

  hash(hasher: Hasher): void {
    for (const { way, idleReviews, load } of this.all) hasher.numbers([way.direction, idleReviews, load]);
  }

  snapshot(): Snapshot {
    return { all: this.all, placed: this.placed };
  }

  restore({ all, placed }: Snapshot): void {
    this.all = all;
    this.placed = placed;
  }
}

/** A single disc that only overlaps is pushed out well enough by its own contacts. */
function needsLeading({ isCaught, overlaps }: Intrusion, mover: Form): boolean {
  return isCaught || (overlaps && mover.discs.length > 1);
}

/** Keeps to a way for as long as it leads somewhere. Otherwise an easier one is taken, or in the end any that is untried. */
function review(tangle: Tangle, forms: Forms): Tangle | undefined {
  const { first, second, isReversed, way, bounds } = tangle;
  const mover = forms.of(isReversed ? second : first);
  const intrusion = new Intrusion(mover, forms.of(isReversed ? first : second), bounds);
  if (!needsLeading(intrusion, mover)) return undefined;
  const onward = intrusion.wayAlong(way.direction, way.effort - LEAST_PROGRESS);
  if (onward) return { ...tangle, way: onward, idleReviews: 0 };

  const hasFailed = tangle.idleReviews >= MOST_IDLE_REVIEWS;
  const failed = hasFailed ? [...tangle.failed, way.direction] : tangle.failed;
  const isUntried = (direction: number): boolean =>
    failed.every((other) => dot(DIRECTIONS[direction], DIRECTIONS[other]) < RULED_OUT_COSINE);
  const easiest = intrusion.easiestWay(isUntried, way.direction);
  if (!easiest || (!intrusion.isCaught && easiest.length > LONGEST_NUDGE)) return undefined;
  if (hasFailed) return { ...tangle, way: easiest, failed, idleReviews: 0 };
  // The effort to beat stays, so that a tangle which only rocks to and fro comes to an end.
  const effort = Math.min(easiest.effort, way.effort);
  return { ...tangle, way: { ...easiest, effort }, idleReviews: tangle.idleReviews + 1 };
}
