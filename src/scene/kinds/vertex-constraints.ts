// What can be attached to single vertices. An end names an object and a vertex's place in it; when the object
// splits, the end is rewritten to follow its vertex.

import { InputError } from "../../base/errors.ts";
import { distance, ORIGIN, type Vector } from "../../base/vector.ts";
import { defineKind, type EntityOfKind, type Surroundings } from "../kind.ts";
import { choice, integer, number, optional, reference, references, text, vector } from "../property.ts";
import { type AnchoredEnd, anchored, anchorProperties, moveAnchor, springProperties } from "./ends.ts";
import { massAt, massId } from "./mass-joints.ts";
import { isSpringModel } from "./spring-model.ts";
import { CHARGE_RANGE, HEAT_RANGE, type VertexObject, vertexObject } from "./vertex-object.ts";

const place = (object: string) =>
  integer(0, { range: [0, 0xffff_ffff], help: `Which vertex of ${object}, counted from 0.` });

const firstEnd = { a: reference({ help: "The vertex object that it is on." }), vertexA: place("a") };

const secondEnd = {
  b: reference({ help: "A vertex object, a shape, a spring model, or null for the background." }),
  vertexB: place("b"),
  massB: massId("b"),
  ...anchorProperties,
};

interface FirstEnd {
  readonly a: number | null;
  readonly vertexA: number;
}

interface Ends extends FirstEnd, AnchoredEnd {
  readonly vertexB: number;
  readonly massB: number;
}

function vertexAt(name: string, id: number | null, vertex: number, surroundings: Surroundings): Vector {
  const object = id === null ? undefined : surroundings.entity(id);
  if (object?.kind !== vertexObject.name) throw new InputError(`${name} must be a vertex object`);
  const { vertices } = object as VertexObject;
  if (2 * vertex >= vertices.length)
    throw new InputError(`${name} has no vertex ${vertex}; its last is ${vertices.length / 2 - 1}`);
  return [vertices[2 * vertex], vertices[2 * vertex + 1]];
}

const firstPoint = ({ a, vertexA }: FirstEnd, surroundings: Surroundings): Vector =>
  vertexAt("a", a, vertexA, surroundings);

function checkFirstEnd<Entity extends FirstEnd>(entity: Entity, surroundings: Surroundings): Entity {
  firstPoint(entity, surroundings);
  return entity;
}

/** Returns the ends with `anchorB` set unless b is a vertex, and the distance between them. */
function completeEnds<Entity extends Ends>(entity: Entity, surroundings: Surroundings): [Entity, number] {
  const { a, vertexA, b, vertexB } = entity;
  const start = firstPoint(entity, surroundings);
  if (b !== null && surroundings.entity(b).kind === vertexObject.name) {
    if (a === b && vertexA === vertexB) throw new InputError("both ends are the same vertex");
    return [
      { ...entity, anchorB: null, atB: null },
      distance(start, vertexAt("b", b, vertexB, surroundings)),
    ];
  }
  if (b !== null && isSpringModel(surroundings.entity(b)))
    return [
      { ...entity, anchorB: ORIGIN, atB: null },
      distance(start, massAt("b", b, entity.massB, surroundings)),
    ];
  return anchored(entity, start, surroundings);
}

const actuator = { section: "Actuator" };

export const vertexSpring = defineKind(
  "vertexSpring",
  "A spring from a vertex: force = stiffness × (distance − length) + damping × speed of stretching.",
  {
    ...firstEnd,
    ...secondEnd,
    ...springProperties,
    drive: choice(["none", "sine", "follow"], "none", {
      ...actuator,
      help: "The rest length is length·(1 + sin(rate·t − phase)/2), or gain × the leader's length + offset.",
    }),
    rate: number(Math.PI, {
      ...actuator,
      unit: "rad/s",
      range: [-1e4, 1e4],
      help: "How fast the sine runs.",
    }),
    phase: number(0, { ...actuator, unit: "rad", range: [-1e4, 1e4], help: "How far the sine lags." }),
    leader: references({ ...actuator, help: "The vertex spring that it follows, as a list of one id." }),
    gain: number(1, { ...actuator, range: [-1e4, 1e4], help: "Its length for each metre of the leader's." }),
    offset: number(0, { ...actuator, unit: "m", range: [-1e4, 1e4], help: "What is added to that." }),
  },
  {
    move: moveAnchor,
    complete(entity, surroundings) {
      const { leader, kind } = entity;
      if (leader.length > 1 || leader.some((id) => surroundings.entity(id).kind !== kind))
        throw new InputError("leader must name one vertex spring");
      const [ends, span] = completeEnds(entity, surroundings);
      return { ...ends, length: entity.length ?? span };
    },
  },
);

