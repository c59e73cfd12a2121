import { expect, test } from "vitest";
import { countEntities } from "../../src/scene/entities.ts";
import { buildVertexLine } from "../../src/scene/vertex-builders.ts";
import { BLAST_DURATION, BLAST_FORCE, BLAST_RADIUS } from "../../src/solvers/vertices/blasts.ts";
import { expectWithin, FREE_SPACE, GRAVITY, runFor, stateOf, worldOf } from "../support/measure.ts";
import { lattice } from "../support/scenes.ts";
import { bomb, gap, MASS, objectsOf, pointsOf, pool, vertex } from "./support.ts";
import { warScene } from "./war-scene.ts";

const ENDS = [
  [0, 0],
  [0.2, 0],
];
/** Pulls a pair of vertices apart. */
const tension = (force) =>
  [Math.PI, 0].map((angle, vertexA) => ({ kind: "rocket", a: 1, vertexA, angle, force }));

test.each([
  ["a stick", { sticks: [[0, 1]], strength: 0.3 }, false, 30],
  ["a stick of its own strength", { sticks: [[0, 1]], stickStrengths: [0.1] }, false, 10],
  ["a breakable rod", { rods: [[0, 1]] }, true, 100],
])("%s breaks at its limit", async (_, link, breakable, limit) => {
  for (const share of [0.95, 1.05]) {
    const pair = { id: 1, kind: "vertexObject", vertices: ENDS, ...link };
    const world = await worldOf([pair, ...tension(share * limit)], {
      ...FREE_SPACE,
      breakable,
      universeSize: "inf",
    });
    const types = world.step(90).map(({ type }) => type);
    expect(types).toEqual(share < 1 ? [] : ["break", "spawn"]);
  }
});

test("rods and anchors hold anything until constraints are breakable", async () => {
  const pair = {
    id: 1,
    kind: "vertexObject",
    vertices: [
      [0, 9],
      [0, 8],
    ],
    rods: [[0, 1]],
    vertexMass: 7,
  };
  const world = await worldOf([pair, { id: 2, kind: "anchor", a: 1 }]);
  expect(world.step(60)).toEqual([]);
  world.edit({ type: "settings", values: { breakable: true } });
  expect(world.step(60).map(({ type, id }) => [type, id])).toEqual([
    ["break", 2],
    ["death", 2],
  ]);
  expect(world.find(1).rods).toHaveLength(2);
});

test("a split keeps the id on the larger piece, every part's id, and each constraint on its vertex", async () => {
  const { vertices } = buildVertexLine([
    [0, 9],
    [0, 8.5],
  ]);
  const chain = {
    id: 1,
    kind: "vertexObject",
    vertices,
    rods: [
      [0, 1],
      [2, 3],
      [3, 4],
    ],
    sticks: [[1, 2]],
    strength: 0.001,
  };
  const world = await worldOf([
    chain,
    { id: 2, kind: "anchor", a: 1 },
    { id: 3, kind: "vertexText", a: 1, vertexA: 4 },
  ]);
  const before = world.find(1);
  runFor(world, 0.5);
  const [fallen, hanging] = objectsOf(world);
  expect(fallen.id).toBe(1);
  expect([...hanging.vertexIds, ...fallen.vertexIds]).toEqual([...before.vertexIds]);
  expect([...hanging.rodIds, ...fallen.rodIds]).toEqual([...before.rodIds]);
  expect([world.find(2), world.find(3)]).toMatchObject([
    { a: hanging.id, vertexA: 0 },
    { a: 1, vertexA: 2 },
  ]);
  expect(hanging.vertices[1]).toBeCloseTo(9, 3);
  expect(stateOf(world, 1).velocity[1]).toBeLessThan(-0.4 * GRAVITY);
});

test.each([0.2, 0.4])(
  "a stick of %d m pushes a neighbour for a time in proportion to its length",
  async (length) => {
    const stick = {
      id: 1,
      kind: "vertexObject",
      vertices: [
        [-length / 2, 0],
        [length / 2, 0],
      ],
      sticks: [[0, 1]],
      strength: 0,
      explosiveness: 10,
    };
    const world = await worldOf(
      [stick, ...tension(0.01), vertex(2, [0, 0.25], { vertexMass: 10 })],
      FREE_SPACE,
    );
    runFor(world, 0.5);
    const impulse = 10 * BLAST_FORCE * (1 - 0.25 / BLAST_RADIUS) * BLAST_DURATION * length;
    expectWithin(10 * stateOf(world, 2).velocity[1], impulse, 0.02);
  },
);

test("a ring of explosive sticks goes off when one breaks, and throws its neighbours", async () => {
  const stickStrengths = Array.from({ length: 24 }, (_, stick) => (stick === 0 ? 0.001 : 1));
  const world = await worldOf(
    [bomb([0, 0], 24, 0.125, { id: 1, stickStrengths }), lattice(3, 3, [-1, -0.125], { id: 2 })],
    FREE_SPACE,
  );
  expect(world.step(30)).toEqual([]);
  world.edit({ type: "add", entities: [{ kind: "rocket", a: 1, angle: -Math.PI / 2, force: 2 }] });
  expect(world.step(60).map(({ type }) => type)).toContain("explosion");
  expect(countEntities(world.toScene().entities).stick).toBeUndefined();
  expect(stateOf(world, 2).velocity[0]).toBeLessThan(-3);
});

