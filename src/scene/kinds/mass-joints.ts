// What joins a spring model's mass to other matter. A mass is named by its number in the model's `massIds`, which
// edits leave alone. A vertex is joined to a mass by its own `pin` or `vertexSpring`.

import { InputError } from "../../base/errors.ts";
import { distance, type Vector } from "../../base/vector.ts";
import { defineKind, type EntityOfKind, type Surroundings } from "../kind.ts";
import { integer, reference } from "../property.ts";
import { type AnchoredEnd, anchored, anchorProperties, moveAnchor, springProperties } from "./ends.ts";
import { isSpringModel, modelToWorld } from "./spring-model.ts";

export const massId = (end: string) =>
  integer(1, {
    range: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
    help: `Which mass, if ${end} is a spring model: one of its massIds.`,
  });

/** Where a mass is in the world. The model may not have been given its default numbers yet. */
export function massAt(name: string, id: number | null, mass: number, surroundings: Surroundings): Vector {
  const model = id === null ? undefined : surroundings.entity(id);
  if (!model || !isSpringModel(model)) throw new InputError(`${name} must be a spring model`);
  const { positions, massIds } = model;
  const index = massIds.length > 0 ? massIds.indexOf(mass) : mass - 1;
  if (index < 0 || 2 * index >= positions.length) throw new InputError(`${name} has no mass ${mass}`);
  return modelToWorld(model, [positions[2 * index], positions[2 * index + 1]]);
}

const ends = {
  a: reference({ help: "The spring model that it is on." }),
  massA: massId("a"),
  b: reference({ help: "A shape, a spring model, or null for the background." }),
  massB: massId("b"),
  ...anchorProperties,
};

interface Ends extends AnchoredEnd {
  readonly a: number | null;
  readonly massA: number;
  readonly massB: number;
}

/** Returns the ends with `anchorB` set unless b is a mass, and the distance between them. */
function completeEnds<Entity extends Ends>(entity: Entity, surroundings: Surroundings): [Entity, number] {
  const { a, massA, b, massB } = entity;
  const start = massAt("a", a, massA, surroundings);
  if (b !== null && isSpringModel(surroundings.entity(b))) {
    if (a === b && massA === massB) throw new InputError("both ends are the same mass");
    return [{ ...entity, anchorB: null, atB: null }, distance(start, massAt("b", b, massB, surroundings))];
  }
  return anchored(entity, start, surroundings);
}

const massPin = defineKind(
  "massPin",
  "Holds a spring model's mass on a point of a shape, or on another mass. The two then do not collide.",
  ends,
  { move: moveAnchor, complete: (entity, surroundings) => completeEnds(entity, surroundings)[0] },
);

const massSpring = defineKind(
  "massSpring",
  "A spring from a spring model's mass: force = stiffness × (distance − length) + damping × speed of stretching.",
  {
    ...ends,
    ...springProperties,
  },
  {
    move: moveAnchor,
    complete(entity, surroundings) {
      const [completed, span] = completeEnds(entity, surroundings);
      return { ...completed, length: entity.length ?? span };
    },
  },
);

export const massJointKinds = [massPin, massSpring] as const;

export type MassJoint = EntityOfKind<(typeof massJointKinds)[number]>;
