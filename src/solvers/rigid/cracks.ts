// The cracks of a blow. They are made one at a time, nearest the spot first, so that they can stop when the blow is
// spent. A crack runs out from the spot unless that would leave a sliver, and then across. The result is a web.
import { atan2 } from "../../base/math.ts";
import { areaMoments, type Ring } from "../../base/polygon.ts";
import type { Random } from "../../base/random.ts";
import {
  add,
  cross,
  distance,
  dot,
  length,
  normalize,
  perpendicular,
  rotate,
  scale,
  subtract,
  type Vector,
} from "../../base/vector.ts";
import { piecesWithout } from "./outlines.ts";

/** From one blow. */
const MOST_SHARDS = 40;
/** Tries at each sort of crack, before a shard is left whole. */
const TRIES = 3;
/** A shard is a sliver if its area is less than this times 2·r², with r to its farthest corner: a wedge of 14°. */
const LEAST_PLUMPNESS = 0.14;
/** The pieces of a shape that is slender already may be this share as plump as it. */
const THINNING = 0.8;
/** The most radians by which a crack strays from its course. */
const MOST_TILT = 0.6;

export interface Shard {
  readonly rings: readonly Ring[];
  readonly area: number;
  readonly centroid: Vector;
  readonly perimeter: number;
  /** Metres from the centroid to the farthest corner. */
  readonly reach: number;
}

interface Line {
  readonly through: Vector;
  readonly direction: Vector;
}

export interface Fracture {
  readonly shards: readonly Shard[];
  /** Metres, of all the cracks. */
  readonly length: number;
}

function shardOf(rings: readonly Ring[]): Shard {
  const { area, centroid } = areaMoments(rings);
  let perimeter = 0;
  let reach = 0;
  for (const ring of rings) {
    for (const [index, corner] of ring.entries()) {
      perimeter += distance(corner, ring[(index + 1) % ring.length]);
      reach = Math.max(reach, distance(corner, centroid));
    }
  }
  return { rings, area, centroid, perimeter, reach };
}

const plumpnessOf = ({ area, reach }: Shard): number => area / (2 * reach * reach);

function split(shard: Shard, { through, direction }: Line): Fracture {
  const far = 2 * (distance(through, shard.centroid) + shard.reach);
  const from = subtract(through, scale(direction, far));
  const to = add(through, scale(direction, far));
  const shards = [far, -far].flatMap((depth) => {
    const side = scale(perpendicular(direction), depth);
    return piecesWithout(shard.rings, [[from, to, add(to, side), add(from, side)]]).map(shardOf);
  });
  // A crack adds its length to the outlines on both of its sides.
  return {
    shards,
    length: (shards.reduce((sum, { perimeter }) => sum + perimeter, 0) - shard.perimeter) / 2,
  };
}

/** Where the shard lies from the spot. */
function bearingOf(shard: Shard, spot: Vector): Vector {
  return distance(shard.centroid, spot) > 0 ? normalize(subtract(shard.centroid, spot)) : [1, 0];
}

/** From the spot, near the middle of the angle that the shard fills. Far from the spot it strays. */
function radialLine(shard: Shard, spot: Vector, random: Random): Line {
  const bearing = bearingOf(shard, spot);
  let least = 0;
  let most = 0;
  for (const corner of shard.rings[0]) {
    const arm = subtract(corner, spot);
    // A corner at the spot has no direction.
    if (length(arm) < shard.reach / 20) continue;
    const angle = atan2(cross(bearing, arm), dot(bearing, arm));
    least = Math.min(least, angle);
    most = Math.max(most, angle);
  }
  const direction = rotate(bearing, least + (most - least) * random.between(0.3, 0.7));
  const span = distance(shard.centroid, spot);
  const freedom = span > shard.reach ? 1 - shard.reach / span : 0;
  return {
    through: add(spot, scale(direction, span)),
    direction: rotate(direction, freedom * random.between(-MOST_TILT, MOST_TILT)),
  };
}

/** Across the way from the spot, a little nearer than the shard's middle. */
function crossingLine(shard: Shard, spot: Vector, random: Random): Line {
  const bearing = bearingOf(shard, spot);
  return {
    through: subtract(shard.centroid, scale(bearing, shard.reach * random.between(0, 0.4))),
    direction: rotate(perpendicular(bearing), random.between(-MOST_TILT, MOST_TILT)),
  };
}

/** Through the centroid, and across the way to the farthest corner. It divides even a shape that the others cannot. */
function halvingLine({ rings, centroid, reach }: Shard): Line {
  const farthest = rings.flat().find((corner) => distance(corner, centroid) === reach) as Vector;
  return { through: centroid, direction: perpendicular(normalize(subtract(farthest, centroid))) };
}

function* linesThrough(shard: Shard, spot: Vector, random: Random): Generator<Line> {
  for (let tried = 0; tried < TRIES; tried++) yield radialLine(shard, spot, random);
  for (let tried = 0; tried < TRIES; tried++) yield crossingLine(shard, spot, random);
  yield halvingLine(shard);
}

/**
 * Breaks tidy rings with up to `mostLength` metres of cracks, or with one crack if that is longer. No shard has less
 * area than the square of `shardSize`. An outline that no crack can divide so comes back whole.
 */
export function crack(
  rings: readonly Ring[],
  spot: Vector,
  mostLength: number,
  shardSize: number,
  random: Random,
): Fracture {
  const open = [shardOf(rings)];
  const finished: Shard[] = [];
  let cracked = 0;
  /** The square of the angle that it fills, as seen from the spot. */
  const urgencyOf = ({ area, centroid }: Shard): number => {
    const span = distance(centroid, spot) + shardSize;
    return area / (span * span);
  };
  const crackOf = (shard: Shard): Fracture | undefined => {
    if (shard.area < 2 * shardSize * shardSize) return undefined;
    const leastPlumpness = Math.min(LEAST_PLUMPNESS, THINNING * plumpnessOf(shard));
    const isSound = (piece: Shard): boolean =>
      piece.area >= shardSize * shardSize && plumpnessOf(piece) >= leastPlumpness;
    for (const line of linesThrough(shard, spot, random)) {
      const fracture = split(shard, line);
      const isPaidFor = cracked === 0 || cracked + fracture.length <= mostLength;
      if (isPaidFor && fracture.shards.length > 1 && fracture.shards.every(isSound)) return fracture;
    }
    return undefined;
  };
  while (open.length > 0 && open.length + finished.length < MOST_SHARDS) {
    const shard = open.sort((a, b) => urgencyOf(a) - urgencyOf(b)).pop() as Shard;
    const fracture = crackOf(shard);
    if (fracture) open.push(...fracture.shards);
    else finished.push(shard);
    cracked += fracture?.length ?? 0;
  }
  return { shards: [...open, ...finished].sort((a, b) => b.area - a.area), length: cracked };
}
