import { defineKind, type EntityOfKind } from "../kind.ts";
import { points } from "../packed-property.ts";
import { color } from "../property.ts";
import { checkLength, movePoints, PART_NOTES } from "./vertex-object.ts";

/** Metres between particles at rest, on a square lattice. */
export const WATER_SPACING = 0.1;
/** Kilograms, which makes water 1 kg/m². */
export const PARTICLE_MASS = 0.01;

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
    move: ({ particles }, motion) => ({ particles: movePoints(particles, motion) }),
    complete(entity) {
      checkLength("velocities", entity.velocities.length / 2, entity.particles.length / 2);
      return entity;
    },
  },
);

export type Water = EntityOfKind<typeof water>;
