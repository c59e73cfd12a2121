import { InputError } from "../../base/errors.ts";
import { distance, ORIGIN, toLocal, toWorld, type Vector } from "../../base/vector.ts";
import { defineKind, type EntityOfKind, type Motion, type Surroundings } from "../kind.ts";
import { boolean, color, number, optional, REQUIRED, reference, vector } from "../property.ts";
import { inSection } from "../sections.ts";
import { depth, key, lifeProperties } from "./shapes.ts";

interface Ends {
  readonly a: number | null;
  readonly b: number | null;
  readonly anchorA: Vector;
  readonly anchorB: Vector;
}

/** Joints and attachments are drawn as a small mark. */
export const markProperties = {
  ...inSection("Look", {
    size: number(0.2, { unit: "m", range: [0, 1e5], help: "How large it is drawn." }),
    color: color([0.85, 0.87, 0.9, 1], { help: "Its colour." }),
    depth,
  }),
  ...lifeProperties,
};

const jointProperties = {
  a: reference({ help: "The first shape, or null for the background." }),
  b: reference({ help: "The second shape, or null for the background." }),
  anchorA: vector(ORIGIN, { unit: "m", help: "Where it holds the first shape, in that shape's own frame." }),
  anchorB: vector(ORIGIN, { unit: "m", help: "Where it holds the second shape, in that shape's own frame." }),
  ...markProperties,
};

export const worldPoint = (help: string) => optional(vector(ORIGIN, { unit: "m", isHidden: true, help }));
const at = worldPoint("A shorthand that sets both anchors to this point of the world.");

function anchorsAt(joint: Ends, atA: Vector | null, atB: Vector | null, surroundings: Surroundings): Ends {
  if (joint.a === joint.b && joint.a !== null) throw new InputError("a and b are the same shape");
  const [poseA, poseB] = [surroundings.poseOf(joint.a), surroundings.poseOf(joint.b)];
  return {
    a: joint.a,
    b: joint.b,
    anchorA: atA ? toLocal(poseA, atA) : joint.anchorA,
    anchorB: atB ? toLocal(poseB, atB) : joint.anchorB,
  };
}

/** An anchor on a shape travels with that shape; only one on the background has to be carried. */
function move(joint: Ends, motion: Motion): Pick<Ends, "anchorA" | "anchorB"> {
  return {
    anchorA: joint.a === null ? motion.carry(joint.anchorA) : joint.anchorA,
    anchorB: joint.b === null ? motion.carry(joint.anchorB) : joint.anchorB,
  };
}

function completePivot<Pivot extends Ends & { readonly at: Vector | null }>(
  joint: Pivot,
  surroundings: Surroundings,
): Pivot {
  return { ...joint, ...anchorsAt(joint, joint.at, joint.at, surroundings), at: null };
}

const hinge = defineKind(
  "hinge",
  "An axle through two shapes, which then do not collide with each other.",
  {
    ...jointProperties,
    at,
    motor: boolean(false, { help: "Whether the motor runs." }),
    motorSpeed: number(Math.PI / 2, {
      unit: "rad/s",
      range: [-1e6, 1e6],
      help: "How fast the motor turns the first shape against the second, counter-clockwise.",
    }),
    motorTorque: number(100, {
      unit: "N·m",
      range: [0, Infinity],
      help: "The most that the motor can give.",
    }),
    ...inSection("Keys", {
      forwardKey: key("The key that runs the motor."),
      backKey: key("The key that runs the motor in reverse."),
      brakeKey: key("The key that holds the hinge still, with the motor's torque."),
      autoBrake: boolean(false, { help: "Brakes whenever the motor is idle. The brake key then frees it." }),
    }),
    ...inSection("Life", {
      impulseLimit: number(Infinity, {
        unit: "N·s",
        range: [0, Infinity],
        help: "It breaks if it bears more than this in one step.",
      }),
      distanceLimit: number(Infinity, {
        unit: "m",
        range: [0, Infinity],
        help: "It breaks if its two anchors part by more than this.",
      }),
    }),
  },
  { move, complete: completePivot },
);

const fixjoint = defineKind(
  "fixjoint",
  "Glues two shapes into one body.",
  { ...jointProperties, at },
  { move, complete: completePivot },
);

