// High-velocity collisions. Box2D sweeps every fast body against scenery, and bullets against other bodies too.
import { hypot } from "../../base/math.ts";
import { add, distance, scale } from "../../base/vector.ts";
import type { Settings } from "../../scene/settings.ts";
import type { Body } from "./body.ts";
import { ANGLE, type BodyStates, IS_BULLET, VELOCITY_X, VELOCITY_Y } from "./body-states.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import { place } from "./placing.ts";
import type { Structure } from "./structure.ts";

/** Box2D sweeps no body that moves less than this share of its thickness in a step. */
const LEAST_SWEPT_SHARE = 1 / 8;

/** Flags the bullets of the coming step, and returns what must be done after it. */
export function prepareSweeps(
  box2d: Box2dWorld,
  states: BodyStates,
  { bodies, linksOfBody }: Structure,
  { highVelocityCollisions, highVelocityMinSpeed }: Settings,
  seconds: number,
): () => void {
  if (!highVelocityCollisions) return () => {};
  const releases: (() => void)[] = [];
  const { numbers } = states;
  for (const body of bodies.values()) {
    const start = states.start(body);
    const speed = hypot(numbers[start + VELOCITY_X], numbers[start + VELOCITY_Y]);
    const travel = (speed * seconds) / body.thickness;
    const isSwept = body.isSwept && speed > (highVelocityMinSpeed ?? 0);
    // Stopping one link of a chain short would tear it from the next.
    const isBullet = isSwept && (highVelocityMinSpeed !== null || travel > 1) && !linksOfBody.has(body);
    if (Number(isBullet) !== numbers[start + IS_BULLET]) box2d.bodies.setBullet(body.handle, isBullet);
    numbers[start + IS_BULLET] = Number(isBullet);
    if (!isSwept && travel > LEAST_SWEPT_SHARE && !linksOfBody.has(body))
      releases.push(exempt(box2d, states, body, seconds));
  }
  return () => {
    for (const release of releases) release();
  };
}

/** Box2D cannot leave one body unswept, so one that it stops short in free flight is sent on: x = x₀ + v̄·Δt. */
function exempt(box2d: Box2dWorld, states: BodyStates, body: Body, seconds: number): () => void {
  const before = states.motion(body);
  const angle = states.numbers[states.start(body) + ANGLE];
  return () => {
    const after = states.motion(body);
    const end = add(before.position, scale(add(before.velocity, after.velocity), seconds / 2));
    if (
      distance(end, after.position) > LEAST_SWEPT_SHARE * body.thickness &&
      box2d.bodies.touches(body.handle).length === 0
    )
      place(box2d, states, body, end, angle + after.spin * seconds);
  };
}
