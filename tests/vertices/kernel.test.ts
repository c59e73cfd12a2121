import { expect, test } from "vitest";
import { PlainVertices } from "../../bench/plain/vertices.ts";
import { Random } from "../../src/base/random.ts";
import { readScene } from "../../src/scene/scene.ts";
import { expectWithin, FREE_SPACE, GRAVITY, periodOf, runFor, stateOf, worldOf } from "../support/measure.ts";
import { heap, lattice } from "../support/scenes.ts";

const allVertices = (world) => world.report().entities.flatMap(({ vertices }) => vertices ?? []);

test.each([1, 159])("a vertex falls ½·g·t² from 90 m at %i substeps", async (substeps) => {
  const world = await worldOf([{ id: 1, kind: "vertexObject", vertices: [[0, 90]] }], { substeps });
  runFor(world, 1);
  expectWithin(90 - stateOf(world, 1).position[1], GRAVITY / 2, 0.01);
  expectWithin(stateOf(world, 1).velocity[1], -GRAVITY, 0.01);
});

test("a dumbbell turns with the period 2π·r/v", async () => {
  const dumbbell = {
    id: 1,
    kind: "vertexObject",
    vertices: [
      [-1, 0],
      [1, 0],
    ],
    rods: [[0, 1]],
    velocities: [
      [0, -2],
      [0, 2],
    ],
  };
  const world = await worldOf([dumbbell], FREE_SPACE);
  expectWithin(
    periodOf(world, 5, () => world.find(1).vertices[0]),
    Math.PI,
    0.01,
  );
});

test.each([1, 30])("vertices that meet at %i m/s stop dead and keep their momentum", async (speed) => {
  const vertex = (x, velocity, vertexMass) => ({
    kind: "vertexObject",
    vertices: [[x, 0]],
    velocity: [velocity, 0],
    vertexMass,
  });
  const world = await worldOf([vertex(0, speed, 0.02), vertex(0.5, 0, 0.06)], FREE_SPACE);
  runFor(world, 1);
  for (const { velocity } of world.report().entities) expectWithin(velocity[0], speed / 4, 0.01);
});

test.each([
  [
    "rods",
    [lattice(9, 7, [0, 0], { velocity: [1, 0] })].map((block) => ({
      ...block,
      rodLengths: block.rods.map(
        ([a, b]) =>
          1.01 * Math.hypot(...[0, 1].map((axis) => block.vertices[a][axis] - block.vertices[b][axis])),
      ),
    })),
    1e-4,
  ],
  ["a collision", [lattice(6, 6, [0, 0], { velocity: [2, 0] }), lattice(6, 6, [0.9, 0.02])], 2e-3],
])("the kernel follows the plain version through %s", async (_, entities, tolerance) => {
  const world = await worldOf(entities, { groundPlane: false });
  const plain = new PlainVertices(readScene({ entities }).entities);
  for (let step = 0; step < 20; step++) {
    world.step();
    plain.step(1 / 120, [0, -GRAVITY]);
  }
  const errors = allVertices(world)
    .flat()
    .map((value, index) => Math.abs(value - plain.positions[index]));
  expect(Math.max(...errors)).toBeLessThan(tolerance);
});

test("the search misses no contact, wherever the grid wraps and the bands meet", async () => {
  // Six thousand separate pairs on a head-on course: one that is missed flies on.
  const random = new Random(3);
  const [vertices, velocities] = [[], []];
  for (let pair = 0; pair < 6000; pair++) {
    const [x, y] = [
      (pair % 100) * 0.6 - 30 + random.between(0, 0.2),
      Math.floor(pair / 100) * 0.6 - 18 + random.between(0, 0.2),
    ];
    const angle = random.between(0, 2 * Math.PI);
    for (const side of [-1, 1]) {
      vertices.push([x + side * 0.052 * Math.cos(angle), y + side * 0.052 * Math.sin(angle)]);
      velocities.push([-side * Math.cos(angle), -side * Math.sin(angle)]);
    }
  }
  const world = await worldOf([{ kind: "vertexObject", vertices, velocities }], FREE_SPACE);
  world.step();
  expect(world.report().energy.kinetic).toBeLessThan(0.1 * 0.02);
});

test("vertices on different layers pass through each other", async () => {
  const world = await worldOf(
    [lattice(3, 3, [0, 0], { id: 1, velocity: [1, 0], layers: 2 }), lattice(3, 3, [0.5, 0])],
    FREE_SPACE,
  );
  runFor(world, 1);
  expectWithin(stateOf(world, 1).velocity[0], 1, 0.001);
});

test("two thousand vertices on one spot overflow nothing", async () => {
  const world = await worldOf([{ kind: "vertexObject", vertices: Array(2000).fill([0, 1]) }]);
  world.step(20);
  expect(
    allVertices(world)
      .flat()
      .every((value) => Math.abs(value) < 100),
  ).toBe(true);
});

test("a hub with more rods than there are colour bits holds them all", async () => {
  const spokes = Array.from({ length: 80 }, (_, index) => [Math.cos(index), Math.sin(index)]);
  const star = {
    kind: "vertexObject",
    vertices: [[0, 0], ...spokes],
    rods: spokes.map((_, index) => [0, index + 1]),
    velocities: [[0, 0], ...spokes],
  };
  const world = await worldOf([star], FREE_SPACE);
  runFor(world, 0.5);
  const [[x, y], ...tips] = allVertices(world);
  for (const tip of tips) expect(Math.hypot(tip[0] - x, tip[1] - y)).toBeCloseTo(1, 2);
});

test("threads give the same hash", async () => {
  const entities = [lattice(70, 70, [-4, 0.1]), heap(120, 60, [-7, 8.85], { velocity: [0, -2] })];
  const hashes = [];
  for (const threads of [1, 2, 3]) {
    const world = await worldOf(entities, {}, { threads });
    expect(world.threads).toBe(threads);
    world.step(15);
    hashes.push(world.hash());
  }
  expect(new Set(hashes).size).toBe(1);
});