const spanProperties = {
  ...jointProperties,
  atA: worldPoint("A shorthand that sets the first anchor to this point of the world."),
  atB: worldPoint("A shorthand that sets the second anchor to this point of the world."),
};

const spanLength = (help: string) => optional(number(0, { unit: "m", range: [0, 1e7], help }));

interface Span extends Ends {
  readonly atA: Vector | null;
  readonly atB: Vector | null;
  readonly length: number | null;
}

function completeSpan<Joined extends Span>(
  joint: Joined,
  surroundings: Surroundings,
  measure = distance,
): Joined {
  const ends = anchorsAt(joint, joint.atA, joint.atB, surroundings);
  const span = measure(
    toWorld(surroundings.poseOf(ends.a), ends.anchorA),
    toWorld(surroundings.poseOf(ends.b), ends.anchorB),
  );
  return { ...joint, ...ends, atA: null, atB: null, length: joint.length ?? span };
}

const spring = defineKind(
  "spring",
  "Pulls with force = stiffness × (distance − length) + damping × speed of stretching.",
  {
    ...spanProperties,
    length: spanLength("Length at rest; by default, as it is made."),
    stiffness: number(100, { unit: "N/m", range: [0, Infinity], help: "Force per metre of stretch." }),
    damping: number(0, { unit: "N·s/m", range: [0, 1e30], help: "Force per speed of stretching." }),
  },
  { move, complete: completeSpan },
);

const rope = defineKind(
  "rope",
  "A massless cord that keeps two points from parting beyond its length. It collides with nothing.",
  { ...spanProperties, length: spanLength("Length when taut; by default, as it is made.") },
  { move, complete: completeSpan },
);

const pulley = defineKind(
  "pulley",
  "A massless cord from one shape, over two fixed wheels without friction, to another.",
  {
    ...spanProperties,
    wheelA: vector(REQUIRED, { unit: "m", help: "The point of the world from which the first shape hangs." }),
    wheelB: vector(REQUIRED, {
      unit: "m",
      help: "The point of the world from which the second shape hangs.",
    }),
    length: spanLength("The two hanging parts together, when taut; by default, as it is made."),
  },
  {
    move: (joint, motion) => ({
      ...move(joint, motion),
      wheelA: motion.carry(joint.wheelA),
      wheelB: motion.carry(joint.wheelB),
    }),
    complete: (joint, surroundings) =>
      completeSpan(joint, surroundings, (a, b) => distance(a, joint.wheelA) + distance(b, joint.wheelB)),
  },
);

const slider = defineKind(
  "slider",
  "Lets the first shape slide along a rail on the second, without turning. The two do not collide.",
  {
    ...jointProperties,
    at,
    axis: number(0, { unit: "rad", help: "The rail's direction, in the second shape's frame." }),
    lowerLimit: number(-Infinity, { unit: "m", range: [-Infinity, 0], help: "How far back it can slide." }),
    upperLimit: number(Infinity, { unit: "m", range: [0, Infinity], help: "How far forward it can slide." }),
    motor: boolean(false, { help: "Whether the motor runs." }),
    motorSpeed: number(1, {
      unit: "m/s",
      range: [-1e4, 1e4],
      help: "How fast the motor drives it along the rail.",
    }),
    motorForce: number(100, { unit: "N", range: [0, Infinity], help: "The most that the motor can give." }),
  },
  {
    move: (joint, motion) => ({
      ...move(joint, motion),
      axis: joint.axis + (joint.b === null ? motion.angle : 0),
    }),
    complete: completePivot,
  },
);

export const jointKinds = [hinge, fixjoint, spring, rope, pulley, slider] as const;

export type Hinge = EntityOfKind<typeof hinge>;
export type Spring = EntityOfKind<typeof spring>;
export type Rope = EntityOfKind<typeof rope>;
export type Pulley = EntityOfKind<typeof pulley>;
export type Slider = EntityOfKind<typeof slider>;
export type Joint = EntityOfKind<(typeof jointKinds)[number]>;

const JOINT_KINDS: readonly string[] = jointKinds.map(({ name }) => name);

export function isJoint(entity: { readonly kind: string }): entity is Joint {
  return JOINT_KINDS.includes(entity.kind);
}
