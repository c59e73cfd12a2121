import { InputError } from "../../base/errors.ts";
import { hypot } from "../../base/math.ts";
import { ORIGIN } from "../../base/vector.ts";
import { defineKind, type EntityOfKind, type Motion, type Surroundings } from "../kind.ts";
import { indexPairs, indices, numbers, points } from "../packed-property.ts";
import { color, number, vector } from "../property.ts";
import { layers } from "./shapes.ts";

/** Metres: eight Phyz units, and the size of a Phun water particle. */
export const VERTEX_DIAMETER = 0.1;

export function movePoints(flat: Float64Array, motion: Motion): Float64Array {
  const moved = new Float64Array(flat.length);
  for (let index = 0; index < flat.length; index += 2)
    moved.set(motion.carry([flat[index], flat[index + 1]]), index);
  return moved;
}

/** A list with one entry for each part must be complete, or left out. */
export function checkLength(name: string, length: number, expected: number): void {
  if (length !== 0 && length !== expected)
    throw new InputError(`${name} has ${length} entries, and needs ${expected}`);
}

export function idsFor(given: Uint32Array, count: number, surroundings: Surroundings): Uint32Array {
  if (given.length === count) return given;
  const first = surroundings.takeIds(count);
  return new Uint32Array(count).map((_, index) => first + index);
}

function spans(vertices: Float64Array, rods: Uint32Array): Float64Array {
  return new Float64Array(rods.length / 2).map((_, rod) => {
    const [a, b] = [2 * rods[2 * rod], 2 * rods[2 * rod + 1]];
    return hypot(vertices[b] - vertices[a], vertices[b + 1] - vertices[a + 1]);
  });
}

export const vertexObject = defineKind(
  "vertexObject",
  "Small inelastic discs, held together by rods.",
  {
    vertices: points({ unit: "m", isState: true, help: "Where each vertex is, in the world." }),
    rods: indexPairs({ isState: true, help: "The two vertices of each rod, counted from 0." }),
    rodLengths: numbers({
      unit: "m",
      range: [0, 1e8],
      isState: true,
      help: "By default, as the rods are made.",
    }),
    velocity: vector(ORIGIN, { unit: "m/s", isState: true, help: "The mean velocity." }),
    velocities: points({
      unit: "m/s",
      isState: true,
      help: "What each vertex has on top of the mean velocity.",
    }),
    vertexMass: number(0.02, {
      unit: "kg",
      range: [1e-9, Infinity],
      help: "Mass of each vertex. Infinite is immovable.",
    }),
    layers,
    color: color([0.95, 0.55, 0.25, 1], { help: "The colour of the whole object." }),
    vertexIds: indices({ isState: true, help: "The id of each vertex; given out if absent." }),
    rodIds: indices({ isState: true, help: "The id of each rod; given out if absent." }),
  },
  {
    partIds: ["vertexIds", "rodIds"],
    countParts: ({ vertices, rods }) => ({ vertex: vertices.length / 2, rod: rods.length / 2 }),
    move: ({ vertices }, motion) => ({ vertices: movePoints(vertices, motion) }),
    complete(entity, surroundings) {
      const { vertices, rods, rodLengths } = entity;
      const [vertexCount, rodCount] = [vertices.length / 2, rods.length / 2];
      if (vertexCount === 0) throw new InputError("it has no vertices");
      for (let rod = 0; rod < rodCount; rod++) {
        const last = Math.max(rods[2 * rod], rods[2 * rod + 1]);
        if (last >= vertexCount)
          throw new InputError(`rod ${rod} needs vertex ${last}, and the last is ${vertexCount - 1}`);
        if (rods[2 * rod] === rods[2 * rod + 1])
          throw new InputError(`rod ${rod} joins vertex ${last} to itself`);
      }
      checkLength("velocities", entity.velocities.length / 2, vertexCount);
      checkLength("rodLengths", rodLengths.length, rodCount);
      checkLength("vertexIds", entity.vertexIds.length, vertexCount);
      checkLength("rodIds", entity.rodIds.length, rodCount);
      return {
        ...entity,
        rodLengths: rodLengths.length === rodCount ? rodLengths : spans(vertices, rods),
        vertexIds: idsFor(entity.vertexIds, vertexCount, surroundings),
        rodIds: idsFor(entity.rodIds, rodCount, surroundings),
      };
    },
  },
);

export type VertexObject = EntityOfKind<typeof vertexObject>;
