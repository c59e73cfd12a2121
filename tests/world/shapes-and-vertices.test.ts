import { expect, test } from "vitest";
import { expectWithin, FREE_SPACE, GRAVITY, runFor, stateOf, worldOf } from "../support/measure.ts";
import { boxOfMass, heap, lattice, mixedScene } from "../support/scenes.ts";

const BLOCK_TOP = 0.975;

test.each([
  ["10 g", [boxOfMass(0.01, [1, 0.5], [0, 1.25])], 0.25],
  ["100 kg", [boxOfMass(100, [1, 0.5], [0, 1.25])], 0.25],
  [
    "100 kg on a plank of 400 g",
    [boxOfMass(0.4, [2, 0.1], [0, 1.03]), boxOfMass(100, [1, 0.5], [0, 1.34])],
    0.35,
  ],
  [
    "100 kg on a plank of 10 g",
    [boxOfMass(0.01, [2, 0.1], [0, 1.03]), boxOfMass(100, [1, 0.5], [0.1, 1.34])],
    0.35,
  ],
])("%s rests calmly on a vertex block", async (_, boxes, heightAboveBlock) => {
  const world = await worldOf([lattice(24, 8, [-1.4375, 0.05]), ...boxes]);
  const top = boxes.length + 1;
  runFor(world, 4);
  let fastest = 0;
  runFor(world, 4, () => {
    fastest = Math.max(fastest, Math.hypot(...world.find(top).velocity));
  });
  expect(fastest).toBeLessThan(0.002);
  // The block is soft: 100 kg presses it in by a few centimetres.
  expect(BLOCK_TOP + heightAboveBlock - world.find(top).position[1]).toBeLessThan(0.07);
  expect(Math.abs(world.find(top).angle)).toBeLessThan(0.02);
});

test.each([0.05, 2, 50])(
  "a block that hits a disc of %f kg keeps momentum and gains no energy",
  async (mass) => {
    const disc = { kind: "circle", position: [2, 0.3], radius: 0.5, density: mass / (Math.PI / 4) };
    const world = await worldOf([lattice(10, 10, [0, 0], { velocity: [3, 0] }), disc], FREE_SPACE);
    const before = world.report();
    runFor(world, 1);
    const after = world.report();
    expect(after.entities[1].velocity[0]).toBeGreaterThan(0.05);
    expectWithin(after.momentum[0], before.momentum[0], 0.01);
    expect(after.energy.kinetic).toBeLessThan(before.energy.kinetic);
  },
);

test("vertices weigh on a sprung tray by m·g/k", async () => {
  const spring = (x) => ({ kind: "spring", a: 1, atA: [x, 3], atB: [x, 6], stiffness: 100, damping: 20 });
  const world = await worldOf([
    boxOfMass(1, [3, 0.2], [0, 3], { id: 1 }),
    spring(-1.4),
    spring(1.4),
    lattice(15, 10, [-0.875, 3.16]),
  ]);
  runFor(world, 5);
  expectWithin(3 - world.find(1).position[1], ((1 + 150 * 0.02) * GRAVITY) / 200, 0.01);
});

test("a vertex slows on the ground at μ·g", async () => {
  const world = await worldOf([{ id: 1, kind: "vertexObject", vertices: [[0, 0.05]], velocity: [4, 0] }]);
  runFor(world, 0.5);
  expectWithin(4 - stateOf(world, 1).velocity[0], 0.5 * GRAVITY * 0.5, 0.01);
});

test("a vertex at 200 m/s stays on its side of a thin wall", async () => {
  const world = await worldOf(
    [
      { id: 1, kind: "vertexObject", vertices: [[0, 0]], velocity: [200, 0] },
      { kind: "box", position: [5, 0], size: [0.01, 4], static: true },
    ],
    FREE_SPACE,
  );
  runFor(world, 0.5);
  expect(stateOf(world, 1).position[0]).toBeLessThan(5);
});

test("a concave cup holds a heap", async () => {
  const rings = [
    [
      [-1, 0],
      [1, 0],
      [1, 3],
      [0.9, 3],
      [0.9, 0.3],
      [0, 0.1],
      [-0.9, 0.3],
      [-0.9, 3],
      [-1, 3],
    ],
  ];
  const world = await worldOf([{ kind: "polygon", rings }, heap(12, 15, [-0.7, 1], { id: 5 })]);
  runFor(world, 3);
  for (const [x, y] of stateOf(world, 5).vertices) expect(Math.abs(x) < 0.86 && y > 0.14).toBe(true);
});

test.each([1, 8])("dragging lifts entity %i to the pointer", async (id) => {
  const world = await worldOf([
    { id: 1, kind: "box", position: [-3, 0.5] },
    lattice(10, 10, [3, 0.05], { id: 8 }),
  ]);
  const point = id === 1 ? [-3, 0.5] : [3.5, 0.55];
  expect(world.pick(point)).toBe(id);
  world.grab(id, point);
  world.drag([0, 4]);
  runFor(world, 2);
  const [x, y] = stateOf(world, id).position;
  expect(Math.hypot(x, y - 4)).toBeLessThan(0.2);
});

test("a snapshot taken in mid-impact resumes exactly, step by step", async () => {
  const world = await worldOf(mixedScene().entities);
  while (stateOf(world, 8).velocity[1] <= -GRAVITY * world.time + 0.3) world.step();
  expect(stateOf(world, 8).velocity[1]).toBeLessThan(-1);
  const snapshot = world.snapshot();
  const trail = () =>
    Array.from({ length: 300 }, () => {
      world.step();
      return world.hash();
    });
  const unbroken = trail();
  world.edit({ type: "remove", ids: [1, 9] });
  world.restore(snapshot);
  expect(trail()).toEqual(unbroken);
});