const pin = defineKind(
  "pin",
  "Holds a vertex on another, on a mass, or on a point of a shape. The two objects then do not collide.",
  { ...firstEnd, ...secondEnd },
  { move: moveAnchor, complete: (entity, surroundings) => completeEnds(entity, surroundings)[0] },
);

const fixedPoint = (help: string) => optional(vector(ORIGIN, { unit: "m", help }));

const movePoint = (
  { point }: { readonly point: Vector | null },
  motion: { carry(point: Vector): Vector },
) => ({
  point: point && motion.carry(point),
});

const anchor = defineKind(
  "anchor",
  "Holds a vertex at a point of the world.",
  { ...firstEnd, point: fixedPoint("Where it holds the vertex; by default, where that is.") },
  {
    move: movePoint,
    complete(entity, surroundings) {
      const start = firstPoint(entity, surroundings);
      return { ...entity, point: entity.point ?? start };
    },
  },
);

const slot = defineKind(
  "slot",
  "Lets a vertex move only along a line.",
  {
    ...firstEnd,
    direction: choice(["horizontal", "vertical", "vertices"], "horizontal", {
      help: "The line runs through the point, or through two vertices.",
    }),
    point: fixedPoint("A point of a horizontal or vertical line; by default, where the vertex is."),
    b: reference({ help: "The object with the line's first vertex." }),
    vertexB: place("b"),
    c: reference({ help: "The object with the line's second vertex." }),
    vertexC: place("c"),
  },
  {
    move: movePoint,
    complete(entity, surroundings) {
      const start = firstPoint(entity, surroundings);
      if (entity.direction === "vertices") {
        vertexAt("b", entity.b, entity.vertexB, surroundings);
        vertexAt("c", entity.c, entity.vertexC, surroundings);
        if (entity.b === entity.c && entity.vertexB === entity.vertexC)
          throw new InputError("a line needs two different vertices");
      }
      return { ...entity, point: entity.point ?? start };
    },
  },
);

export const rocket = defineKind(
  "rocket",
  "Pushes a vertex with a steady force.",
  {
    ...firstEnd,
    force: number(2, { unit: "N", range: [-1e9, 1e9], help: "How hard it pushes." }),
    angle: number(Math.PI / 2, {
      unit: "rad",
      range: [-1e6, 1e6],
      help: "The direction of the push: from the x axis, or from the line to the vertex of b.",
    }),
    b: reference({ help: "An object with a vertex to steer by, or null for a fixed angle." }),
    vertexB: place("b"),
    key: text("", { help: "If given, it fires only while this key is down." }),
  },
  {
    move: ({ b, angle }, motion) => (b === null ? { angle: angle + motion.angle } : {}),
    complete(entity, surroundings) {
      if (entity.b !== null) vertexAt("b", entity.b, entity.vertexB, surroundings);
      return checkFirstEnd(entity, surroundings);
    },
  },
);

export const charge = defineKind(
  "charge",
  "Like charges repel and unlike ones attract. Two opposite ones on a rod make a magnet.",
  {
    ...firstEnd,
    charge: number(1, { range: CHARGE_RANGE, help: "0 has the strength of 1, and always attracts." }),
  },
  { complete: checkFirstEnd },
);

export const heat = defineKind(
  "heat",
  "Shakes a vertex at random, and lifts it when there is air.",
  {
    ...firstEnd,
    heat: number(2, { range: HEAT_RANGE, help: "In air, each unit lifts the vertex's own weight." }),
  },
  { complete: checkFirstEnd },
);

export const vertexText = defineKind(
  "vertexText",
  "Text that travels with a vertex.",
  { ...firstEnd, text: text("Text", { help: "What it says. It may start with a <tb …> style." }) },
  { complete: checkFirstEnd },
);

export const vertexConstraintKinds = [
  vertexSpring,
  pin,
  anchor,
  slot,
  rocket,
  charge,
  heat,
  vertexText,
] as const;

export type VertexConstraint = EntityOfKind<(typeof vertexConstraintKinds)[number]>;

const NAMES: ReadonlySet<string> = new Set(vertexConstraintKinds.map(({ name }) => name));

export function isVertexConstraint(entity: { readonly kind: string }): entity is VertexConstraint {
  return NAMES.has(entity.kind);
}
