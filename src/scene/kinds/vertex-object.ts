import { InputError } from "../../base/errors.ts";
import { clamp, hypot } from "../../base/math.ts";
import { ORIGIN, type Vector } from "../../base/vector.ts";
import { defineKind, type EntityOfKind, type Surroundings } from "../kind.ts";
import { carriedPoints, mirroredVelocities, mirroredVelocity } from "../mapping.ts";
import { indexPairs, indices, numbers, points } from "../packed-property.ts";
import { boolean, color, number, optional, text, vector } from "../property.ts";
import { spreadOver } from "../vertex-texture.ts";
import { element, layers } from "./shapes.ts";

/** Metres: eight Phyz units, and the size of a Phun water particle. */
export const VERTEX_DIAMETER = 0.1;

/** A list with one entry for each part must be complete, or left out. */
export function checkLength(name: string, length: number, expected: number): void {
  if (length !== 0 && length !== expected)
    throw new InputError(`${name} has ${length} entries, and needs ${expected}`);
}

function idsFor(given: Uint32Array, count: number, surroundings: Surroundings): Uint32Array {
  if (given.length === count) return given;
  const first = surroundings.takeIds(count);
  return new Uint32Array(count).map((_, index) => first + index);
}

export function spans(vertices: Float64Array, pairs: Uint32Array): Float64Array {
  return new Float64Array(pairs.length / 2).map((_, pair) => {
    const [a, b] = [2 * pairs[2 * pair], 2 * pairs[2 * pair + 1]];
    return hypot(vertices[b] - vertices[a], vertices[b + 1] - vertices[a + 1]);
  });
}

/** Rest lengths for points that have been moved. Each keeps its strain, so that a reshaped thing stays as it is put. */
export function restretched(
  lengths: Float64Array,
  ends: Uint32Array,
  from: Float64Array,
  to: Float64Array,
): Float64Array {
  const before = spans(from, ends);
  const after = spans(to, ends);
  return lengths.map((length, link) =>
    before[link] > 0 ? (length * after[link]) / before[link] : after[link],
  );
}

type Lattice = Readonly<
  Record<"vertices" | "rodLengths" | "stickLengths", Float64Array> & Record<"rods" | "sticks", Uint32Array>
>;

export function reshaped(object: Lattice, carry: (point: Vector, place: number) => Vector) {
  const vertices = carriedPoints(object.vertices, carry);
  return {
    vertices,
    rodLengths: restretched(object.rodLengths, object.rods, object.vertices, vertices),
    stickLengths: restretched(object.stickLengths, object.sticks, object.vertices, vertices),
  };
}

/** For each value that all of an object's sticks share, the list in which single sticks can have their own. */
export const STICK_LISTS = { strength: "stickStrengths", explosiveness: "stickExplosiveness" } as const;

export type StickValue = keyof typeof STICK_LISTS;

export function valuesOfSticks(object: VertexObject, name: StickValue): Float64Array {
  return object.stickLengths.map((_, stick) => object[STICK_LISTS[name]][stick] ?? object[name]);
}

/** The strain of each rod or stick, also where the list is left out. */
export const strainsOf = (object: VertexObject, sort: "rod" | "stick"): Float64Array =>
  object[`${sort}Lengths`].map((_, link) => object[`${sort}Strains`][link] ?? 0);

function checkPairs(sort: string, pairs: Uint32Array, vertexCount: number): void {
  for (let pair = 0; pair < pairs.length / 2; pair++) {
    const last = Math.max(pairs[2 * pair], pairs[2 * pair + 1]);
    if (last >= vertexCount)
      throw new InputError(`${sort} ${pair} needs vertex ${last}, and the last is ${vertexCount - 1}`);
    if (pairs[2 * pair] === pairs[2 * pair + 1])
      throw new InputError(`${sort} ${pair} joins vertex ${last} to itself`);
  }
}

/** What breaking and splitting change. Panels leave it out. */
export const PART_NOTES = { isState: true, isHidden: true } as const;

export const CHARGE_RANGE = [-1e4, 1e4] as const;
export const HEAT_RANGE = [0, 1000] as const;
const STRENGTH_RANGE = [0, 1] as const;
const EXPLOSIVENESS_RANGE = [0, 1000] as const;

/** The softness at which rods are as stiff as one sweep of the solver makes them. */
export const PLAIN_SOFTNESS = 0.5;
/** N/m. */
export const MOST_PRESSURE = 1e9;

const strains = (help: string) => numbers({ ...PART_NOTES, range: [-0.5, 0.5], help });
const lengths = (help: string) => numbers({ ...PART_NOTES, unit: "m", range: [0, 1e8], help });

