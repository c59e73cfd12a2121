// A fan sets the speed of the air in a slab across it, and is pushed back by the momentum that it has given.
import { cos, sin } from "../../../base/math.ts";
import type { Pose, Vector } from "../../../base/vector.ts";
import { coolnessAt } from "../../../scene/air-state.ts";
import type { Fan } from "../../../scene/kinds/atmosphere.ts";
import { AIR_DENSITY, type Air, FREE, OPEN_X } from "../../../solvers/air/air.ts";
import { warm } from "../../../solvers/air/sources.ts";

/** Spacings that the slab reaches before and behind the fan. */
const HALF_DEPTH = 1;
/** Spacings. A fan that sits within a shape blows from where its axis comes out, if that is no further. */
const DEEPEST = 30;
/** Spacings from one streak of smoke to the next. */
const STREAK_GAP = 8;
/** 1/s at which the air in the slab takes the fan's temperature. */
const WARMING = 60;

/** Returns the newtons with which it is pushed, or `undefined` if it is not in this air. */
export function blow(air: Air, fan: Fan, { position, angle }: Pose, seconds: number): Vector | undefined {
  const { lattice } = air;
  const { state, pressure, smoke, velocityX, velocityY } = air.planes;
  const aim: Vector = [cos(angle), sin(angle)];
  let centerX = lattice.across(position[0]);
  let centerY = lattice.up(position[1]);
  for (let depth = 0; ; depth++) {
    if (depth > DEEPEST || !lattice.contains(centerX, centerY)) return undefined;
    if (state[lattice.nodeAt(Math.round(centerX), Math.round(centerY))] & FREE) break;
    centerX += aim[0];
    centerY += aim[1];
  }

  const halfWidth = Math.max(0.75, fan.size / (2 * lattice.spacing));
  const asideOf = (x: number, y: number): number => (y - centerY) * aim[0] - (x - centerX) * aim[1];
  /** From 0 to 1: how much of a square of one spacing, at a point, lies within the slab. */
  const shareAt = (x: number, y: number): number => {
    const along = Math.abs((x - centerX) * aim[0] + (y - centerY) * aim[1]);
    const within = (reach: number, offset: number): number => Math.max(0, Math.min(1, reach + 0.5 - offset));
    return within(HALF_DEPTH, along) * within(halfWidth, Math.abs(asideOf(x, y)));
  };
  const [reachX, reachY] = [aim[1], aim[0]].map((part) => halfWidth * Math.abs(part) + HALF_DEPTH + 2);
  const lastRow = Math.min(lattice.rows - 1, centerY + reachY);
  const lastColumn = Math.min(lattice.columns - 1, centerX + reachX);
  const given = [0, 0];
  for (let row = Math.max(0, Math.ceil(centerY - reachY)); row <= lastRow; row++) {
    for (let column = Math.max(0, Math.ceil(centerX - reachX)); column <= lastColumn; column++) {
      const node = lattice.nodeAt(column, row);
      if (!(state[node] & FREE)) continue;
      for (let axis = 0; axis < 2 && fan.speed !== 0; axis++) {
        if (!(state[node] & (OPEN_X << axis))) continue;
        const velocities = axis === 0 ? velocityX : velocityY;
        const change =
          shareAt(column + (1 - axis) / 2, row + axis / 2) * (fan.speed * aim[axis] - velocities[node]);
        velocities[node] += change;
        given[axis] += pressure[node] * change;
      }
      const share = shareAt(column, row);
      if (share === 0) continue;
      if (fan.temperature !== null)
        warm(air, node, coolnessAt(fan.temperature), share * Math.min(1, WARMING * seconds));
      const streak = asideOf(column, row) / STREAK_GAP;
      const thickness = 1 - STREAK_GAP * Math.abs(streak - Math.round(streak));
      smoke[node] = Math.max(smoke[node], fan.smoke * share * Math.min(1, 2 * thickness));
    }
  }
  const factor = (-AIR_DENSITY * lattice.spacing * lattice.spacing) / seconds;
  return [factor * given[0], factor * given[1]];
}
