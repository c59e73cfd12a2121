// When, within a step, two moving things first touch.
import { type Bounds, boundsOf } from "../../../base/bounds.ts";
import { gapBetween, type Hull } from "../../../base/convex-cast.ts";
import { clamp } from "../../../base/math.ts";
import { add, dot, ORIGIN, type Pose, scale, subtract, toWorld, type Vector } from "../../../base/vector.ts";

/** Metres. Things that are nearer than this touch. */
const NEARNESS = 1e-5;
/** A straight approach takes a few. Only a spinning thing that all but grazes takes this many. */
const MOST_ADVANCES = 256;

export interface Motion extends Pose {
  readonly velocity: Vector;
}

/** The way that a thing went in one step: straight to a corner, and straight on from there. */
export interface Sweep {
  /** In its own frame. */
  readonly hulls: readonly Hull[];
  /** Metres that its outline moves for each radian that it turns, at most. */
  readonly lever: number;
  readonly from: Pose;
  readonly to: Pose;
  readonly corner: Vector;
  /** The share of the step after which it was at the corner. */
  readonly cornerShare: number;
}

/**
 * A thing may bounce within a step, and so reach farther than either end. If it kept each velocity until a time t:
 *   x₁ = x₀ + v₀·t + v₁·(Δt − t),   so   t = (x₁ − x₀ − v₁·Δt)·(v₀ − v₁) / |v₀ − v₁|²
 */
export function cornerOf(from: Motion, to: Motion, seconds: number): Pick<Sweep, "corner" | "cornerShare"> {
  const change = scale(subtract(from.velocity, to.velocity), seconds);
  const surplus = subtract(subtract(to.position, from.position), scale(to.velocity, seconds));
  const cornerShare = clamp(dot(surplus, change) / dot(change, change) || 0, 0, 1);
  if (cornerShare === 1) return { corner: from.position, cornerShare: 0 };
  return { corner: add(from.position, scale(from.velocity, cornerShare * seconds)), cornerShare };
}

function poseAt({ from, to, corner, cornerShare }: Sweep, share: number): Pose {
  const [start, end, along] =
    share < cornerShare
      ? [from.position, corner, share / cornerShare]
      : [corner, to.position, (share - cornerShare) / (1 - cornerShare)];
  return {
    position: add(start, scale(subtract(end, start), along)),
    angle: from.angle + share * (to.angle - from.angle),
  };
}

const placed = ({ corners, radius }: Hull, pose: Pose): Hull => ({
  corners: corners.map((corner) => toWorld(pose, corner)),
  radius,
});

const turnOf = ({ from, to, lever }: Sweep): number => Math.abs(to.angle - from.angle) * lever;

/** Around all that one of its hulls, or every one, passes over. */
export function sweptBounds(sweep: Sweep, hulls = sweep.hulls): Bounds {
  const { from, to, corner } = sweep;
  const turned = { position: ORIGIN, angle: from.angle };
  const own = boundsOf(
    hulls.flatMap((hull) => placed(hull, turned).corners),
    hulls[0].radius + Math.min(turnOf(sweep), 2 * sweep.lever) + NEARNESS,
  );
  const way = boundsOf([from.position, corner, to.position]);
  return [own[0] + way[0], own[1] + way[1], own[2] + way[2], own[3] + way[3]];
}

/** One convex piece of a sweep. */
export type Piece = readonly [sweep: Sweep, hull: Hull];

const gapAt = ([a, hullA]: Piece, [b, hullB]: Piece, share: number) =>
  gapBetween(placed(hullA, poseAt(a, share)), placed(hullB, poseAt(b, share)), ORIGIN);

export const touchAtEnd = (a: Piece, b: Piece): boolean => gapAt(a, b, 1).gap < NEARNESS;

/**
 * The share of the step after which they first touch, or infinity. This is conservative advancement: a gap d along
 * an axis n cannot close in less than  d / (v·n + Σ |ω|·lever).
 */
export function firstTouch(first: Piece, second: Piece): number {
  const [a] = first;
  const [b] = second;
  const apart = (share: number): Vector => subtract(poseAt(a, share).position, poseAt(b, share).position);
  let start = 0;
  for (const end of [a.cornerShare, b.cornerShare, 1].sort((x, y) => x - y)) {
    if (end === start) continue;
    const velocity = scale(subtract(apart(end), apart(start)), 1 / (end - start));
    for (let share = start, advances = 0; share <= end && advances < MOST_ADVANCES; advances++) {
      const { gap, axis } = gapAt(first, second, share);
      if (gap < NEARNESS) return share;
      const closing = dot(velocity, axis) + turnOf(a) + turnOf(b);
      if (closing <= 0) break;
      share += (gap - NEARNESS / 2) / closing;
    }
    start = end;
  }
  return touchAtEnd(first, second) ? 1 : Infinity;
}
