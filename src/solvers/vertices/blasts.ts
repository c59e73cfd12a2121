// An exploding stick pushes each vertex at a distance r from its middle away with  F = x·BLAST_FORCE·(1 − r/R),
// for a time in proportion to its length.
import type { Forces } from "./forces.ts";

/** Metres: R. */
export const BLAST_RADIUS = 0.5;
/** Newtons for each unit of explosiveness x: about the weight of a vertex. */
export const BLAST_FORCE = 0.2;
/** Seconds for each metre of the stick. */
export const BLAST_DURATION = 0.4;

export interface Blast {
  readonly x: number;
  readonly y: number;
  /** It drifts on as the stick was moving. */
  readonly velocityX: number;
  readonly velocityY: number;
  readonly explosiveness: number;
  readonly secondsLeft: number;
}

const cellOf = (coordinate: number): number => Math.floor(coordinate / BLAST_RADIUS);
const keyOf = (column: number, row: number): number => ((row & 0x7fff) << 15) | (column & 0x7fff);

/** Adds the blasts' forces for one step, and returns the vertices that they reach. */
export function addBlasts(forces: Forces, blasts: readonly Blast[], seconds: number): Set<number> {
  const reached = new Set<number>();
  if (blasts.length === 0) return reached;
  const near = new Map<number, Blast[]>();
  for (const blast of blasts) {
    for (let cell = 0; cell < 9; cell++) {
      const key = keyOf(cellOf(blast.x) + (cell % 3) - 1, cellOf(blast.y) + Math.floor(cell / 3) - 1);
      if (!near.get(key)?.push(blast)) near.set(key, [blast]);
    }
  }
  const { positions } = forces;
  for (let vertex = 0; vertex < positions.length / 2; vertex++) {
    const x = positions[2 * vertex];
    const y = positions[2 * vertex + 1];
    const nearBlasts = near.get(keyOf(cellOf(x), cellOf(y)));
    if (!nearBlasts) continue;
    let [forceX, forceY, isReached] = [0, 0, false];
    for (const blast of nearBlasts) {
      const distance = Math.sqrt((x - blast.x) * (x - blast.x) + (y - blast.y) * (y - blast.y));
      if (distance >= BLAST_RADIUS || distance === 0) continue;
      const share = Math.min(blast.secondsLeft / seconds, 1) * (1 - distance / BLAST_RADIUS);
      const push = (share * blast.explosiveness * BLAST_FORCE) / distance;
      forceX += push * (x - blast.x);
      forceY += push * (y - blast.y);
      isReached = true;
    }
    if (!isReached) continue;
    forces.push(vertex, forceX, forceY);
    reached.add(vertex);
  }
  return reached;
}

/** The blasts that are left a step later. */
export function agedBlasts(blasts: readonly Blast[], seconds: number): Blast[] {
  return blasts
    .filter(({ secondsLeft }) => secondsLeft > seconds)
    .map((blast) => ({
      ...blast,
      x: blast.x + blast.velocityX * seconds,
      y: blast.y + blast.velocityY * seconds,
      secondsLeft: blast.secondsLeft - seconds,
    }));
}
