import { defineKind } from "../kind.ts";
import { points } from "../packed-property.ts";
import { checkLength, movePoints } from "./vertex-object.ts";

export const water = defineKind(
  "water",
  "Particles of water, which rest 0.1 m apart.",
  {
    particles: points({ unit: "m", isState: true, help: "Where each particle is, in the world." }),
    velocities: points({ unit: "m/s", isState: true, help: "How fast each particle moves." }),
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
