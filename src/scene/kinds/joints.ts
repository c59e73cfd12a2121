import { InputError } from "../../base/errors.ts";
import { distance, ORIGIN, toLocal, toWorld, type Vector } from "../../base/vector.ts";
import { defineKind, type EntityOfKind, type Motion, type Surroundings } from "../kind.ts";
import { boolean, color, number, optional, reference, vector } from "../property.ts";
import { depth } from "./shapes.ts";

interface Ends {
  readonly a: number | null;
  readonly b: number | null;
  readonly anchorA: Vector;
  readonly anchorB: Vector;
}

const jointProperties = {
  a: reference({ help: "The first shape, or null for the background." }),
  b: reference({ help: "The second shape, or null for the background." }),
  anchorA: vector(ORIGIN, { unit: "m", help: "Where it holds the first shape, in that shape's own frame." }),
  anchorB: vector(ORIGIN, { unit: "m", help: "Where it holds the second shape, in that shape's own frame." }),
  size: number(0.2, { unit: "m", range: [0, 1e5], help: "How large it is drawn." }),
  color: color([0.85, 0.87, 0.9, 1], { help: "Its colour." }),
  depth,
};

const worldPoint = (help: string) => optional(vector(ORIGIN, { unit: "m", help }));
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

export const hinge = defineKind(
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
  },
  { move, complete: completePivot },
);

export const fixjoint = defineKind(
  "fixjoint",
  "Glues two shapes into one body.",
  { ...jointProperties, at },
  { move, complete: completePivot },
);

export const spring = defineKind(
  "spring",
  "Pulls with force = stiffness × (distance − length) + damping × speed of stretching.",
  {
    ...jointProperties,
    atA: worldPoint("A shorthand that sets the first anchor to this point of the world."),
    atB: worldPoint("A shorthand that sets the second anchor to this point of the world."),
    length: optional(
      number(0, { unit: "m", range: [0, 1e7], help: "Length at rest; by default, as it is made." }),
    ),
    stiffness: number(100, { unit: "N/m", range: [0, Infinity], help: "Force per metre of stretch." }),
    damping: number(0, { unit: "N·s/m", range: [0, 1e30], help: "Force per speed of stretching." }),
  },
  {
    move,
    complete(entity, surroundings) {
      const ends = anchorsAt(entity, entity.atA, entity.atB, surroundings);
      const span = distance(
        toWorld(surroundings.poseOf(ends.a), ends.anchorA),
        toWorld(surroundings.poseOf(ends.b), ends.anchorB),
      );
      return { ...entity, ...ends, atA: null, atB: null, length: entity.length ?? span };
    },
  },
);

export type Hinge = EntityOfKind<typeof hinge>;
export type Spring = EntityOfKind<typeof spring>;
export type Joint = Hinge | Spring | EntityOfKind<typeof fixjoint>;

export const JOINT_KINDS: readonly string[] = [hinge.name, fixjoint.name, spring.name];

export function isJoint(entity: { readonly kind: string }): entity is Joint {
  return JOINT_KINDS.includes(entity.kind);
}
