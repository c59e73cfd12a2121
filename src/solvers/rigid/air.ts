// Forces that slow or lift each shape by itself. None of them wakes a sleeping body.
import { cos, hypot, sin, TAU } from "../../base/math.ts";
import { dot, subtract, toWorld, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { gravityOf, type Settings } from "../../scene/settings.ts";
import { geometryOf } from "../../scene/shape-geometry.ts";
import type { Part } from "./body.ts";
import { type BodyStates, COSINE, SINE, SPIN, VELOCITY_X, VELOCITY_Y } from "./body-states.ts";

/** An outline's width is taken from its farthest corners in this many directions, which is right within 2%. */
const PROBES = 16;
const DIRECTIONS = Array.from(
  { length: PROBES },
  (_, index): Vector => [cos((TAU * index) / PROBES), sin((TAU * index) / PROBES)],
);

interface Profile {
  readonly area: number;
  readonly polarMoment: number;
  /** x, y, x, y, … about its centre, in the body's frame. A circle has none. */
  readonly corners: readonly number[];
}

const profiles = new WeakMap<Part, Profile>();

function profileOf(part: Part, shape: Shape): Profile {
  let profile = profiles.get(part);
  if (!profile) {
    const { area, polarMoment, rings } = geometryOf(shape);
    const all = rings.flat();
    const farthest = (direction: Vector): Vector =>
      all.reduce((best, corner) => (dot(corner, direction) > dot(best, direction) ? corner : best));
    const corners = (all.length <= PROBES ? all : DIRECTIONS.map(farthest)).flatMap((corner) =>
      subtract(toWorld(part.pose, corner), part.center),
    );
    profile = { area, polarMoment, corners };
    profiles.set(part, profile);
  }
  return profile;
}

/** Along the unit vector (x, y) of the body's frame. */
function widthOf(shape: Shape, { corners }: Profile, x: number, y: number): number {
  if (shape.kind === "circle") return 2 * shape.radius;
  let [least, most] = [0, 0];
  for (let index = 0; index < corners.length; index += 2) {
    const reach = corners[index] * x + corners[index + 1] * y;
    if (reach < least) least = reach;
    if (reach > most) most = reach;
  }
  return most - least;
}

/** The rate k/(1 + k·Δt) slows like k, but never reverses a motion within one step. */
const stable = (rate: number, seconds: number): number => rate / (1 + rate * seconds);

/** kg of air whose weight lifts a shape. */
export function displacedAir(shape: Shape, settings: Settings): number {
  return settings.air && shape.usesGravity ? settings.airDensity * geometryOf(shape).area : 0;
}

/**
 * With u the velocity through the air and D the shape's width across it:
 *   drag = −airFriction·D·(linear + quadratic·|u|)·u      torque = −airFriction·spinDrag·I·ω      lift = −ρ·A·g
 * A shape's own damping adds −m·rate·v along each axis, and −I·rate·ω.
 */
export function loadWithAir(
  states: BodyStates,
  part: Part,
  shape: Shape,
  settings: Settings,
  seconds: number,
): void {
  const { numbers } = states;
  const { body, center } = part;
  const profile = profileOf(part, shape);
  const start = states.start(body);
  const cosine = numbers[start + COSINE];
  const sine = numbers[start + SINE];
  const spin = numbers[start + SPIN];
  const armX = cosine * center[0] - sine * center[1];
  const armY = sine * center[0] + cosine * center[1];
  const velocityX = numbers[start + VELOCITY_X] - spin * armY;
  const velocityY = numbers[start + VELOCITY_Y] + spin * armX;
  const mass = shape.density * profile.area;
  let x = -mass * stable(shape.velocityDamping[0], seconds) * velocityX;
  let y = -mass * stable(shape.velocityDamping[1], seconds) * velocityY;
  let spinRate = shape.spinDamping;
  if (settings.air) {
    const flowX = velocityX - settings.wind[0];
    const flowY = velocityY - settings.wind[1];
    const speed = hypot(flowX, flowY);
    let drag = 0;
    if (speed > 0) {
      const width = widthOf(
        shape,
        profile,
        (sine * flowX - cosine * flowY) / speed,
        (cosine * flowX + sine * flowY) / speed,
      );
      const coefficient = shape.airFriction * width * (settings.linearDrag + settings.quadraticDrag * speed);
      // A sail has the whole body's mass behind it.
      const movedMass = 1 / (1 / body.mass + (armX * armX + armY * armY) / body.inertia);
      drag = movedMass * stable(coefficient / movedMass, seconds);
    }
    const lifted = shape.usesGravity ? settings.airDensity * profile.area : 0;
    const gravity = gravityOf(settings);
    x -= drag * flowX + lifted * gravity[0];
    y -= drag * flowY + lifted * gravity[1];
    spinRate += shape.airFriction * settings.spinDrag;
  }
  const inertia = Math.min(shape.density * profile.polarMoment * shape.inertiaMultiplier, body.inertia);
  states.load(body, x, y, armX * y - armY * x - inertia * stable(spinRate, seconds) * spin, "drag");
}
