// Solid cells and piled powder as something to stand on. All is in cells, and normals point out of the ground.
import type { Holder } from "./bonds.ts";
import { type CellField, FALLING, GROUNDED, POWDER, SOLID } from "./cell-field.ts";
import type { Holders } from "./holders.ts";

/** The friction that cells bring to a contact. */
export const CELL_FRICTION = 0.8;

/**
 * A powder yields at a pressure, here as the depth of itself that would weigh as much on Earth. From above that is
 * BEARING_DEPTH metres plus BURIAL_GAIN times how deep the body is buried; from the side, Rankine's PASSIVE_GAIN
 * times the powder above.
 */
const [BEARING_DEPTH, BURIAL_GAIN, PASSIVE_GAIN, EARTH_GRAVITY] = [20, 40, 4, 9.81];

/** Powder whose face points down by more than this lies on the body, and is a load and no obstacle. */
const OVERHANG = -0.3;

export interface Face {
  readonly normalX: number;
  readonly normalY: number;
  /** Cells from the face; negative inside it. */
  readonly distance: number;
  /** The cell that it belongs to. */
  readonly column: number;
  readonly row: number;
}

export interface Support {
  /** What the cell rests on, and passes its load to. */
  readonly holder: Holder;
  /** N/m at which it yields. */
  readonly pressure: number;
}

function isFirm(field: CellField, x: number, y: number): number {
  const found = field.classAt(x, y);
  return found === SOLID || found === POWDER ? 1 : 0;
}

/**
 * The face at a point of an outline, if it is within half a cell. The ground is where φ > ½, for φ interpolated
 * between the cells' centres, so a level floor is flat and a staircase is a slope.
 */
export function faceAt(
  field: CellField,
  x: number,
  y: number,
  outwardX: number,
  outwardY: number,
): Face | undefined {
  const left = Math.floor(x - 0.5);
  const bottom = Math.floor(y - 0.5);
  const a = isFirm(field, left, bottom);
  const b = isFirm(field, left + 1, bottom);
  const c = isFirm(field, left, bottom + 1);
  const d = isFirm(field, left + 1, bottom + 1);
  if (a + b + c + d === 0) return undefined;
  const u = x - 0.5 - left;
  const v = y - 0.5 - bottom;
  const weights = [a * (1 - u) * (1 - v), b * u * (1 - v), c * (1 - u) * v, d * u * v];
  const level = weights[0] + weights[1] + weights[2] + weights[3];
  if (level === 0) return undefined;
  let nearest = 0;
  for (let corner = 1; corner < 4; corner++) if (weights[corner] > weights[nearest]) nearest = corner;
  const column = left + (nearest & 1);
  const row = bottom + (nearest >> 1);
  const slopeX = (b - a) * (1 - v) + (d - c) * v;
  const slopeY = (c - a) * (1 - u) + (d - b) * u;
  const slope = Math.sqrt(slopeX * slopeX + slopeY * slopeY);
  // A face must look at the outline. One that does not has been passed, and the outline backs out the way it came.
  if (slope < 0.1 || slopeX * outwardX + slopeY * outwardY < -0.3 * slope)
    return level < 0.5 ? undefined : { normalX: -outwardX, normalY: -outwardY, distance: -0.5, column, row };
  return {
    normalX: -slopeX / slope,
    normalY: -slopeY / slope,
    distance: Math.max((0.5 - level) / slope, -0.5),
    column,
    row,
  };
}

/** The faces within `reach` of a disc's centre: the nearest, and then the nearest that is not hidden behind it. */
export function facesAround(field: CellField, x: number, y: number, reach: number): Face[] {
  const first = nearestFace(field, x, y, reach, undefined);
  const second = first && first.distance > 0 && nearestFace(field, x, y, reach, first);
  return first ? (second ? [first, second] : [first]) : [];
}

function nearestFace(
  field: CellField,
  x: number,
  y: number,
  reach: number,
  before: Face | undefined,
): Face | undefined {
  const { classes, cells, grid } = field;
  const left = Math.max(0, Math.floor(x - reach));
  const right = Math.min(field.width - 1, Math.floor(x + reach));
  const top = Math.min(field.height - 1, Math.floor(y + reach));
  let least = reach * reach;
  let nearestColumn = -1;
  let nearestRow = 0;
  let awayX = 0;
  let awayY = 0;
  for (let row = Math.max(0, Math.floor(y - reach)); row <= top; row++) {
    const dy = y - Math.max(row, Math.min(row + 1, y));
    for (let column = left, index = grid.indexOf(left, row); column <= right; column++, index++) {
      const found = classes[cells[index] & 255];
      if (found !== SOLID && found !== POWDER) continue;
      const dx = x - Math.max(column, Math.min(column + 1, x));
      const squared = dx * dx + dy * dy;
      if (squared >= least || (found === POWDER && dy < 0 && dy * dy > OVERHANG * OVERHANG * squared))
        continue;
      if (before && dx * before.normalX + dy * before.normalY > before.distance - 0.01) continue;
      least = squared;
      nearestColumn = column;
      nearestRow = row;
      awayX = dx;
      awayY = dy;
    }
  }
  if (nearestColumn < 0) return undefined;
  const distance = Math.sqrt(least);
  if (distance === 0) return wayOut(field, nearestColumn, nearestRow, reach);
  return {
    normalX: awayX / distance,
    normalY: awayY / distance,
    distance,
    column: nearestColumn,
    row: nearestRow,
  };
}

/** A buried centre leaves by the nearest side, or else upward. */
function wayOut(field: CellField, column: number, row: number, reach: number): Face {
  for (let steps = 1; steps <= reach; steps++) {
    for (const [normalX, normalY] of [
      [0, 1],
      [-1, 0],
      [1, 0],
      [0, -1],
    ]) {
      if (!isFirm(field, column + steps * normalX, row + steps * normalY))
        return { normalX, normalY, distance: 0, column, row };
    }
  }
  return { normalX: 0, normalY: 1, distance: 0, column, row };
}

/** How a face bears a body that is buried so many metres deep. Powder that is falling, or overhead, does not. */
export function supportOf(
  field: CellField,
  holders: Holders,
  face: Face,
  burial: number,
): Support | undefined {
  const { column, row, normalY } = face;
  const element = field.elementAt(column, row);
  if (field.classes[element] === SOLID) return { holder: holders.background, pressure: Infinity };
  const footing = normalY < OVERHANG ? FALLING : field.footingOf(column, row);
  if (footing === FALLING) return undefined;
  const { origin, cellSize } = field.entity;
  const holder =
    footing === GROUNDED
      ? holders.background
      : holders.at(origin[0] + (column + 0.5) * cellSize, origin[1] + (footing + 0.5) * cellSize);
  const upward = Math.max(0, normalY);
  const bearing = field.densities[element] * (BEARING_DEPTH + BURIAL_GAIN * burial) * upward * upward;
  const passive = PASSIVE_GAIN * field.burdenFrom(column, row) * cellSize;
  return { holder, pressure: EARTH_GRAVITY * (bearing + passive) };
}
