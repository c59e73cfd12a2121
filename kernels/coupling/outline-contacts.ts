// Where a shape's outline meets firm cells, or is about to.
import { cellsPerMetre, columnOf, field, rowOf } from "./field";
import { bears, Face, faceAt, findFace, isPowder } from "./ground";
import { centerX, centerY, Point, pointAt, spin, turnedX, turnedY, velocityX, velocityY } from "./outline";

/** Steps. An outline looks this far ahead, in at most so many half cells. */
export const LOOK_AHEAD: f64 = 1.5;
const LONGEST_LOOK: i32 = 256;

/** Writes the faces that bear a shape, at most one for each point, and returns how many there are. */
export function findFacesOfOutline(faces: usize, points: usize, count: i32, seconds: f64): i32 {
  let found = 0;
  let highestPowder: f64 = -Infinity;
  for (let index = 0; index < count; index++) {
    const face = faceAt(faces, found);
    if (!lookAhead(face, pointAt(points, index), seconds)) continue;
    face.source = index;
    if (isPowder(face)) highestPowder = max(highestPowder, face.y);
    found++;
  }
  const isWedged = isPushedFromBothSides(faces, found);
  let kept = 0;
  for (let index = 0; index < found; index++) {
    const face = faceAt(faces, index);
    if (isWedged) face.gap = max(face.gap, 0);
    if (bears(face, max(0, highestPowder - face.y)))
      memory.copy(changetype<usize>(faceAt(faces, kept++)), changetype<usize>(face), offsetof<Face>());
  }
  return kept;
}

function lookAhead(face: Face, point: Point, seconds: f64): bool {
  const armX = turnedX(point.x, point.y);
  const armY = turnedY(point.x, point.y);
  const x = columnOf(centerX + armX);
  const y = rowOf(centerY + armY);
  const outX = turnedX(point.normalX, point.normalY);
  const outY = turnedY(point.normalX, point.normalY);
  const travelX = (velocityX - spin * armY) * seconds * cellsPerMetre;
  const travelY = (velocityY + spin * armX) * seconds * cellsPerMetre;
  const looks = min(i32(2 * LOOK_AHEAD * sqrt(travelX * travelX + travelY * travelY) + 0.5), LONGEST_LOOK);
  for (let look = 0; look <= looks; look++) {
    const ahead = look === 0 ? 0 : (LOOK_AHEAD * look) / looks;
    if (!findFace(face, x + ahead * travelX, y + ahead * travelY, outX, outY)) continue;
    const approach = -(travelX * face.normalX + travelY * face.normalY);
    const clearance = face.distance + ahead * approach;
    // The real body takes the whole step to stop, and so goes on by half its travel. Powder never pushes back.
    const early = max(clearance - max(0, approach / 2 - 0.5), 0);
    face.gap = field.cellSize * (clearance > 0 || isPowder(face) ? early : clearance);
    face.x = centerX + armX;
    face.y = centerY + armY;
    face.width = point.width > 0 ? point.width : field.cellSize / 2;
    return true;
  }
  return false;
}

/** Overlaps are undone only if they agree on a way out. Pushing from both sides would build up force without end. */
function isPushedFromBothSides(faces: usize, count: i32): bool {
  let overlaps: f64 = 0;
  let wayX: f64 = 0;
  let wayY: f64 = 0;
  for (let index = 0; index < count; index++) {
    const face = faceAt(faces, index);
    if (face.gap >= 0) continue;
    overlaps++;
    wayX += face.normalX;
    wayY += face.normalY;
  }
  for (let index = 0; index < count; index++) {
    const face = faceAt(faces, index);
    if (face.gap < 0 && wayX * face.normalX + wayY * face.normalY <= 0.1 * overlaps) return true;
  }
  return false;
}
