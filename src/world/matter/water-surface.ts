// Where light meets water. Particles and thin liquid cells are blurred into a wetness from 0 to 1, whose half-way line
// is the surface. Blurring gives that line a smooth normal.
import { type Bounds, NO_BOUNDS, unite } from "../../base/bounds.ts";
import { normalize, type Vector } from "../../base/vector.ts";
import { elementIn } from "../../sand-rules/cell.ts";
import { isClearLiquid } from "../../sand-rules/physics.ts";
import { boundsOfSand } from "../../scene/kinds/sand.ts";
import { VERTEX_DIAMETER } from "../../scene/kinds/vertex-object.ts";
import type { WaterSurface } from "../../solvers/rigid/light.ts";
import type { Ray } from "../../solvers/rigid/rays.ts";
import type { VertexSolver } from "../../solvers/vertices/solver.ts";
import type { Matters } from "./matters.ts";
import type { LiveGrid } from "./sand/sand-matter.ts";

/** Metres over which a particle is blurred, and cells over which a cell is. */
const PARTICLE_BLUR = 0.35;
const CELL_BLUR = 6;
/** Of the blur: the steps in which a ray looks for the surface. */
const STRIDE = 0.4;
const HALVINGS = 8;
/** Along one ray, however long. */
const MOST_STRIDES = 2000;

interface Pool {
  readonly bounds: Bounds;
  /** Metres. */
  readonly blur: number;
  /** Calls `visit` with the offset and the area of each piece of water that may lie within the blur of a point. */
  near(x: number, y: number, visit: (east: number, north: number, area: number) => void): void;
}

function poolOfParticles(solver: VertexSolver): Pool {
  const { positions, count } = solver;
  const keyOf = (column: number, row: number): number => ((row & 0x7fff) << 15) | (column & 0x7fff);
  const squares = new Map<number, number[]>();
  let bounds = NO_BOUNDS;
  for (let particle = count - solver.status.arrangement.sizes.particles; particle < count; particle++) {
    const column = Math.floor(positions[2 * particle] / PARTICLE_BLUR);
    const row = Math.floor(positions[2 * particle + 1] / PARTICLE_BLUR);
    if (squares.get(keyOf(column, row))?.push(particle)) continue;
    squares.set(keyOf(column, row), [particle]);
    const [left, bottom, right, top] = [column - 1, row - 1, column + 2, row + 2].map(
      (each) => each * PARTICLE_BLUR,
    );
    bounds = unite(bounds, [left, bottom, right, top]);
  }
  return {
    bounds,
    blur: PARTICLE_BLUR,
    near(x, y, visit) {
      for (let square = 0; square < 9; square++) {
        const key = keyOf(
          Math.floor(x / PARTICLE_BLUR) + (square % 3) - 1,
          Math.floor(y / PARTICLE_BLUR) + Math.floor(square / 3) - 1,
        );
        for (const particle of squares.get(key) ?? [])
          visit(
            positions[2 * particle] - x,
            positions[2 * particle + 1] - y,
            VERTEX_DIAMETER * VERTEX_DIAMETER,
          );
      }
    },
  };
}

function poolOfCells({ entity, grid }: LiveGrid): Pool {
  const { origin, cellSize } = entity;
  const isWet = grid.physics.elements.map(isClearLiquid);
  return {
    bounds: boundsOfSand(entity),
    blur: CELL_BLUR * cellSize,
    near(x, y, visit) {
      const across = (x - origin[0]) / cellSize - 0.5;
      const up = (y - origin[1]) / cellSize - 0.5;
      for (let row = Math.ceil(up - CELL_BLUR); row < up + CELL_BLUR; row++)
        for (let column = Math.ceil(across - CELL_BLUR); column < across + CELL_BLUR; column++)
          if (isWet[elementIn(grid.get(column, row))])
            visit((column - across) * cellSize, (row - up) * cellSize, cellSize * cellSize);
    },
  };
}

/** With the blur R:  wetness = Σ area·3/(π·R²)·(1 − r²/R²)².  `outward` points the way that it falls. */
function wetnessAt(pool: Pool, [x, y]: Vector): { wetness: number; outward: Vector } {
  const square = pool.blur * pool.blur;
  let sum = 0;
  let outX = 0;
  let outY = 0;
  pool.near(x, y, (east, north, area) => {
    const rest = Math.max(0, 1 - (east * east + north * north) / square);
    sum += area * rest * rest;
    outX -= rest * east;
    outY -= rest * north;
  });
  return { wetness: (3 * sum) / (Math.PI * square), outward: [outX, outY] };
}

function surfaceOf(pool: Pool, { origin, direction }: Ray, range: number): ReturnType<WaterSurface> {
  const stride = STRIDE * pool.blur;
  // A ray may start on the surface, so it takes a short step first.
  let from = stride / 4;
  let to = range;
  for (const axis of [0, 1]) {
    const [low, high] = [pool.bounds[axis], pool.bounds[axis + 2]].map(
      (edge) => (edge - origin[axis]) / direction[axis],
    );
    from = Math.max(from, Math.min(low, high) - pool.blur);
    to = Math.min(to, Math.max(low, high) + pool.blur);
  }
  const sampleAt = (distance: number) =>
    wetnessAt(pool, [origin[0] + distance * direction[0], origin[1] + distance * direction[1]]);
  if (!(from < to)) return undefined;
  const beginsWet = sampleAt(from).wetness > 0.5;
  const hasCrossed = (distance: number): boolean => sampleAt(distance).wetness > 0.5 !== beginsWet;
  for (let strides = 0; from < to && strides < MOST_STRIDES; strides++, from += stride) {
    let beyond = Math.min(to, from + stride);
    if (!hasCrossed(beyond)) continue;
    for (let halving = 0; halving < HALVINGS; halving++) {
      if (hasCrossed((from + beyond) / 2)) beyond = (from + beyond) / 2;
      else from = (from + beyond) / 2;
    }
    return { distance: beyond, normal: normalize(sampleAt(beyond).outward) };
  }
  return undefined;
}

/** It is valid until anything moves. It costs nothing until it is first asked. */
export function waterSurfaceOf({ vertices: { solver }, sand }: Matters): WaterSurface {
  let pools: Pool[] | undefined;
  return (ray, range) => {
    pools ??= [
      ...(solver.status.arrangement.sizes.particles > 0 ? [poolOfParticles(solver)] : []),
      ...Array.from(sand.grids.values(), poolOfCells),
    ];
    let nearest: ReturnType<WaterSurface>;
    for (const pool of pools) nearest = surfaceOf(pool, ray, nearest?.distance ?? range) ?? nearest;
    return nearest;
  };
}
