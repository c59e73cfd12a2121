import { describe, expect, test } from "vitest";
import { expectWithin, GRAVITY, runFor, stateOf, worldOf } from "../support/measure.ts";
import { boxOfMass, heap, lattice } from "../support/scenes.ts";
import { CELL, cellsOf, countsOf, cupRings, grid, meanOf, pointsOf, pool, tank } from "./support.ts";

const liquids = {
  "particle water": (depth) => [pool(-2, 0, 2, depth, { id: 90 }), ...tank(2)],
  "sand's Water": (depth) => [grid([["Water", -2, 0, 2, depth]])],
  "sand's Water without flow": (depth) => [grid([["Water", -2, 0, 2, depth]], { flow: false })],
};

function meanOver(world, seconds, signal) {
  const values = [];
  runFor(world, seconds, () => values.push(signal()));
  return values.reduce((sum, value) => sum + value) / values.length;
}

describe.each(Object.keys(liquids))("in %s", (name) => {
  // The level rises by what is displaced, over the tank's 4 m.
  const draughtOf = (underside, displacedArea) => 1 + displacedArea / 4 - underside;

  test("a box of half its density floats half submerged", async () => {
    const world = await worldOf([
      { id: 1, kind: "box", position: [0, 1.4], size: [1.2, 0.6], density: 0.5 },
      ...liquids[name](1),
    ]);
    runFor(world, 6);
    const height = meanOver(world, 2, () => world.find(1).position[1]);
    expect(Math.abs(draughtOf(height - 0.3, 1.2 * 0.3) - 0.3)).toBeLessThan(0.06);
  });

  test("a box of three times its density sinks", async () => {
    const world = await worldOf([
      { id: 1, kind: "box", position: [0, 1.4], size: [0.5, 0.5], density: 3 },
      ...liquids[name](1),
    ]);
    runFor(world, 5);
    expect(world.find(1).position[1]).toBeLessThan(0.4);
  });

  test("a hull of 30 g carries 600 g at the draught that Archimedes gives", async () => {
    const hull = {
      id: 1,
      kind: "polygon",
      position: [0, 1.02],
      rings: cupRings(2, 0.8, 0.06),
      density: 0.03 / 0.2088,
    };
    const world = await worldOf([
      hull,
      boxOfMass(0.6, [0.6, 0.2], [0, 1.18], { id: 2 }),
      ...liquids[name](1),
    ]);
    runFor(world, 7);
    const underside = meanOver(world, 2, () => world.find(1).position[1]);
    expect(Math.abs(draughtOf(underside, 0.63) - 0.63 / 2)).toBeLessThan(0.05);
    expect(world.find(2).position[1] - world.find(1).position[1]).toBeCloseTo(0.16, 1);
  });
});

test("a box on the bottom of a pool comes up, unless water passes through it", async () => {
  const box = (id, x, collideWater) => ({
    id,
    kind: "box",
    position: [x, 0.2],
    size: [0.6, 0.4],
    density: 0.4,
    collideWater,
  });
  const world = await worldOf([box(1, -1, true), box(2, 1, false), grid([["Water", -2, 0, 2, 1]])]);
  runFor(world, 5);
  expect(world.find(1).position[1]).toBeGreaterThan(1);
  expect(world.find(2).position[1]).toBeCloseTo(0.2, 2);
});

function shake(world, vigour) {
  const { time } = world;
  world.drag([
    0.8 * Math.sin(time) + vigour * 0.12 * Math.sin(14 * time),
    0.02 + Math.min(time, 0.8) * (1 + vigour * 0.06 * Math.sin(11 * time)),
  ]);
}

const cupOf = (height) => ({
  id: 1,
  kind: "polygon",
  rings: cupRings(1, height, 0.05),
  density: 20,
  inertiaMultiplier: "inf",
});

