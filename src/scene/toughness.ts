// When a shape breaks, and into how small shards.
import type { Shape } from "./kinds/shapes.ts";
import { geometryOf, massOf, thicknessOf } from "./shape-geometry.ts";

/** Metres. Smaller shapes collide poorly. */
const LEAST_SHARD_SIZE = 0.01;
/** Shares of the root of a shape's area: the size of its shards where that is unset, and the least that can be asked. */
const USUAL_SHARD_SHARE = 1 / 10;
const LEAST_SHARD_SHARE = 1 / 32;
/** A shape with less area than this many of its smallest shards stays whole. */
const FEWEST_SHARDS = 4;

/** Metres. No shard has less area than a square of this side. Shards inherit it, which bounds their number. */
export function shardSizeOf(shape: Shape): number {
  const side = Math.sqrt(geometryOf(shape).area);
  return Math.max(shape.shardSize ?? USUAL_SHARD_SHARE * side, LEAST_SHARD_SHARE * side, LEAST_SHARD_SIZE);
}

/** Joules: the gentlest blow that breaks it, which pays for one crack across it. */
export function strengthOf(shape: Shape): number {
  if (shape.toughness === Infinity || massOf(shape) === Infinity) return Infinity;
  const size = shardSizeOf(shape);
  return geometryOf(shape).area < FEWEST_SHARDS * size * size
    ? Infinity
    : shape.toughness * thicknessOf(shape);
}

export const isBrittle = (shape: Shape): boolean => strengthOf(shape) < Infinity;
