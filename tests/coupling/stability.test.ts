import { describe, expect, test } from "vitest";
import { jostleFormat } from "../../src/formats/jostle/index.ts";
import { RpcConnection } from "../../src/runtime/rpc.ts";
import { readScene } from "../../src/scene/scene.ts";
import { expectWithin, FREE_SPACE, runFor, stateOf, worldOf } from "../support/measure.ts";
import { boxOfMass, lattice } from "../support/scenes.ts";
import { meanOf, pointsOf, pool, truss } from "./support.ts";

const energyOf = (world) => world.report().energy.total;

function expectNoGain(world, seconds) {
  const start = energyOf(world);
  runFor(world, seconds, () => expect(energyOf(world)).toBeLessThan(start + 0.02 * Math.abs(start)));
  expect(world.warnings).toEqual([]);
}

describe("a shape that is pinned to a jelly lands without gaining energy", () => {
  const sizes = [0.02, 0.1, 1];
  test.each(sizes.flatMap((size) => [0.05, 2, 200].map((density) => [size, density])))(
    "%d m across, of density %d",
    async (size, density) => {
      const world = await worldOf([
        { id: 1, kind: "box", size: [size, size], position: [0.45 * size, 3 - 0.45 * size], density },
        lattice(3, 3, [-0.25, 3], { id: 2 }),
        { kind: "pin", a: 2, vertexA: 2, b: 1 },
      ]);
      expectNoGain(world, 2);
    },
  );
});

describe("things that are drawn over each other part at under 2 m/s", () => {
  const things = {
    shape: ([x, y]) => ({ kind: "circle", radius: 0.6, position: [x + 0.1, y + 0.1] }),
    jelly: (origin) => lattice(3, 3, origin),
    water: ([x, y]) => pool(x - 0.1, y - 0.1, x + 0.3, y + 0.3),
    masses: (origin) => truss(3, 3, origin),
  };
  const pairs = [
    ["jelly", "shape"],
    ["water", "shape"],
    ["masses", "shape"],
    ["jelly", "jelly"],
    ["jelly", "water"],
    ["jelly", "masses"],
    ["masses", "water"],
  ];
  test.each(pairs)("%s and %s", async (first, second) => {
    const entities = [
      { ...things[first]([0, 0]), id: 1 },
      { ...things[second]([0.04, 0.03]), id: 2 },
    ];
    const world = await worldOf(entities, FREE_SPACE);
    const places = () => [1, 2].flatMap((id) => pointsOf(world, id));
    let before = places();
    runFor(world, 4, () => {
      const now = places();
      const strides = now.map(([x, y], index) => Math.hypot(x - before[index][0], y - before[index][1]));
      expect(120 * Math.max(...strides)).toBeLessThan(2);
      before = now;
    });
    if (second !== "shape") return;
    const [centerX, centerY] = world.find(2).position;
    for (const [x, y] of pointsOf(world, 1))
      expect(Math.hypot(x - centerX, y - centerY)).toBeGreaterThan(0.6);
  });
});

test.each([
  [2e4, 1],
  [2e4, 0],
  [1e12, 1e12],
  [1, 1e6],
])("a spring model of stiffness %d and damping %d lands, and throws nothing", async (stiffness, damping) => {
  const world = await worldOf([
    truss(2, 2, [0, 2], { id: 1, stiffness, damping }, 40),
    { id: 2, kind: "box", position: [1.5, 0.5] },
  ]);
  expectNoGain(world, 3);
  expect(meanOf(pointsOf(world, 1))[1]).toBeLessThan(2);
  expect(world.find(2).position[0]).toBeCloseTo(1.5, 2);
});

test("a stiff spring model bounces in its own box without gaining energy", async () => {
  const walls = { wallLeft: true, wallRight: true, wallBottom: true, wallTop: true };
  const model = truss(2, 2, [0, 0], { ...walls, stiffness: 1e6, damping: 0 }, 40);
  const positions = model.positions.map(([x, y]) => [100 + 0.8 * x - 0.6 * y, 300 + 0.6 * x + 0.8 * y]);
  expectNoGain(await worldOf([{ ...model, positions }]), 10);
});

describe("what runs away is removed with a warning, and harms nothing else", () => {
  const bystanders = [
    { id: 2, kind: "box", position: [3, 0.5] },
    lattice(3, 3, [5, 0.05], { id: 3 }),
    pool(8, 0, 8.3, 0.1, { id: 4 }),
  ];
  test.each([
    ["vertexObject 1", [lattice(2, 2, [0, 3], { id: 1 }), { kind: "rocket", a: 1, angle: 1.5, force: 1e9 }]],
    ["springModel 1", [truss(2, 1, [0, 30], { id: 1, damping: -50, restLengths: [6] })]],
    [
      "springModel 1",
      [
        truss(2, 2, [2.4, 0.2], {
          id: 1,
          stiffness: 1e5,
          coefficients: "xspringies",
          restLengths: [6, 6, 6, 6, 6, 6],
        }),
      ],
    ],
  ])("%s", async (name, entities) => {
    const world = await worldOf([...entities, ...bystanders]);
    runFor(world, 2);
    expect(world.warnings[0]).toContain(name);
    expect(world.find(2).position[0]).toBeCloseTo(3, 2);
    expect(stateOf(world, 3).position[1]).toBeCloseTo(0.175, 2);
    expect(pointsOf(world, 4)).toHaveLength(3);
  });
});

test("a save that has to replace a number says so", () => {
  const scene = readScene({ entities: [lattice(2, 2, [0, 0], { id: 7 })] });
  const warnings = [];
  const save = () => jostleFormat.writers[".jostle"](scene, (message) => warnings.push(message));
  save();
  expect(warnings).toEqual([]);
  scene.entities[0].vertices[0] = Number.NaN;
  save();
  expect(warnings).toEqual([expect.stringContaining("vertexObject 7: vertices")]);
});

test("so does the remote method `scene`", async () => {
  const scene = readScene({ entities: [lattice(2, 2, [0, 0], { id: 7 })] });
  const results = [];
  const connection = new RpcConnection(
    async () => scene,
    (text) => results.push(JSON.parse(text).result),
  );
  const ask = () => connection.receive(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "scene" }));
  await ask();
  scene.entities[0].vertices[0] = Number.NaN;
  await ask();
  expect(results.map(({ warnings }) => warnings)).toEqual([
    undefined,
    [expect.stringContaining("vertexObject 7: vertices")],
  ]);
});

test("a jelly that falls for ever asks for no more passes than a still one", async () => {
  const faller = lattice(3, 3, [20, -2000], { id: 2, velocity: [0, -200] });
  const shelf = { kind: "box", position: [0, -0.5], size: [4, 1], static: true };
  const world = await worldOf([lattice(3, 3, [0, 0.05], { id: 1 }), faller, shelf], { groundPlane: false });
  runFor(world, 0.5);
  expect(world.subsystems.vertices.solver.passes).toBe(1);
  expectWithin(stateOf(world, 2).velocity[1], -204.9, 0.01);
});

test("a load of five tonnes presses neither vertices nor masses into the ground", async () => {
  const world = await worldOf([
    lattice(4, 3, [-1, 0.05], { id: 1 }),
    truss(4, 2, [0.5, 0.03], { id: 2 }),
    boxOfMass(5000, [5, 2], [0, 1.5]),
  ]);
  runFor(world, 2, () => {
    for (const [, y] of [...pointsOf(world, 1), ...pointsOf(world, 2)]) expect(y).toBeGreaterThan(0);
  });
});
