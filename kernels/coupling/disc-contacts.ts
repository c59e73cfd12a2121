// Where discs meet cells.
import { columnOfDisc, Discs, firstOf, rowOfDisc, secondOf } from "./discs";
import { ANY, cellsPerMetre, FIRM, field } from "./field";
import { aim, bears, Face, faceAt, findNearestFace, isPowder } from "./ground";
import { isAnyNear, sortsNear } from "./survey";

/** Metres by which a disc may come nearer in a step than its speed suggests, and the most cells that it searches. */
const SLACK: f64 = 0.025;
const LONGEST_REACH: f64 = 64;

/** Water that overlaps powder by more than this share of its radius has been buried, and not merely pressed against it. */
const BURIED_SHARE: f64 = 0.2;

/** The least upward part of the normal of a face that lifts water. */
const LEVEL_ENOUGH: f64 = 0.9;

/** The nearest, and the nearest that is not hidden behind that, as in a corner. */
export const FACES_PER_DISC: i32 = 2;

/** Writes the faces that bear the discs of the run, and returns how many there are. */
export function findFacesOfDiscs(faces: usize, discs: Discs, seconds: f64): i32 {
  let count = 0;
  for (let disc = discs.first; disc < discs.end; disc++) {
    const x = columnOfDisc(discs, disc);
    const y = rowOfDisc(discs, disc);
    const travel = (abs(firstOf(discs.velocities, disc)) + abs(secondOf(discs.velocities, disc))) * seconds;
    const wanted = (discs.radius + travel + SLACK) * cellsPerMetre;
    const reach = wanted < LONGEST_REACH ? wanted : LONGEST_REACH;
    const first = faceAt(faces, count);
    if ((sortsNear(x, y, reach) & FIRM) === 0 || !findNearestFace(first, x, y, reach, null)) continue;
    const second = faceAt(faces, count + 1);
    const hasSecond = first.distance > 0 && findNearestFace(second, x, y, reach, first);
    if (finish(first, discs, disc)) count++;
    if (hasSecond && finish(second, discs, disc))
      memory.copy(changetype<usize>(faceAt(faces, count++)), changetype<usize>(second), offsetof<Face>());
  }
  return count;
}

/**
 * Powder never pushes a disc back out, except that water wells up out of it. Pushed sideways, water could be squeezed
 * into a wall. Returns whether the face bears the disc.
 */
function finish(face: Face, discs: Discs, disc: i32): bool {
  face.source = disc;
  face.width = 2 * discs.radius;
  face.gap = face.distance * field.cellSize - discs.radius;
  if (face.gap < 0 && isPowder(face)) {
    if (discs.isWater && face.gap < -BURIED_SHARE * discs.radius) aim(face, 0, 1, face.distance);
    if (!discs.isWater || face.normalY < LEVEL_ENOUGH) face.gap = 0;
  }
  return bears(face, 0);
}

/** Sets each disc's flag to whether there is any cell within `margin` cells of the square around it. */
export function flagDiscsNearCells(discs: Discs, margin: f64): void {
  const reach = discs.radius * cellsPerMetre + margin;
  for (let disc = discs.first; disc < discs.end; disc++) {
    const x = columnOfDisc(discs, disc);
    const y = rowOfDisc(discs, disc);
    store<bool>(
      discs.flags + disc,
      (sortsNear(x, y, reach) & ANY) !== 0 && isAnyNear(field.anyPlane, x, y, reach),
    );
  }
}
