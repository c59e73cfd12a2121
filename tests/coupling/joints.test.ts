import { expect, test } from "vitest";
import { expectWithin, FREE_SPACE, GRAVITY, periodOf, runFor, stateOf, worldOf } from "../support/measure.ts";
import { boxOfMass } from "../support/scenes.ts";
import { pointsOf, pool, truss } from "./support.ts";

const mass = (id, origin, properties = {}) => ({
  id,
  kind: "springModel",
  origin,
  positions: [[0, 0]],
  mass: 5,
  ...properties,
});
const MASS = 0.1;

test("a mass on a spring from a shape swings with the period 2π·√(μ/k)", async () => {
  const spring = { kind: "spring", a: 1, b: 2, atB: [1.2, 0], length: 1, stiffness: 4, damping: 0 };
  const world = await worldOf(
    [mass(1, [0, 0]), boxOfMass(0.3, [0.2, 0.2], [1.2, 0], { id: 2 }), { ...spring, id: 3 }],
    FREE_SPACE,
  );
  const period = periodOf(world, 4, () => stateOf(world, 3).length - 1);
  expectWithin(period, 2 * Math.PI * Math.sqrt((MASS * 0.3) / (MASS + 0.3) / 4), 0.01);
  expect(Math.hypot(...world.report().momentum)).toBeLessThan(1e-4);
});

test.each([
  ["a mass from a mass", mass(2, [0, 2]), { kind: "spring", a: 2, b: 1 }],
  [
    "a vertex from a mass",
    { id: 2, kind: "vertexObject", vertices: [[0, 2]], vertexMass: MASS },
    { kind: "spring", a: 2, b: 1 },
  ],
  [
    "a shape from a mass",
    boxOfMass(MASS, [0.2, 0.2], [0, 2], { id: 2 }),
    { kind: "spring", a: 1, b: 2, atB: [0, 2] },
  ],
])("a spring hangs %s by m·g/k, and passes its weight on", async (_, load, spring) => {
  const hook = { kind: "spring", a: 1, atB: [0, 4], stiffness: 10, damping: 1 };
  const world = await worldOf([mass(1, [0, 3]), load, { ...spring, stiffness: 5, damping: 1 }, hook]);
  runFor(world, 6);
  const [[[, upper]], [[, lower]]] = [pointsOf(world, 1), pointsOf(world, 2)];
  expectWithin(3 - upper, (2 * MASS * GRAVITY) / 10, 0.02);
  expectWithin(upper - lower - 1, (MASS * GRAVITY) / 5, 0.02);
});

test("a pinned mass rides round on a wheel", async () => {
  const world = await worldOf([
    mass(1, [0.4, 2]),
    { id: 2, kind: "circle", position: [0, 2] },
    { kind: "hinge", a: 2, at: [0, 2], motor: true, motorSpeed: 3 },
    { id: 4, kind: "pin", a: 1, b: 2 },
  ]);
  runFor(world, 3, () => expect(stateOf(world, 4).gap).toBeLessThan(0.005));
  expect(Math.abs(world.find(2).angle)).toBeGreaterThan(8);
  world.edit({ type: "remove", ids: [1] });
  expect(world.find(4)).toBeUndefined();
});

test("a vertex that is pinned to a mass holds it up", async () => {
  const world = await worldOf([
    mass(1, [0, 2]),
    {
      id: 2,
      kind: "vertexObject",
      vertices: [
        [0, 2],
        [0, 3],
      ],
      rods: [[0, 1]],
    },
    { kind: "anchor", a: 2, vertexA: 1 },
    { kind: "pin", a: 2, b: 1 },
  ]);
  runFor(world, 3);
  expect(pointsOf(world, 1)[0][1]).toBeCloseTo(2, 1);
});

test("a joint on a mass that is not there is refused", async () => {
  const world = await worldOf([mass(1, [0, 2])]);
  expect(() => world.edit({ type: "add", entities: [{ id: 9, kind: "pin", a: 1, massA: 7 }] })).toThrow(
    "a has no mass 7",
  );
});

test("masses honour layers and collideWater, and wake what they hit", async () => {
  const world = await worldOf(
    [
      { id: 1, kind: "box", position: [2, 0], size: [0.3, 0.3] },
      mass(2, [0, 0], { velocities: [[10, 0]] }),
      mass(3, [1, 0.1], { velocities: [[10, 0]], layers: 2 }),
      pool(1, 2, 1.5, 2.5),
      mass(5, [0, 2.25], { velocities: [[10, 0]], collideWater: false }),
    ],
    FREE_SPACE,
  );
  runFor(world, 3);
  expect(world.find(1).velocity[0]).toBeGreaterThan(0.2);
  expect([3, 5].map((id) => world.find(id).velocities[0])).toEqual([10, 10]);
});

test("a model slows on the ground at μ·g", async () => {
  const world = await worldOf([truss(4, 2, [0, 0.03], { id: 1, velocities: Array(8).fill([40, 0]) })]);
  runFor(world, 0.5);
  expectWithin(4 - world.report().momentum[0] / (8 * 0.02), 0.5 * GRAVITY * 0.5, 0.05);
});
