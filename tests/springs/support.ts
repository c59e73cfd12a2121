import { onTestFinished } from "vitest";
import { createWorld } from "../../src/world/world.ts";

export async function worldOf(scene) {
  const world = await createWorld(scene);
  onTestFinished(() => world.dispose());
  return world;
}

/** A world that holds one model, with id 1, whose units are the world's. It takes 100 steps a second. */
export function modelWorld(model, world = {}) {
  const units = { metresPerUnit: 1, kilogramsPerUnit: 1, secondsPerUnit: 1, timeStep: 0.01, gravity: "off" };
  return worldOf({
    world: { frameRate: 100, substeps: 0, groundPlane: false, ...world },
    entities: [{ id: 1, kind: "springModel", ...units, ...model }],
  });
}

/** A mass of 1 on a spring of stiffness 4, stretched by 1: x = 10 + cos 2t. */
export const OSCILLATOR = {
  positions: [
    [0, 0],
    [11, 0],
  ],
  fixed: [0],
  springs: [[0, 1]],
  stiffness: 4,
  damping: 0,
  restLengths: [10],
};

export const PENDULUM_FILE = `#1.0 *** XSpringies data file
cent 1
frce 0 1 10.5 20
frce 2 1 3.25 1
visc 0.125
step 0.025
wall 1 0 1 1
mass 7 300.5 400 0 0 -1 1
mass 3 350 380.25 -1.5 0 2.5 0.75
mass 9 390 350 0 0 1 0.5
spng 1 7 3 12.5 0.5 40
spng 2 3 9 8 0.25 45.5
`;
