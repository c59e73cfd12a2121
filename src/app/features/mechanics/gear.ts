// Involute gears. All that have one tooth size mesh with each other.
import { boundsOf, overlap } from "../../../base/bounds.ts";
import { clamp, TAU } from "../../../base/math.ts";
import type { Ring } from "../../../base/polygon.ts";
import { rotate, toWorld, type Vector } from "../../../base/vector.ts";
import { areaOf, intersectionOf, type Region } from "../../../runtime/editing/clipping.ts";

const [FEWEST_TEETH, MOST_TEETH] = [8, 200];
/** Radians. Steeper than the usual 20°, so that small gears need no undercut. */
const PRESSURE_ANGLE = (22.5 * Math.PI) / 180;
/** The share of the pitch that a tooth fills. Less than half leaves backlash, without which gears jam. */
const TOOTH_SHARE = 0.44;
/** Heights on a flank, in modules from the pitch circle, from the root to the tip. */
const FLANK = [-1.25, -0.5, 0.25, 1];
/** Turns that are tried within one pitch, and teeth that a gear may lose, to fit beside its neighbours. */
const [PHASES, MOST_TEETH_LOST] = [16, 6];

/** The module m is the pitch per tooth over π, and the pitch radius is N·m/2. */
export function teethFor(radius: number, pitch: number): number {
  return clamp(Math.round((TAU * radius) / pitch), FEWEST_TEETH, MOST_TEETH);
}

/** A flank at radius r lies inv α = tan α − α behind its foot, where cos α = base radius / r. */
export function gearRing(teeth: number, pitch: number): Ring {
  const module = pitch / Math.PI;
  const pitchRadius = (teeth * module) / 2;
  const involute = (radius: number): number => {
    const angle = Math.acos(Math.min(1, (pitchRadius * Math.cos(PRESSURE_ANGLE)) / radius));
    return Math.tan(angle) - angle;
  };
  const flank = FLANK.map((height) => {
    const radius = pitchRadius + height * module;
    return { radius, half: (TOOTH_SHARE * Math.PI) / teeth + involute(pitchRadius) - involute(radius) };
  });
  return Array.from({ length: teeth }, (_, tooth) => (TAU * tooth) / teeth).flatMap((middle) => [
    ...flank.map(({ radius, half }) => rotate([radius, 0], middle - half)),
    ...flank.toReversed().map(({ radius, half }) => rotate([radius, 0], middle + half)),
  ]);
}

/** The largest gear, up to the size asked for, that can be turned to clear its neighbours. */
export function fittedGear(
  position: Vector,
  teeth: number,
  pitch: number,
  others: readonly Region[],
): { ring: Ring; angle: number } {
  const reach = boundsOf([position], ((teeth + 2) * pitch) / TAU);
  const neighbours = others.filter((region) => overlap(reach, boundsOf(region.flat())));
  for (let count = teeth; count >= Math.max(FEWEST_TEETH, teeth - MOST_TEETH_LOST); count--) {
    const ring = gearRing(count, pitch);
    for (let phase = 0; phase < PHASES; phase++) {
      const angle = (TAU * phase) / PHASES / count;
      const placed = [ring.map((corner) => toWorld({ position, angle }, corner))];
      if (neighbours.every((region) => areaOf(intersectionOf(placed, region)) === 0)) return { ring, angle };
    }
  }
  return { ring: gearRing(teeth, pitch), angle: 0 };
}