export const vertexObject = defineKind(
  "vertexObject",
  "Small inelastic discs, held together by rods and sticks.",
  {
    vertices: points({ ...PART_NOTES, unit: "m", help: "Where each vertex is, in the world." }),
    rods: indexPairs({ ...PART_NOTES, help: "The two vertices of each rod, counted from 0." }),
    rodLengths: lengths("By default, as the rods are made."),
    sticks: indexPairs({
      ...PART_NOTES,
      help: "The two vertices of each stick: a rod that can always break.",
    }),
    stickLengths: lengths("By default, as the sticks are made."),
    velocity: vector(ORIGIN, { unit: "m/s", isState: true, help: "The mean velocity." }),
    velocities: points({
      ...PART_NOTES,
      unit: "m/s",
      help: "What each vertex has on top of the mean velocity.",
    }),
    vertexMass: number(0.02, {
      unit: "kg",
      range: [1e-9, Infinity],
      help: "Mass of each vertex. Infinite is immovable.",
    }),
    softness: number(PLAIN_SOFTNESS, { range: [0, 1], help: "From 0, the firmest, to 1, a jelly." }),
    yieldForce: number(Infinity, {
      unit: "N",
      range: [0, Infinity],
      help: "A rod or stick under more load than this changes its length for good, so dents stay.",
    }),
    rodStrains: strains("If given, the share of its length by which each rod has yielded."),
    stickStrains: strains("If given, the share of its length by which each stick has yielded."),
    pressure: number(0, {
      unit: "N/m",
      range: [0, MOST_PRESSURE],
      isState: true,
      help: "Of the gas inside its outline, if that is closed. It rises as the area shrinks.",
    }),
    element,
    layers,
    color: color([0.95, 0.55, 0.25, 1], { help: "The colour of the whole object." }),
    skin: boolean(false, { section: "Look", help: "Whether it is drawn as one surface, and not as beads." }),
    texture: text("", {
      section: "Look",
      help: "The name of one of the scene's pictures, for its skin to show.",
    }),
    texturePoints: points({
      section: "Look",
      isHidden: true,
      help: "Where each vertex is in that picture, from 0 to 1 with y up. By default the picture covers the object.",
    }),
    strength: number(0.25, {
      section: "Sticks",
      range: STRENGTH_RANGE,
      help: "A stick breaks at this share of the world's breaking force.",
    }),
    explosiveness: number(0, {
      section: "Sticks",
      range: EXPLOSIVENESS_RANGE,
      help: "How hard a stick explodes when it breaks. From 2 to 50 is usual.",
    }),
    stickStrengths: numbers({
      ...PART_NOTES,
      range: STRENGTH_RANGE,
      help: "If given, each stick's own strength.",
    }),
    stickExplosiveness: numbers({
      ...PART_NOTES,
      range: EXPLOSIVENESS_RANGE,
      help: "If given, each stick's own explosiveness.",
    }),
    charge: optional(
      number(1, {
        section: "Every vertex",
        range: CHARGE_RANGE,
        help: "A charge on each vertex. 0 always attracts.",
      }),
    ),
    heat: number(0, { section: "Every vertex", range: HEAT_RANGE, help: "Heat on each vertex." }),
    vertexIds: indices({ ...PART_NOTES, help: "The id of each vertex; given out if absent." }),
    rodIds: indices({ ...PART_NOTES, help: "The id of each rod; given out if absent." }),
    stickIds: indices({ ...PART_NOTES, help: "The id of each stick; given out if absent." }),
  },
  {
    partIds: ["vertexIds", "rodIds", "stickIds"],
    countParts: ({ vertices, rods, sticks }) => ({
      vertex: vertices.length / 2,
      rod: rods.length / 2,
      stick: sticks.length / 2,
    }),
    sites: [],
    structure: ["rods", "rodLengths", "sticks", "stickLengths", "stickStrengths", "stickExplosiveness"],
    transform(object, mapping) {
      if (mapping.isRigid) return { vertices: carriedPoints(object.vertices, mapping.carry) };
      const area = mapping.factor * mapping.factor;
      const stronger = (strength: number): number => clamp(strength * area, ...STRENGTH_RANGE);
      const fiercer = (explosiveness: number): number => clamp(explosiveness * area, ...EXPLOSIVENESS_RANGE);
      return {
        ...reshaped(object, mapping.carry),
        velocity: mirroredVelocity(object.velocity, mapping),
        velocities: mirroredVelocities(object.velocities, mapping),
        vertexMass: object.vertexMass * area,
        yieldForce: object.yieldForce * area,
        strength: stronger(object.strength),
        stickStrengths: object.stickStrengths.map(stronger),
        explosiveness: fiercer(object.explosiveness),
        stickExplosiveness: object.stickExplosiveness.map(fiercer),
        charge: object.charge && clamp(object.charge * area, ...CHARGE_RANGE),
      };
    },
    complete(entity, surroundings) {
      const { vertices, rods, rodLengths, sticks, stickLengths } = entity;
      const [vertexCount, rodCount, stickCount] = [vertices.length / 2, rods.length / 2, sticks.length / 2];
      if (vertexCount === 0) throw new InputError("it has no vertices");
      checkPairs("rod", rods, vertexCount);
      checkPairs("stick", sticks, vertexCount);
      checkLength("velocities", entity.velocities.length / 2, vertexCount);
      checkLength("vertexIds", entity.vertexIds.length, vertexCount);
      checkLength("texturePoints", entity.texturePoints.length / 2, vertexCount);
      const needsPoints = entity.texture !== "" && entity.texturePoints.length === 0;
      for (const name of ["rodLengths", "rodStrains", "rodIds"] as const)
        checkLength(name, entity[name].length, rodCount);
      for (const name of [
        "stickLengths",
        "stickStrains",
        "stickStrengths",
        "stickExplosiveness",
        "stickIds",
      ] as const)
        checkLength(name, entity[name].length, stickCount);
      return {
        ...entity,
        rodLengths: rodLengths.length === rodCount ? rodLengths : spans(vertices, rods),
        stickLengths: stickLengths.length === stickCount ? stickLengths : spans(vertices, sticks),
        texturePoints: needsPoints ? spreadOver(vertices, VERTEX_DIAMETER / 2) : entity.texturePoints,
        vertexIds: idsFor(entity.vertexIds, vertexCount, surroundings),
        rodIds: idsFor(entity.rodIds, rodCount, surroundings),
        stickIds: idsFor(entity.stickIds, stickCount, surroundings),
      };
    },
  },
);

export type VertexObject = EntityOfKind<typeof vertexObject>;

export const isVertexObject = (entity: { readonly kind: string }): entity is VertexObject =>
  entity.kind === vertexObject.name;
