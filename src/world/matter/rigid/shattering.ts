// Breaks shapes into shards. Each shard moves on as that part of the shape was moving, so no energy is added.
import { limits } from "../../../base/limits.ts";
import { add, distance, perpendicular, rotate, scale, subtract, toWorld } from "../../../base/vector.ts";
import { IdCounter } from "../../../scene/entities.ts";
import { isShape, type Shape } from "../../../scene/kinds/shapes.ts";
import { asPolygon, geometryOf, ringsOf, thicknessOf } from "../../../scene/shape-geometry.ts";
import { planReplace } from "../../../scene/topology.ts";
import { isBrittle, shardSizeOf } from "../../../scene/toughness.ts";
import { applyKicks, type Blow, type Impact, shareToTake } from "../../../solvers/rigid/blows.ts";
import { crack, type Shard } from "../../../solvers/rigid/cracks.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import { commitWithEvents, type StepContext } from "../../context.ts";

/** Cracks take up to this share of a blow. The rest is left to throw the shards. */
const CRACKING_SHARE = 0.5;
/** Of a shape that is fixed or glued, only a shard with this share of its area may stay so, */
const LEAST_HELD_SHARE = 1 / 6;
/** and with the area of this many of the smallest shards. Splinters would hang in the air. */
const LEAST_HELD_SHARDS = 16;
/** Nothing breaks in a world that is this full, since its shards might pass a limit. */
const FULL_SHARE = 0.9;

/** What a blow from outside the rigid solver brings. */
export const impactOf = (blow: Blow): Impact => ({ blows: [blow], kicks: [], loss: blow.energy });

/** In a frame of its own, about its centroid. The texture stays on the same points of the material. */
function shapeOf(old: Shape, { rings, centroid }: Shard): Shape {
  const [a, b, c, d, e, f] = old.textureMatrix;
  const [x, y] = centroid;
  return {
    ...asPolygon(
      old,
      rings.map((ring) => ring.map((corner) => subtract(corner, centroid))),
    ),
    position: toWorld(old, centroid),
    velocity: add(old.velocity, scale(perpendicular(rotate(centroid, old.angle)), old.spin)),
    ...(old.texture && { textureMatrix: [a, b, a * x + b * y + c, d, e, d * x + e * y + f] }),
  };
}

/**
 * None keeps the id, so that erasing or moving a shard does nothing to the whole shape of the start. An animation
 * passes to the largest, and moves it by the old frame.
 */
function piecesOf(
  old: Shape,
  { at }: Blow,
  shards: readonly Shard[],
  isDriven: boolean,
  ids: IdCounter,
): Shape[] {
  const shardSize = shardSizeOf(old);
  const parent = { ...old, shardSize };
  const leastHeldArea = Math.max(
    LEAST_HELD_SHARE * geometryOf(old).area,
    LEAST_HELD_SHARDS * shardSize * shardSize,
  );
  return shards.map((shard, index) => {
    const piece = isDriven && index === 0 ? asPolygon(parent, shard.rings) : shapeOf(parent, shard);
    const isHeld = shard.area >= leastHeldArea && distance(shard.centroid, at) > thicknessOf(old);
    return { ...piece, id: ids.take(), ...(!isHeld && { static: false, body: null }) };
  });
}

/** Returns, for each impact, the share of its impulses that has gone into making cracks. */
export function shatter(solver: RigidSolver, impacts: readonly Impact[], context: StepContext): number[] {
  const { box2d, states, structure } = solver;
  const { shapes, corners, entities } = context.census;
  const fullness = Math.max(shapes / limits.shapes, corners / limits.corners, entities / limits.entities);
  if (fullness > FULL_SHARE) context.warn("the world is too full for more shards");
  const broken = new Map<number, { blow: Blow; shards: readonly Shard[] }>();
  const kicked = new Set<number>();
  const shares = impacts.map(({ blows, kicks, loss }) => {
    // The first impact changes the motion that a second was worked out from. If that still stands, it comes again.
    if (kicks.some(({ id }) => kicked.has(id))) return 0;
    for (const { id } of kicks) if (!structure.parts.get(id)?.body.isStatic) kicked.add(id);
    let work = 0;
    for (const blow of blows) {
      const shape = context.entities.get(blow.id);
      if (!shape || !isShape(shape) || !isBrittle(shape) || broken.has(blow.id)) continue;
      const energy = Math.min(blow.energy, loss / blows.length);
      const mostLength = (CRACKING_SHARE * energy) / shape.toughness;
      const { shards, length } =
        fullness > FULL_SHARE
          ? { shards: [], length: 0 }
          : crack(ringsOf(shape), blow.at, mostLength, shardSizeOf(shape), context.random);
      broken.set(blow.id, { blow, shards });
      work += shape.toughness * length;
    }
    const share = shareToTake(work, loss);
    applyKicks(box2d, states, structure, kicks, share);
    return share;
  });
  if (broken.size === 0) return shares;

  const ids = new IdCounter(context.nextId);
  const replacements = [...broken.values()].map(({ blow, shards }) => {
    const old = context.find(blow.id) as Shape;
    // One that cannot be divided is as small as it gets. Otherwise the impact would be put off for ever.
    if (shards.length < 2) return { old, pieces: [{ ...old, shardSize: Math.sqrt(geometryOf(old).area) }] };
    context.emit({ type: "break", id: old.id, point: toWorld(old, blow.at) });
    return { old, pieces: piecesOf(old, blow, shards, structure.driven.has(old.id), ids) };
  });
  commitWithEvents(planReplace(replacements, context, ids), context);
  return shares;
}
