import { stableRate } from "../../base/math.ts";
import { cross } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { massOf } from "../../scene/shape-geometry.ts";
import type { Part } from "./body.ts";
import type { BodyStates } from "./body-states.ts";

/** A shape's own damping: F = −m·rate·v along each axis, and τ = −I·rate·ω. It wakes nothing. */
export function damp(
  states: BodyStates,
  { body, center }: Part,
  shape: Shape,
  inertia: number,
  seconds: number,
): void {
  const velocity = states.velocityAt(body, center);
  const [x, y] = shape.velocityDamping.map(
    (rate, axis) => -massOf(shape) * stableRate(rate, seconds) * velocity[axis],
  );
  const braking = inertia * stableRate(shape.spinDamping, seconds) * states.motion(body).spin;
  states.load(body, x, y, cross(states.arm(body, center), [x, y]) - braking, "drag");
}
