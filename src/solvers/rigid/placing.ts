import { cos, sin } from "../../base/math.ts";
import { perpendicular, rotate, scale, subtract, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import type { Body, Part } from "./body.ts";
import { type BodyStates, REST_SECONDS, VELOCITY_X } from "./body-states.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import { differ } from "./differences.ts";

export function place(
  box2d: Box2dWorld,
  states: BodyStates,
  body: Body,
  position: Vector,
  angle: number,
): void {
  box2d.bodies.setPose(body.handle, position, cos(angle), sin(angle));
  states.numbers.set([...position, cos(angle), sin(angle), angle], states.start(body));
}

export function setMotion(
  box2d: Box2dWorld,
  states: BodyStates,
  body: Body,
  velocity: Vector,
  spin: number,
): void {
  box2d.bodies.setMotion(body.handle, velocity, spin);
  states.numbers.set([...velocity, spin], states.start(body) + VELOCITY_X);
}

/**
 * Gives a shape's body a new pose and velocity, keeping its contacts. Declines where only a new body will do:
 * for glued shapes, for joints that would have to be eased shut, and for scenery, whose removal wakes its load.
 */
export function moveInPlace(
  box2d: Box2dWorld,
  states: BodyStates,
  part: Part,
  shape: Shape,
  isJoined: boolean,
): boolean {
  const { body, pose } = part;
  const isDisplaced = differ(shape, { ...states.ofPart(part) }, ["position", "angle"]);
  if (body.isStatic) return !isDisplaced;
  if (body.parts.length > 1 || (isDisplaced && isJoined)) return false;
  const angle = shape.angle - pose.angle;
  const arm = rotate(pose.position, angle);
  if (isDisplaced) place(box2d, states, body, subtract(shape.position, arm), angle);
  const velocity = subtract(shape.velocity, scale(perpendicular(arm), shape.spin));
  box2d.bodies.allowSleep(body.handle, false);
  box2d.bodies.wake(body.handle);
  setMotion(box2d, states, body, velocity, shape.spin);
  states.numbers[states.start(body) + REST_SECONDS] = 0;
  return true;
}
