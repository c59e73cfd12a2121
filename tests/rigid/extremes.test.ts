// Shapes of very different speeds or masses.
import { describe, expect, test } from "vitest";
import { cellsOf } from "../coupling/support.ts";
import { expectWithin, FREE_SPACE, GRAVITY, runFor, stateOf, worldOf } from "../support/measure.ts";
import { boxOfMass } from "../support/scenes.ts";

const FORMS = {
  ball: { kind: "circle", radius: 0.05 },
  crate: { kind: "box", size: [0.1, 0.1] },
  plank: { kind: "box", size: [0.02, 1] },
  arrowhead: {
    kind: "polygon",
    rings: [
      [
        [0.1, 0],
        [-0.1, 0.1],
        [-0.05, 0],
        [-0.1, -0.1],
      ],
    ],
  },
};

/** Ten pairs, one above another, each of which meets at another moment of a step. */
async function headOn(left, right, [leftSpeed, rightSpeed], settings = {}) {
  const closing = leftSpeed - rightSpeed;
  const entities = Array.from({ length: 10 }, (_, pair) => [
    {
      id: 2 * pair + 1,
      ...left,
      position: [-1 - (pair * closing) / 1200, 3 * pair],
      velocity: [leftSpeed, 0],
    },
    { id: 2 * pair + 2, ...right, position: [1, 3 * pair], velocity: [rightSpeed, 0] },
  ]);
  const world = await worldOf(entities.flat(), { ...FREE_SPACE, ...settings });
  runFor(world, 2 / closing + 0.05);
  return entities.map((pair) => pair.map(({ id }) => stateOf(world, id)));
}

describe("two free shapes that fly at each other", () => {
  test.each([
    ["ball", "ball"],
    ["crate", "crate"],
    ["ball", "plank"],
    ["plank", "plank"],
    ["arrowhead", "plank"],
  ])("a %s and a %s keep their momentum, and bounce apart", async (left, right) => {
    for (const speeds of [
      [8, 0],
      [5, -5],
      [20, -4],
      [200, -200],
      [200, 100],
    ])
      for (const [a, b] of await headOn(FORMS[left], FORMS[right], speeds)) {
        const restitution = (b.velocity[0] - a.velocity[0]) / (speeds[0] - speeds[1]);
        // Two flat faces meet at two points, and some of their bounce goes into spin.
        if (left === "ball") expect(restitution).toBeCloseTo(0.5, 2);
        else expect(restitution).toBeGreaterThan(0.25);
        const momentum = a.mass * a.velocity[0] + b.mass * b.velocity[0];
        expect(momentum).toBeCloseTo(a.mass * speeds[0] + b.mass * speeds[1], 3);
      }
  });

  test.each([
    ["on other layers", {}, { layers: 2 }, {}],
    ["that spare their own sort", { heteroCollide: true }, { heteroCollide: true }, {}],
    ["with high-velocity collisions off", {}, {}, { highVelocityCollisions: false }],
  ])("pass, and lose no time, if they are %s", async (_, left, right, settings) => {
    const pairs = await headOn(
      { ...FORMS.ball, ...left },
      { ...FORMS.ball, ...right },
      [200, -200],
      settings,
    );
    expectWithin(pairs[1][1].position[0], 1 - (200 * 7) / 120, 1e-4);
  });

  test("lose no time in a near miss", async () => {
    const ball = (id, y, speed) => ({ id, ...FORMS.ball, position: [-speed / 200, y], velocity: [speed, 0] });
    const world = await worldOf([ball(1, 0, 200), ball(2, 0.105, -200)], FREE_SPACE);
    runFor(world, 0.1);
    expectWithin(world.find(1).position[0], 19, 1e-4);
  });
});

describe("a load on far lighter planks", () => {
  const stack = (ratio, planks) => [
    boxOfMass(ratio, [0.8, 1], [0.02, 0.2 * planks + 0.55], { id: 1 }),
    ...Array.from({ length: planks }, (_, level) =>
      boxOfMass(1, [1, 0.2], [0, 0.1 + 0.2 * level], { id: 2 + level }),
    ),
  ];

  test.each([
    [1e3, 1],
    [1e4, 1],
    [1e5, 1],
    [1e3, 3],
    [1e6, 3],
  ])("of %d times their mass rests on %d", async (ratio, planks) => {
    const world = await worldOf(stack(ratio, planks));
    runFor(world, 4);
    runFor(world, 1, () => {
      expect(Math.abs(0.2 * planks + 0.5 - world.find(1).position[1])).toBeLessThan(0.007 * planks);
      expect(Math.abs(world.find(1).velocity[1])).toBeLessThan(0.01);
    });
  });

  test("leaves them as light as they were, and unlaunched", async () => {
    const world = await worldOf(stack(1e4, 1));
    runFor(world, 2);
    world.edit({ type: "remove", ids: [1] });
    runFor(world, 0.5, () => expect(world.find(2).position[1]).toBeCloseTo(0.1, 2));
    for (let step = 0; step < 60; step++) {
      world.applyForce(2, [0, 3 * GRAVITY], 0);
      world.step();
    }
    expectWithin(world.find(2).velocity[1], GRAVITY, 0.01);
  });

  test("resumes exactly from a snapshot", async () => {
    const world = await worldOf(stack(1e4, 3));
    world.step(20);
    const snapshot = world.snapshot();
    world.step(60);
    const hash = world.hash();
    world.restore(snapshot);
    world.step(60);
    expect(world.hash()).toBe(hash);
  });
});

test.each([3000, -200_000])("the ground holds vertices, masses and sand %s m out", async (x) => {
  const fill = [{ element: "Sand", rect: [x + 10.5, 0.5, x + 11, 1] }];
  const world = await worldOf([
    { id: 1, kind: "vertexObject", vertices: [[x, 1]] },
    { id: 2, kind: "springModel", origin: [x, 0], positions: [[300, 100]] },
    { id: 3, kind: "sand", origin: [x + 10, -1], size: [80, 120], fill },
  ]);
  runFor(world, 2);
  expect(world.stateOf(1).position[1]).toBeCloseTo(0.05, 2);
  expect(world.stateOf(2).masses[0][2]).toBeGreaterThan(0);
  expect(Math.min(...cellsOf(world, 3, "Sand").map(([, y]) => y))).toBeCloseTo(0.0125, 3);
});
