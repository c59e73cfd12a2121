// Box2D sweeps a bullet against other bodies as if those stood still, and never against another bullet. So two
// fast bodies whose paths have crossed are put back to where they met, and the next solve finds their contact.
import { type Bounds, boundsOf, overlap } from "../../base/bounds.ts";
import { castHull, type Hull } from "../../base/convex-cast.ts";
import { add, length, scale, subtract, toWorld, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { insetOf } from "./body.ts";
import { VELOCITY_X } from "./body-states.ts";
import type { Sweep, SweptWorld } from "./continuous.ts";
import { coreOf } from "./outlines.ts";
import { place } from "./placing.ts";

/** Metres. Box2D makes a contact between shapes that are within 2 mm. */
const NEARNESS = 0.0015;
/** Bodies that move against each other by less than this share of their two thicknesses cannot cross. */
const HARMLESS_SHARE = 1 / 4;
/** Pairs of paths that one solve looks at. It bounds the time of a step. */
const MOST_LOOKS = 4_000_000;
/** The looks that one cast counts for. */
const LOOKS_PER_CAST = 200;

interface Piece extends Hull {
  readonly shape: Shape;
  readonly bounds: Bounds;
}

interface Path {
  readonly sweep: Sweep;
  readonly way: Vector;
  readonly bounds: Bounds;
  /** As they lay at the start. */
  pieces?: readonly Piece[];
  /** How much of its way is clear. */
  share: number;
}

/** Call it after a solve. */
export function stopAtTimeOfImpact(world: SweptWorld, sweeps: readonly Sweep[]): void {
  if (!sweeps.some(({ isBullet }) => isBullet)) return;
  const paths = sweeps.map((sweep): Path => {
    const { body, position } = sweep;
    const end = world.states.motion(body).position;
    return {
      sweep,
      way: subtract(end, position),
      bounds: boundsOf([position, end], body.reach),
      share: 1,
    };
  });
  if (moveAsOne(paths)) return;
  paths.sort((a, b) => a.bounds[0] - b.bounds[0]);
  const budget = { looks: MOST_LOOKS };
  paths.forEach((a, index) => {
    for (let next = index + 1; next < paths.length && paths[next].bounds[0] <= a.bounds[2]; next++) {
      if (--budget.looks < 0) return;
      const b = paths[next];
      if (!overlap(a.bounds, b.bounds) || !(a.sweep.isBullet || b.sweep.isBullet)) continue;
      const share = timeOfImpact(world, a, b, budget);
      a.share = Math.min(a.share, share);
      b.share = Math.min(b.share, share);
    }
  });
  for (const path of paths) if (path.share < 1) putBack(world, path);
}

/** It makes up the lost time in the next solve. */
function putBack({ box2d, states }: SweptWorld, { sweep, way, share }: Path): void {
  const { body, position, angle } = sweep;
  place(box2d, states, body, add(position, scale(way, share)), angle);
  states.numbers.set(
    box2d.bodies.stopShort(body.handle, share, scale(way, share - 1)),
    states.start(body) + VELOCITY_X,
  );
}

/** As things do that fall together. */
function moveAsOne(paths: readonly Path[]): boolean {
  const [left, bottom, right, top] = boundsOf(paths.map(({ way }) => way));
  const spread = length([right - left, top - bottom]);
  return paths.every(({ sweep }) => spread < 2 * HARMLESS_SHARE * sweep.body.thickness);
}

/** The share of their ways after which two bodies meet. Pieces that touched at the start have had their contact. */
function timeOfImpact(world: SweptWorld, a: Path, b: Path, budget: { looks: number }): number {
  const way = subtract(a.way, b.way);
  if (length(way) < HARMLESS_SHARE * (a.sweep.body.thickness + b.sweep.body.thickness)) return Infinity;
  a.pieces ??= piecesOf(world, a.sweep);
  b.pieces ??= piecesOf(world, b.sweep);
  let first = Infinity;
  for (const own of a.pieces) {
    const swept = boundsOf([...own.corners, ...own.corners.map((corner) => add(corner, way))], own.radius);
    for (const other of b.pieces) {
      if (--budget.looks < 0) return first;
      if (!overlap(swept, other.bounds) || !collide(own.shape, other.shape)) continue;
      budget.looks -= LOOKS_PER_CAST;
      first = Math.min(first, castHull(own, way, other, NEARNESS) || Infinity);
    }
  }
  return first;
}

function collide(a: Shape, b: Shape): boolean {
  const shareGroup =
    a.heteroCollide && b.heteroCollide && a.layers === b.layers && a.collideWater === b.collideWater;
  return (a.layers & b.layers) !== 0 && !shareGroup;
}

function piecesOf({ structure }: SweptWorld, sweep: Sweep): Piece[] {
  return sweep.body.parts.flatMap(({ id, pose }) => {
    const shape = structure.shapes.get(id) as Shape;
    const inset = insetOf(shape, structure.overlap);
    const { pieces, skin: radius } =
      shape.kind === "circle"
        ? { pieces: [[[0, 0] as const]], skin: shape.radius - inset }
        : coreOf(shape, inset);
    return pieces.map((piece) => {
      const corners = piece.map((corner) => toWorld(sweep, toWorld(pose, corner)));
      return { shape, corners, radius, bounds: boundsOf(corners, radius + NEARNESS) };
    });
  });
}
