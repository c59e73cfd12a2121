import { boundsOf } from "../../base/bounds.ts";
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import { pointAt, type Vector } from "../../base/vector.ts";
import { defineKind, type EntityOfKind } from "../kind.ts";
import { carriedPoints, inTwoStages, type Mapping, mirroredVelocities } from "../mapping.ts";
import { points } from "../packed-property.ts";
import { color } from "../property.ts";
import { checkLength, PART_NOTES } from "./vertex-object.ts";

/** Metres between particles at rest, on a square lattice. */
export const WATER_SPACING = 0.1;
/** Kilograms, which makes water 1 kg/m². */
export const PARTICLE_MASS = 0.01;

/** Water cannot be squeezed, so the patch that each particle stands for is filled afresh at the spacing of rest. */
function scaledWater(particles: Float64Array, velocities: Float64Array, mapping: Mapping) {
  const { scale } = mapping;
  const moved = carriedPoints(particles, mapping.carry);
  const turned = mirroredVelocities(velocities, mapping);
  if (scale.every((factor) => Math.abs(factor) === 1)) return { particles: moved, velocities: turned };
  const [width, height] = scale.map(Math.abs);
  checkLimit((particles.length / 2) * Math.ceil(width) * Math.ceil(height), limits.vertices, "particles");
  const points = Array.from({ length: moved.length / 2 }, (_, particle) => pointAt(moved, particle));
  const [left, bottom] = boundsOf(points);
  const spots = new Map<string, readonly [point: Vector, source: number]>();
  // In spacings from the corner of the first patch, a spot's middle is at a whole number and a half.
  const spotsFrom = (offset: number, span: number): number[] => {
    const [first, end] = [0, span].map((more) => Math.round(offset / WATER_SPACING + more + 1e-3));
    return Array.from({ length: end - first }, (_, index) => first + index);
  };
  for (const [source, [x, y]] of points.entries())
    for (const row of spotsFrom(y - bottom, height))
      for (const column of spotsFrom(x - left, width)) {
        const [across, up] = [column + (1 - width) / 2, row + (1 - height) / 2];
        spots.set(`${column} ${row}`, [[left + across * WATER_SPACING, bottom + up * WATER_SPACING], source]);
      }
  const filled = [...spots.values()];
  if (filled.length === 0) throw new InputError("no water would be left");
  return {
    particles: Float64Array.from(filled.flatMap(([point]) => point)),
    velocities: Float64Array.from(
      turned.length > 0 ? filled.flatMap(([, from]) => pointAt(turned, from)) : [],
    ),
  };
}

export const water = defineKind(
  "water",
  "Particles of water, which rest 0.1 m apart.",
  {
    particles: points({ ...PART_NOTES, unit: "m", help: "Where each particle is, in the world." }),
    velocities: points({ ...PART_NOTES, unit: "m/s", help: "How fast each particle moves." }),
    color: color([0.2, 0.5, 0.9, 0.75], { help: "Its colour." }),
  },
  {
    countParts: ({ particles }) => ({ particle: particles.length / 2 }),
    sites: [],
    transform({ particles, velocities }, mapping) {
      if (mapping.isRigid) return { particles: carriedPoints(particles, mapping.carry) };
      const [stretch, motion] = inTwoStages(mapping);
      const scaled = scaledWater(particles, velocities, stretch);
      return { ...scaled, particles: carriedPoints(scaled.particles, motion.carry) };
    },
    complete(entity) {
      checkLength("velocities", entity.velocities.length / 2, entity.particles.length / 2);
      return entity;
    },
  },
);

export type Water = EntityOfKind<typeof water>;
