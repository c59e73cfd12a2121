// Continuous collision between two fast bodies begins and ends here. The kernel sees to all the rest of it.
import { constants } from "#generated/rigid-kernel";
import { hypot } from "../../base/math.ts";
import type { Pose } from "../../base/vector.ts";
import type { Settings } from "../../scene/settings.ts";
import type { Body } from "./body.ts";
import { ANGLE, type BodyStates, VELOCITY_X, VELOCITY_Y, X, Y } from "./body-states.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import { bodyListOf, type Structure } from "./structure.ts";

/** What continuous collision reads and corrects. */
export interface SweptWorld {
  readonly box2d: Box2dWorld;
  readonly states: BodyStates;
  readonly structure: Structure;
  readonly settings: Settings;
}

/** A fast body as it was before a solve. */
export interface Sweep extends Pose {
  readonly body: Body;
  readonly isBullet: boolean;
}

/** A joined body is left out, since stopping it short would tear it from the next. */
export function beginSweeps({ states, structure, settings }: SweptWorld, seconds: number): Sweep[] {
  const { highVelocityCollisions, highVelocityMinSpeed } = settings;
  const sweeps: Sweep[] = [];
  const { numbers } = states;
  for (const body of highVelocityCollisions ? bodyListOf(structure) : []) {
    if (!body || body.isStatic || !body.isSwept) continue;
    const start = states.start(body);
    const speed = hypot(numbers[start + VELOCITY_X], numbers[start + VELOCITY_Y]);
    const travel = (speed * seconds) / body.thickness;
    // Two that meet head-on close at twice their speed.
    if (2 * travel <= constants.FAST_SHARE || speed <= (highVelocityMinSpeed ?? 0)) continue;
    if (structure.jointsOfBody.has(body)) continue;
    sweeps.push({
      body,
      position: [numbers[start + X], numbers[start + Y]],
      angle: numbers[start + ANGLE],
      isBullet: highVelocityMinSpeed !== null || travel > constants.BULLET_SHARE,
    });
  }
  return sweeps;
}