test("ten overlapped bombs on one spot go off by themselves, and leave every value finite", async () => {
  const bombs = Array.from({ length: 10 }, (_, index) =>
    bomb([0, 2], 30 + index, 0.05, { explosiveness: 50 }),
  );
  const world = await worldOf([...bombs, lattice(8, 8, [1, 0.05])]);
  runFor(world, 3);
  expect(countEntities(world.toScene().entities).stick).toBeUndefined();
  for (const { vertices, velocities } of objectsOf(world))
    expect([...vertices, ...velocities].every(Number.isFinite)).toBe(true);
});

test("overlapping vertices burst apart evenly, unless rods join them", async () => {
  const pair = (properties) => ({
    id: 1,
    kind: "vertexObject",
    vertices: [
      [0, 0],
      [0.03, 0],
    ],
    ...properties,
  });
  const [loose, joined] = await Promise.all(
    [{}, { rods: [[0, 1]] }].map((each) => worldOf([pair(each)], FREE_SPACE)),
  );
  for (const world of [loose, joined]) runFor(world, 0.5);
  expect(gap(...pointsOf(loose, 1))).toBeGreaterThan(1);
  expect(loose.report().momentum[0]).toBeCloseTo(0, 6);
  expect(gap(...pointsOf(joined, 1))).toBeCloseTo(0.03, 5);
});

test("the universe's edge bounces a vertex, or removes its object and single particles", async () => {
  const entities = [
    pool(1, 1, [98, 0], {
      particles: [
        [98, 0],
        [0, 0],
      ],
      velocities: [
        [10, 0],
        [0, 0],
      ],
    }),
    vertex(2, [0, 99], { velocity: [0, 10] }),
    { id: 3, kind: "vertexText", a: 2 },
  ];
  const open = await worldOf(entities, FREE_SPACE);
  runFor(open, 1);
  expectWithin(stateOf(open, 2).position[1], 109, 0.001);
  const bouncing = await worldOf(entities, { ...FREE_SPACE, universeSize: 200 });
  runFor(bouncing, 1);
  expectWithin(stateOf(bouncing, 2).velocity[1], -5, 0.001);
  const removing = await worldOf(entities, { ...FREE_SPACE, universeEdge: "remove" });
  runFor(removing, 1);
  expect(countEntities(removing.toScene().entities)).toEqual({ water: 1, particle: 1 });
});

test("freeze, relax, connect and replace do what they say", async () => {
  const world = await worldOf(
    [
      lattice(2, 2, [0, 0], { id: 1, velocity: [1, 0] }),
      vertex(2, [1, 0]),
      { id: 3, kind: "spring", a: 2, atB: [3, 0], length: 1 },
    ],
    FREE_SPACE,
  );
  const act = (id, action) => world.edit({ type: "act", id, action });
  act(1, { type: "freeze" });
  act(2, { type: "relax" });
  expect(world.find(3).length).toBe(2);
  act(1, { type: "connect", vertex: 1, other: 2, with: "stick" });
  expect(world.find(3)).toMatchObject({ a: 1, vertexA: 4 });
  expect(stateOf(world, 1).mass).toBeCloseTo(5 * MASS);
  act(1, { type: "replaceRods", with: "springs" });
  expect(countEntities(world.toScene().entities)).toEqual({
    vertexObject: 1,
    vertex: 5,
    stick: 1,
    spring: 7,
  });
  runFor(world, 0.5);
  expect(world.report().energy.kinetic).toBeLessThan(1e-9);
  expect(() => act(1, { type: "connect", vertex: 9 })).toThrow("no such vertex");
  expect(() => act(3, { type: "freeze" })).toThrow("has no action");
});

test("a snapshot in the midst of explosions resumes exactly, and a saved scene keeps every vertex", async () => {
  const world = await worldOf(warScene().entities, warScene().world);
  const { vertex: count, rod } = countEntities(world.toScene().entities);
  world.step(7);
  const snapshot = world.snapshot();
  const saved = await worldOf(world.toScene().entities);
  expect(countEntities(saved.toScene().entities).vertex).toBe(count);
  const events = world.step(25);
  const hash = world.hash();
  expect(countEntities(world.toScene().entities).rod).toBeLessThan(rod);
  world.restore(snapshot);
  expect(world.step(25)).toEqual(events);
  expect(world.hash()).toBe(hash);
});

test("1, 2 and 4 threads agree through breakage and explosions, as does the switch", async () => {
  const hashes = [];
  for (const [threads, multithreading] of [
    [1, true],
    [2, true],
    [4, true],
    [2, false],
  ]) {
    const world = await worldOf(warScene().entities, { ...warScene().world, multithreading }, { threads });
    expect(world.step(32).map(({ type }) => type)).toEqual(
      expect.arrayContaining(["break", "explosion", "spawn"]),
    );
    hashes.push(world.hash());
    world.dispose();
  }
  expect(new Set(hashes).size).toBe(1);
}, 60_000);
