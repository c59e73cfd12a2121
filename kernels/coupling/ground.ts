// Solid cells and piled powder as something to stand on. Normals point out of the ground.
import { greater, lesser } from "../extremes";
import { burdenFrom, FALLING, footingOf, GROUNDED } from "./columns";
import {
  cellOf,
  classAt,
  classOf,
  densityOf,
  elementAt,
  elementOfIndex,
  FIRM,
  field,
  height,
  indexOf,
  POWDER,
  SOLID,
  sortsOf,
  width,
} from "./field";
import { bitsFrom, isAnyNear, WINDOW_CELLS } from "./survey";

// A powder yields at a pressure, here as the depth of itself that would weigh as much on Earth. From above that is
// BEARING_DEPTH metres plus BURIAL_GAIN times how deep the body is buried; from the side, Rankine's PASSIVE_GAIN
// times the powder above.
const BEARING_DEPTH: f64 = 20;
const BURIAL_GAIN: f64 = 40;
const PASSIVE_GAIN: f64 = 4;
const EARTH_GRAVITY: f64 = 9.81;

/** Powder whose face points down by more than this lies on the body, and is a load and no obstacle. */
const OVERHANG: f64 = -0.3;

/** A place where a thing meets firm cells, or is about to. */
@unmanaged
export class Face {
  /** The number of the vertex or of the outline's point. */
  source: i32;
  /** The cell that it belongs to, and the `footingOf` that cell. */
  column: i32;
  row: i32;
  footing: i32;
  normalX: f64;
  normalY: f64;
  /** Cells from the face to the point; negative inside it. */
  distance: f64;
  /** In metres: the point, how far the thing may still go, and how much of its surface this stands for. */
  x: f64;
  y: f64;
  gap: f64;
  width: f64;
  /** Newtons at which it yields. */
  strength: f64;
}

export function faceAt(faces: usize, index: i32): Face {
  return changetype<Face>(faces + index * offsetof<Face>());
}

export function isPowder(face: Face): bool {
  return classAt(face.column, face.row) === POWDER;
}

function firmness(column: i32, row: i32): f64 {
  return f64((sortsOf(elementAt(column, row)) & FIRM) !== 0);
}

export function aim(face: Face, normalX: f64, normalY: f64, distance: f64): void {
  face.normalX = normalX;
  face.normalY = normalY;
  face.distance = distance;
}

/**
 * Finds the face at a point of an outline, if it is within half a cell. The ground is where φ > ½, for φ interpolated
 * between the cells' centres, so a level floor is flat and a staircase is a slope.
 */
export function findFace(face: Face, x: f64, y: f64, outwardX: f64, outwardY: f64): bool {
  const left = cellOf(x - 0.5);
  const bottom = cellOf(y - 0.5);
  if (u32(left + 1) > u32(width) || u32(bottom + 1) > u32(height)) return false;
  const firmBits =
    bitsFrom(field.firmPlane, indexOf(left, bottom), 2) |
    bitsFrom(field.firmPlane, indexOf(left, bottom + 1), 2);
  if (firmBits === 0) return false;
  const lowerLeft = firmness(left, bottom);
  const lowerRight = firmness(left + 1, bottom);
  const upperLeft = firmness(left, bottom + 1);
  const upperRight = firmness(left + 1, bottom + 1);
  const u = x - 0.5 - left;
  const v = y - 0.5 - bottom;
  const lower = greater(lowerLeft * (1 - u), lowerRight * u) * (1 - v);
  const upper = greater(upperLeft * (1 - u), upperRight * u) * v;
  if (lower + upper === 0) return false;
  // It belongs to the firm cell that weighs most in φ.
  const isUpper = upper > lower;
  face.row = bottom + i32(isUpper);
  face.column =
    left + i32(isUpper ? upperRight * u > upperLeft * (1 - u) : lowerRight * u > lowerLeft * (1 - u));
  const level = (lowerLeft * (1 - u) + lowerRight * u) * (1 - v) + (upperLeft * (1 - u) + upperRight * u) * v;
  const slopeX = (lowerRight - lowerLeft) * (1 - v) + (upperRight - upperLeft) * v;
  const slopeY = (upperLeft - lowerLeft) * (1 - u) + (upperRight - lowerRight) * u;
  const slope = sqrt(slopeX * slopeX + slopeY * slopeY);
  // A face must look at the outline. One that does not has been passed, and the outline backs out the way it came.
  if (slope < 0.1 || slopeX * outwardX + slopeY * outwardY < -0.3 * slope) {
    aim(face, -outwardX, -outwardY, -0.5);
    return level >= 0.5;
  }
  aim(face, -slopeX / slope, -slopeY / slope, max((0.5 - level) / slope, -0.5));
  return true;
}

