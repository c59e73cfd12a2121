import { expect, test } from "vitest";
import { massOf } from "../../src/scene/shape-geometry.ts";
import { expectWithin, runFor, stateOf, worldOf } from "../support/measure.ts";
import { lattice } from "../support/scenes.ts";
import { CELL, cellsOf, countsOf, grid, meanOf, pointsOf, pool, tank, truss } from "./support.ts";

const ofKind = (world, ...kinds) => world.toScene().entities.filter(({ kind }) => kinds.includes(kind));
const massOfShapes = (world) =>
  ofKind(world, "box", "polygon").reduce((sum, shape) => sum + massOf(shape), 0);

test.each([
  ["Wood", true],
  ["Glass", false],
  ["", false],
])("acid eats a beam of '%s': %s", async (element, isEaten) => {
  const beam = { id: 1, kind: "box", position: [0, 0.4], size: [1, 0.2], element };
  const world = await worldOf([beam, grid([["Acid", -1, 0, 1, 0.5]], { origin: [-1, 0], size: [80, 60] })]);
  runFor(world, 3);
  expect(massOfShapes(world) < 0.2).toBe(isEaten);
  expect(countsOf(world).Acid < 1600).toBe(isEaten);
});

test.each([
  [22, false],
  [40, true],
])("in air at heat %i, ice melts into as much water: %s", async (ambientHeat, melts) => {
  const world = await worldOf([
    { id: 1, kind: "box", position: [0, 0.2], size: [0.4, 0.4], element: "Ice" },
    grid([], { ambientHeat }),
  ]);
  runFor(world, 6);
  expect(world.find(1) === undefined).toBe(melts);
  if (melts) expectWithin(countsOf(world).Water * CELL * CELL, 0.16, 0.3);
});

test("a wooden vertex object burns through, and the part that is not held falls", async () => {
  const world = await worldOf([
    lattice(2, 14, [0, 1], { id: 1, element: "Wood" }),
    { kind: "anchor", a: 1, vertexA: 26 },
    { kind: "anchor", a: 1, vertexA: 27 },
    grid([
      ["Torch", -0.2, 1.6, -0.1, 1.7],
      ["Torch", 0.225, 1.6, 0.325, 1.7],
    ]),
  ]);
  const lowest = () =>
    Math.min(...ofKind(world, "vertexObject").flatMap(({ id }) => pointsOf(world, id).map(([, y]) => y)));
  while (lowest() > 0.5 && world.time < 20) world.step(10);
  expect(lowest()).toBeLessThan(0.5);
});

test("water particles turn lava to stone, and boil away", async () => {
  const world = await worldOf([
    pool(-0.5, 0.5, 0.5, 0.8, { id: 1 }),
    grid([["Lava", -0.5, 0, 0.5, 0.3]]),
    ...tank(0.5),
  ]);
  runFor(world, 2);
  expect(countsOf(world).Stone).toBeGreaterThan(30);
  expect(countsOf(world).Steam).toBeGreaterThan(10);
  expect(stateOf(world, 1)?.particles.length ?? 0).toBeLessThan(30);
});

test("an element that the grid does not have gives a warning", async () => {
  const world = await worldOf([{ id: 1, kind: "box", position: [0, 0.5], element: "Cheese" }, grid([])]);
  world.step();
  expect(world.warnings).toEqual(['entity 1 is made of "Cheese", which sand 90 does not have']);
});

test.each([
  ["a shape", { kind: "box", position: [0.7, 0.2], size: [0.4, 0.4] }],
  ["vertices", lattice(3, 3, [0.6, 0.05])],
  ["water", pool(0.6, 0, 0.8, 0.1)],
  ["masses", truss(3, 3, [0.6, 0.03])],
])("dynamite throws %s", async (_, thing) => {
  const world = await worldOf([
    { ...thing, id: 1 },
    grid([
      ["Dynamite", -0.1, 0, 0.1, 0.2],
      ["Torch", -0.15, 0, -0.1, 0.05],
    ]),
  ]);
  const [start] = meanOf(pointsOf(world, 1));
  runFor(world, 1);
  expect(meanOf(pointsOf(world, 1))[0] - start).toBeGreaterThan(0.8);
});

test("an exploding stick throws shapes and sand", async () => {
  const bomb = {
    kind: "vertexObject",
    vertices: [
      [0, 0.3],
      [0.125, 0.3],
    ],
    sticks: [[0, 1]],
    velocities: [
      [-20, 0],
      [20, 0],
    ],
    explosiveness: 40,
    strength: 0.01,
  };
  const world = await worldOf([
    bomb,
    { id: 5, kind: "box", position: [0.15, 0.55], size: [0.3, 0.2] },
    grid([["Sand", -2, 0, 2, 0.2]]),
  ]);
  runFor(world, 0.2);
  expect(world.find(5).position[1]).toBeGreaterThan(0.6);
  expect(Math.max(...cellsOf(world, 90, "Sand").map(([, y]) => y))).toBeGreaterThan(0.3);
});
