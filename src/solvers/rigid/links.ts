// Hinges and springs as Box2D holds them. A fixjoint needs no link: it is glue.
import { add, cross, distance, normalize, scale, subtract, type Vector } from "../../base/vector.ts";
import type { Hinge, Spring } from "../../scene/kinds/joints.ts";
import type { Body } from "./body.ts";
import type { BodyStates } from "./body-states.ts";
import type { Handle } from "./box2d/instance.ts";
import type { Box2dWorld } from "./box2d/world.ts";

/** Seconds over which a hinge that starts open is closed. Snapping it shut would launch its shapes. */
const CLOSING_SECONDS = 0.5;
/** Metres. A smaller gap is left to the solver. */
const SMALLEST_EASED_GAP = 0.001;

export interface LinkEnd {
  readonly body: Body;
  /** In the body's frame. */
  readonly anchor: Vector;
}

export interface Link {
  readonly joint: Hinge | Spring;
  readonly handle: Handle;
  readonly a: LinkEnd;
  readonly b: LinkEnd;
  /** For a hinge that is being closed: from its first anchor to its second when it was made, in the first's frame. */
  readonly opening?: { readonly gap: Vector; readonly secondsLeft: number };
}

const endOf = ({ body, anchor }: LinkEnd) => ({ body: body.handle, anchor });

export function buildLink(
  box2d: Box2dWorld,
  states: BodyStates,
  joint: Hinge | Spring,
  a: LinkEnd,
  b: LinkEnd,
): Link {
  if (joint.kind === "spring") {
    const handle = box2d.joints.createSpring(
      endOf(a),
      endOf(b),
      joint.length ?? 0,
      joint.stiffness === Infinity,
    );
    return { joint, handle, a, b };
  }
  const meeting = states.toLocal(a.body, states.toWorld(b.body, b.anchor));
  const isOpen = distance(meeting, a.anchor) > SMALLEST_EASED_GAP;
  // A hinge frees only its own two shapes. Where a body has more, the world's filter picks those two out.
  const bodiesCollide = a.body.parts.length > 1 || b.body.parts.length > 1;
  const handle = box2d.joints.createHinge(
    endOf(isOpen ? { ...a, anchor: meeting } : a),
    endOf(b),
    bodiesCollide,
  );
  if (joint.motor) box2d.joints.setMotor(handle, joint.motorSpeed, joint.motorTorque);
  const link = { joint, handle, a, b };
  return isOpen
    ? { ...link, opening: { gap: subtract(meeting, a.anchor), secondsLeft: CLOSING_SECONDS } }
    : link;
}

export function closeHinge(box2d: Box2dWorld, link: Link, seconds: number): Link {
  if (!link.opening) return link;
  const { gap } = link.opening;
  const secondsLeft = Math.max(0, link.opening.secondsLeft - seconds);
  box2d.joints.moveFirstAnchor(link.handle, add(link.a.anchor, scale(gap, secondsLeft / CLOSING_SECONDS)));
  return { ...link, opening: secondsLeft > 0 ? { gap, secondsLeft } : undefined };
}

/** N/m. A spring with only damping still needs a frequency, to which Box2D relates its damping. */
const WEAKEST_STIFFNESS = 1e-6;

/**
 * Box2D describes a spring by frequency and damping ratio for the mass m that its axis n feels, which changes
 * as the bodies turn:
 *   1/m = Σ (1/M + (r × n)²/I)      ω = √(k/m)      ζ = c / (2·m·ω)
 */
export function tuneSpring(
  box2d: Box2dWorld,
  states: BodyStates,
  link: Link,
  spring: Spring,
  substepSeconds: number,
): void {
  if (spring.stiffness === Infinity) return;
  const axis = normalize(
    subtract(states.toWorld(link.b.body, link.b.anchor), states.toWorld(link.a.body, link.a.anchor)),
  );
  let inverseMass = 0;
  for (const { body, anchor } of [link.a, link.b]) {
    const lever = cross(states.arm(body, anchor), axis);
    inverseMass += 1 / body.mass + (lever * lever) / body.inertia;
  }
  const frequency = Math.sqrt(Math.max(spring.stiffness, WEAKEST_STIFFNESS) * inverseMass);
  const dampingRatio = (spring.damping * inverseMass) / (2 * frequency);
  box2d.joints.tuneSpring(
    link.handle,
    frequency,
    lessSolverDamping(dampingRatio, frequency * substepSeconds),
  );
}

/**
 * The implicit solver itself damps by a ratio of ω·h, which would soon stop an undamped spring. Nearly all of
 * that is taken back for soft springs, and none from ω·h = ½ on, where it keeps stiff ones stable.
 */
function lessSolverDamping(dampingRatio: number, radiansPerSubstep: number): number {
  const ratio = dampingRatio - 0.99 * radiansPerSubstep * Math.max(0, 1 - 2 * radiansPerSubstep);
  // Box2D divides by 2·ζ + ω·h.
  const isSingular = Math.abs(2 * ratio + radiansPerSubstep) < 0.01 * radiansPerSubstep;
  return isSingular ? ratio + 0.01 * radiansPerSubstep : ratio;
}
