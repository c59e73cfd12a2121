// What loose cells do to a surface: liquid presses with p = g·Σρ·Δy and drags, and powder lies on it.
import { BODY, type CellField, LIQUID, POWDER } from "./cell-field.ts";

/** Cells out from a surface at which it feels. Cells flow slowly, so a moving body leaves a gap beside it. */
const PROBES = [0.6, 1.5, 2.5, 3.5];

/** A surface that moves at v along its normal feels the pressure ρ·v·(VISCOUS_SPEED + |v|/2). In m/s. */
const VISCOUS_SPEED = 1.5;
/** Sliding along a liquid meets this share of that. */
export const SKIN_SHARE = 0.05;

/** The result of the last `feel`. */
export const felt = {
  /** kg/m: the pressure, divided by gravity. */
  head: 0,
  /** kg/m² of the liquid there; 0 if it is dry. */
  density: 0,
};

/** Feels at a point in cells, and returns whether anything presses there. */
export function feel(
  field: CellField,
  x: number,
  y: number,
  normalX: number,
  normalY: number,
  isWettable: boolean,
): boolean {
  const { cellSize } = field.entity;
  for (let probe = 0; probe < PROBES.length; probe++) {
    const column = Math.floor(x + normalX * PROBES[probe]);
    const row = Math.floor(y + normalY * PROBES[probe]);
    const element = field.elementAt(column, row);
    const found = field.classes[element];
    if (found === LIQUID && isWettable) {
      felt.density = field.densities[element];
      // Spray that clings above a surface is no sea that the surface lies under.
      const below = normalY > 0 ? Math.min(row - y, 0) : row - y;
      felt.head = Math.max(0, field.headFrom(column, row) + felt.density * below) * cellSize;
      return true;
    }
    if (found === POWDER && normalY > 0) {
      felt.density = 0;
      felt.head = field.burdenFrom(column, row) * cellSize;
      return true;
    }
    if (found >= LIQUID && (found !== BODY || probe > 0)) break;
  }
  return false;
}

/** N·s/m for a piece of surface that moves at a speed along its normal. */
export function dragOf(density: number, width: number, speed: number): number {
  return density * width * (VISCOUS_SPEED + Math.abs(speed) / 2);
}