/** The part of the way from a cell's span to a coordinate. */
function offsetFrom(cell: i32, coordinate: f64): f64 {
  const past = coordinate - cell;
  return past > 1 ? past - 1 : lesser(past, 0);
}

/** Finds the nearest face within `reach` of a disc's centre. If there is a `first`, it must not be hidden behind that. */
export function findNearestFace(face: Face, x: f64, y: f64, reach: f64, first: Face | null): bool {
  const left = max(i32(x - reach), 0);
  const right = min(cellOf(x + reach), width - 1);
  const bottom = max(i32(y - reach), 0);
  if (!isAnyNear(field.firmPlane, x, y, reach)) return false;
  let least = reach * reach;
  // From the top down, since the ground's surface is usually the nearest, and then rules out all below it.
  for (let row = min(cellOf(y + reach), height - 1); row >= bottom; row--) {
    const dy = offsetFrom(row, y);
    for (let start = left; start <= right && dy * dy < least; start += WINDOW_CELLS) {
      const index = indexOf(start, row);
      for (let bits = bitsFrom(field.firmPlane, index, right + 1 - start); bits !== 0; bits &= bits - 1) {
        const place = i32(ctz(bits));
        const dx = offsetFrom(start + place, x);
        const squared = dx * dx + dy * dy;
        if (squared >= least) continue;
        if (first && dx * first.normalX + dy * first.normalY > first.distance - 0.01) continue;
        const hangsOver = dy < 0 && dy * dy > OVERHANG * OVERHANG * squared;
        if (hangsOver && classOf(elementOfIndex(index + place)) === POWDER) continue;
        least = squared;
        face.column = start + place;
        face.row = row;
      }
    }
  }
  if (least === reach * reach) return false;
  const distance = sqrt(least);
  if (distance === 0) findWayOut(face, reach);
  else aim(face, offsetFrom(face.column, x) / distance, offsetFrom(face.row, y) / distance, distance);
  return true;
}

/** A buried centre leaves by the nearest open side, or else upward. */
function findWayOut(face: Face, reach: f64): void {
  aim(face, 0, 1, 0);
  for (let steps = 1; steps <= reach; steps++) {
    if (classAt(face.column, face.row + steps) < POWDER) return;
    if (classAt(face.column - steps, face.row) < POWDER) aim(face, -1, 0, 0);
    else if (classAt(face.column + steps, face.row) < POWDER) aim(face, 1, 0, 0);
    else if (classAt(face.column, face.row - steps) < POWDER) aim(face, 0, -1, 0);
    else continue;
    return;
  }
}

/** Works out how a face bears a body that is buried so many metres deep. Powder that is falling, or overhead, does not. */
export function bears(face: Face, burial: f64): bool {
  const element = elementAt(face.column, face.row);
  if (classOf(element) === SOLID) {
    face.footing = GROUNDED;
    face.strength = Infinity;
    return true;
  }
  face.footing = face.normalY < OVERHANG ? FALLING : footingOf(face.column, face.row);
  if (face.footing === FALLING) return false;
  const upward = max(0, face.normalY);
  const bearing = densityOf(element) * (BEARING_DEPTH + BURIAL_GAIN * burial) * upward * upward;
  const passive = PASSIVE_GAIN * burdenFrom(face.column, face.row) * field.cellSize;
  face.strength = EARTH_GRAVITY * (bearing + passive) * face.width;
  return true;
}