test("water that is shaken out of a low cup leaves over the rim", async () => {
  const world = await worldOf([cupOf(1.2), pool(-0.45, 0.05, 0.45, 0.55, { id: 2 })]);
  const exits = new Map();
  world.grab(1, [0, 0.02]);
  runFor(world, 5, () => {
    shake(world, 2);
    const [left, bottom] = world.find(1).position;
    for (const [particle, [x, y]] of pointsOf(world, 2).entries())
      if (!exits.has(particle) && (Math.abs(x - left) > 0.46 || y < bottom + 0.04))
        exits.set(particle, y - bottom);
  });
  expect(exits.size).toBeGreaterThan(10);
  expect(Math.min(...exits.values())).toBeGreaterThan(1.2);
});

test.each([
  ["water", () => pool(-0.45, 0.05, 0.45, 0.55, { id: 2 })],
  ["vertices", () => heap(7, 4, [-0.39, 0.11], { id: 2 })],
  ["Sand", () => grid([["Sand", -0.45, 0.05, 0.45, 0.55]])],
  // With flow it splashes over the rim, so tests/sand/flow-things.test.ts gives it a lid.
  ["Water", () => grid([["Water", -0.45, 0.05, 0.45, 0.55]], { flow: false })],
])("a cup with 5 cm walls, carried and shaken, keeps its %s", async (name, contents) => {
  const world = await worldOf([cupOf(2.1), contents()]);
  const points = () => (world.find(2) ? pointsOf(world, 2) : cellsOf(world, 90, name));
  const count = points().length;
  world.grab(1, [0, 0.02]);
  runFor(world, 5, () => shake(world, 1));
  const [x, y] = world.find(1).position;
  expect(y).toBeGreaterThan(0.7);
  expect(points().filter((point) => Math.abs(point[0] - x) < 0.46 && point[1] > y + 0.04).length).toBe(count);
});

test("a paddle stirs sand for 30 s, and leaves every count unchanged", async () => {
  const world = await worldOf([
    { id: 1, kind: "box", position: [0, 0.8], size: [1.2, 0.1] },
    { kind: "hinge", a: 1, at: [0, 0.8], motor: true, motorSpeed: 3 },
    grid([
      ["Sand", -2, 0, 2, 0.5],
      ["Gravel", -2, 0.5, 2, 0.7],
      ["Oil", -2, 0.7, 2, 1],
    ]),
  ]);
  const counts = countsOf(world);
  runFor(world, 30);
  expectWithin(Math.abs(world.find(1).angle), 90, 0.2);
  expect(countsOf(world)).toEqual(counts);
  expect(cellsOf(world, 90, "Sand").some(([, y]) => y > 0.6)).toBe(true);
});

test("a box that is forced into a full grid loses no cell", async () => {
  const world = await worldOf([
    boxOfMass(50, [0.5, 0.5], [0, 2]),
    grid([["Sand", -2, 0, 2, 3]], { size: [160, 100] }),
  ]);
  const counts = countsOf(world);
  runFor(world, 0.5);
  expect(countsOf(world)).toEqual(counts);
});

test.each([
  ["Sand", 1.8],
  ["Water", 1],
])("%s weighs on a sprung pan by m·g/k, with a box that lies on it", async (element, density) => {
  const spring = (x) => ({ kind: "spring", a: 1, atA: [x, 1.8], atB: [x, 4], stiffness: 40, damping: 4 });
  const pan = { id: 1, kind: "polygon", position: [0, 1], rings: cupRings(1.2, 0.8, 0.05), density: 1 };
  const world = await worldOf([
    pan,
    spring(-0.58),
    spring(0.58),
    boxOfMass(0.06, [0.5, 0.25], [0, 1.6]),
    grid([[element, -0.55, 1.05, 0.55, 1.45]]),
  ]);
  const mass = stateOf(world, 1).mass + 0.06 + countsOf(world)[element] * CELL * CELL * density;
  runFor(world, 5);
  expectWithin(1 - meanOver(world, 1, () => world.find(1).position[1]), (mass * GRAVITY) / 80, 0.05);
});

