// Joints as Box2D holds them. A fixjoint needs none, since it is glue, and a pulley acts as a force.
import { add, cross, distance, normalize, scale, subtract, type Vector } from "../../base/vector.ts";
import type { Hinge, Joint, Rope, Slider, Spring } from "../../scene/kinds/joints.ts";
import type { Body } from "./body.ts";
import { ANGLE, type BodyStates } from "./body-states.ts";
import type { Handle } from "./box2d/instance.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import { differ } from "./differences.ts";

/** Seconds over which a hinge that starts open is closed. Snapping it shut would launch its shapes. */
const CLOSING_SECONDS = 0.5;
/** Metres. A smaller gap is left to the solver. */
const SMALLEST_EASED_GAP = 0.001;

export type Box2dJoint = Hinge | Spring | Rope | Slider;

export const isBuiltInBox2d = (joint: Joint): joint is Box2dJoint =>
  joint.kind !== "fixjoint" && joint.kind !== "pulley";

/** Whether the joint's own two shapes pass through each other. */
export const freesItsShapes = ({ kind }: Joint): boolean => kind === "hinge" || kind === "slider";

export interface JointEnd {
  readonly body: Body;
  /** In the body's frame. */
  readonly anchor: Vector;
  /** Of the shape that it holds, in the body's frame. */
  readonly angle?: number;
}

export interface BuiltJoint {
  readonly joint: Box2dJoint;
  readonly handle: Handle;
  readonly a: JointEnd;
  readonly b: JointEnd;
  /** For a hinge that is being closed: from its first anchor to its second when it was made, in the first's frame. */
  readonly opening?: { readonly gap: Vector; readonly secondsLeft: number };
}

const endOf = ({ body, anchor }: JointEnd) => ({ body: body.handle, anchor });

export function buildJoint(
  box2d: Box2dWorld,
  states: BodyStates,
  joint: Box2dJoint,
  a: JointEnd,
  b: JointEnd,
): BuiltJoint {
  if (joint.kind === "spring") {
    const handle = box2d.joints.createSpring(
      endOf(a),
      endOf(b),
      joint.length ?? 0,
      joint.stiffness === Infinity,
    );
    return { joint, handle, a, b };
  }
  if (joint.kind === "rope")
    return { joint, handle: box2d.joints.createRope(endOf(a), endOf(b), joint.length ?? 0), a, b };
  // A joint frees only its own two shapes. Where a body has more, the world's filter picks those two out.
  const bodiesCollide = a.body.parts.length > 1 || b.body.parts.length > 1;
  if (joint.kind === "slider") {
    const angleOf = ({ body }: JointEnd): number => states.numbers[states.start(body) + ANGLE];
    const axis = joint.axis + (b.angle ?? 0);
    const rider = { ...endOf(a), axis: axis + angleOf(b) - angleOf(a) };
    const limits = [joint.lowerLimit, joint.upperLimit] as const;
    return {
      joint,
      handle: box2d.joints.createSlider({ ...endOf(b), axis }, rider, limits, bodiesCollide),
      a,
      b,
    };
  }
  const meeting = states.toLocal(a.body, states.toWorld(b.body, b.anchor));
  const isOpen = distance(meeting, a.anchor) > SMALLEST_EASED_GAP;
  const handle = box2d.joints.createHinge(
    endOf(isOpen ? { ...a, anchor: meeting } : a),
    endOf(b),
    bodiesCollide,
  );
  const built = { joint, handle, a, b };
  return isOpen
    ? { ...built, opening: { gap: subtract(meeting, a.anchor), secondsLeft: CLOSING_SECONDS } }
    : built;
}

/** The properties of each kind that are built into its Box2D joint. The others are read in each step, or only drawn. */
const BUILT_IN = { hinge: [], spring: [], rope: ["length"], slider: ["axis", "lowerLimit", "upperLimit"] };

/** The Box2D joint for a new version of its joint, if it can be kept, and with it the solver's warm start. */
export function adjustJoint(
  box2d: Box2dWorld,
  built: BuiltJoint,
  joint: Joint | undefined,
): BuiltJoint | undefined {
  const old = built.joint;
  if (joint === old) return built;
  if (joint?.kind !== old.kind || differ(joint, old, ["a", "b", "anchorA", "anchorB", ...BUILT_IN[old.kind]]))
    return undefined;
  if (joint.kind === "spring") {
    if ((joint.stiffness === Infinity) !== ((old as Spring).stiffness === Infinity)) return undefined;
    box2d.joints.setLength(built.handle, joint.length ?? 0);
  }
  if (joint.kind === "hinge") box2d.joints.setMotor(built.handle, 0, 0);
  if (joint.kind === "slider") box2d.joints.setSliderMotor(built.handle, 0, 0);
  for (const { body } of [built.a, built.b]) box2d.bodies.wake(body.handle);
  return { ...built, joint };
}

export const openingShare = (secondsLeft: number): number => secondsLeft / CLOSING_SECONDS;

export function closeHinge(box2d: Box2dWorld, built: BuiltJoint, seconds: number): BuiltJoint {
  if (!built.opening) return built;
  const { gap } = built.opening;
  const secondsLeft = Math.max(0, built.opening.secondsLeft - seconds);
  box2d.joints.moveFirstAnchor(built.handle, add(built.a.anchor, scale(gap, openingShare(secondsLeft))));
  return { ...built, opening: secondsLeft > 0 ? { gap, secondsLeft } : undefined };
}

/** How readily a point gives way along a direction n: 1/M + (r × n)²/I. */
export function inverseMassAlong(states: BodyStates, { body, anchor }: JointEnd, direction: Vector): number {
  const lever = cross(states.arm(body, anchor), direction);
  return 1 / body.mass + (lever * lever) / body.inertia;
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
  built: BuiltJoint,
  spring: Spring,
  substepSeconds: number,
  massScales: ReadonlyMap<Body, number>,
): void {
  if (spring.stiffness === Infinity) return;
  const axis = normalize(
    subtract(states.toWorld(built.b.body, built.b.anchor), states.toWorld(built.a.body, built.a.anchor)),
  );
  const inverseMass =
    inverseMassAlong(states, built.a, axis) / (massScales.get(built.a.body) ?? 1) +
    inverseMassAlong(states, built.b, axis) / (massScales.get(built.b.body) ?? 1);
  const frequency = Math.sqrt(Math.max(spring.stiffness, WEAKEST_STIFFNESS) * inverseMass);
  const dampingRatio = (spring.damping * inverseMass) / (2 * frequency);
  box2d.joints.tuneSpring(
    built.handle,
    frequency,
    lessSolverDamping(dampingRatio, frequency * substepSeconds),
  );
}

/**
 * The implicit solver itself damps by a ratio of ω·h, which would soon stop an undamped spring. Nearly all of
 * that is taken back for soft springs, and none from ω·h = ½ on, where it keeps stiff ones stable.
 */
function lessSolverDamping(dampingRatio: number, radiansPerSubstep: number): number {
  const fade = 4 * radiansPerSubstep * radiansPerSubstep;
  const ratio = dampingRatio - 0.9997 * radiansPerSubstep * Math.max(0, 1 - fade * fade);
  // Box2D divides by 2·ζ + ω·h.
  const isSingular = Math.abs(2 * ratio + radiansPerSubstep) < 0.01 * radiansPerSubstep;
  return isSingular ? ratio + 0.01 * radiansPerSubstep : ratio;
}