test("a box slows on solid cells at μ·g", async () => {
  const world = await worldOf([
    { id: 1, kind: "box", position: [-1.5, 0.6], size: [0.6, 0.2], friction: 0.2, velocity: [4, 0] },
    grid([["Wall", -2, 0, 2, 0.5]]),
  ]);
  runFor(world, 0.5);
  expectWithin(4 - world.find(1).velocity[0], Math.sqrt(0.2 * 0.8) * GRAVITY * 0.5, 0.05);
});

test("nothing falls through a wall one cell thick at 30 m/s, unless it is on another layer", async () => {
  const world = await worldOf([
    { id: 1, kind: "circle", position: [-1, 2.5], radius: 0.2, velocity: [0, -30] },
    { id: 2, kind: "vertexObject", vertices: [[0, 2.5]], velocity: [0, -30] },
    { id: 3, kind: "circle", position: [1, 2.5], radius: 0.2, layers: 2 },
    grid([["Wall", -2, 1, 2, 1 + CELL]], { layers: 1 }),
  ]);
  runFor(world, 1.25);
  expect(world.find(1).position[1]).toBeCloseTo(1.225, 2);
  expect(pointsOf(world, 2)[0][1]).toBeCloseTo(1.075, 2);
  expect(world.find(3).position[1]).toBeLessThan(1);
});

test("what rests on cells falls when they are erased", async () => {
  const world = await worldOf([{ id: 1, kind: "box", position: [0, 1.5] }, grid([["Wall", -2, 0.5, 2, 1]])]);
  runFor(world, 3);
  world.edit({ type: "act", id: 90, action: { element: "Empty", flood: [1.5, 0.7] } });
  runFor(world, 2);
  expect(world.find(1).position[1]).toBeLessThan(0.6);
});

test("`substeps` changes the pace of nothing", async () => {
  const outcomes = [];
  for (const substeps of [0, 1, 5]) {
    const world = await worldOf(
      [
        { id: 1, kind: "box", position: [-1, 1.7], size: [0.4, 0.4], density: 2 },
        lattice(3, 3, [0, 1.6], { id: 2, vertexMass: 0.03 }),
        grid([
          ["Water", -2, 0, 2, 1.4],
          ["Sand", 1.5, 2.7, 1.8, 3],
        ]),
      ],
      { substeps },
    );
    runFor(world, 0.4);
    const sand = Math.max(...cellsOf(world, 90, "Sand").map(([, y]) => y));
    runFor(world, 0.4);
    outcomes.push([1.7 - world.find(1).position[1], 1.725 - stateOf(world, 2).position[1], 3 - sand]);
  }
  for (const outcome of outcomes)
    for (const [index, fall] of outcome.entries()) expectWithin(fall, outcomes[1][index], 0.1);
});

test("a heap rides on a sliding tray", async () => {
  const tray = {
    id: 1,
    kind: "box",
    position: [-1, 0.5],
    size: [1.4, 0.1],
    density: 1000,
    usesGravity: false,
    velocity: [1, 0],
  };
  const world = await worldOf([tray, grid([["Sand", -1.2, 0.55, -0.8, 0.8]])]);
  runFor(world, 2);
  expect(meanOf(cellsOf(world, 90, "Sand"))[0]).toBeCloseTo(world.find(1).position[0], 1);
});

test.each([0.55, 2])("a box that is set in stone up to a height of %f m stays there", async (height) => {
  const world = await worldOf([
    { id: 1, kind: "box", position: [0.51, 0.6], size: [0.4, 0.4], angle: 0.1 },
    grid([["Stone", -2, 0, 2, height]]),
  ]);
  runFor(world, 3, () => expect(world.report().energy.kinetic).toBeLessThan(0.3));
  expect(world.find(1).position[0]).toBeCloseTo(0.5, 0);
  expect(world.report().energy.kinetic).toBeLessThan(0.001);
});
