import { expect, onTestFinished, test } from "vitest";
import { createWorld } from "../../src/world/world.ts";
import { expectWithin, runFor, stateOf } from "../support/measure.ts";
import { exampleScene } from "../support/scripts.ts";
import { CELL, cellsOf, countsOf } from "./support.ts";

async function example(name) {
  const world = await createWorld(exampleScene(name));
  onTestFinished(() => world.dispose());
  return world;
}

test("water turns the wheel, and the gears follow by the ratio of their teeth", async () => {
  const world = await example("water-wheel");
  runFor(world, 6);
  const { angle } = world.find(1);
  expect(angle).toBeLessThan(-1.5);
  expectWithin(world.find(4).angle, (angle * 16) / 12, 0.05);
});

test("the buggy crosses the dune upright, and no sand is lost", async () => {
  const world = await example("dune-buggy");
  const counts = countsOf(world, [...world.entities.values()].at(-1).id);
  runFor(world, 8, () => expect(Math.abs(world.find(1).angle)).toBeLessThan(0.8));
  expect(world.find(1).position[0]).toBeGreaterThan(2.5);
  expect(countsOf(world, [...world.entities.values()].at(-1).id)).toEqual(counts);
});

test("the bridge bears its load until it has burnt through", async () => {
  const world = await example("burning-bridge");
  runFor(world, 1);
  expect(world.find(2).position[1]).toBeCloseTo(2.9, 1);
  while (world.find(2).position[1] > 1 && world.time < 15) world.step();
  expect(world.find(2).position[1]).toBeLessThan(1);
  expect([...world.entities.values()].filter(({ element }) => element === "Wood").length).toBeGreaterThan(1);
});

test("a kilogram of sand levels the balance", async () => {
  const world = await example("sand-balance");
  expectWithin(countsOf(world, 5).Sand * CELL * CELL * 1.8, stateOf(world, 4).mass, 0.005);
  runFor(world, 1);
  expect(world.find(1).angle).toBeGreaterThan(0.2);
  runFor(world, 15);
  expect(Math.abs(world.find(1).angle)).toBeLessThan(0.04);
});

test("the boat paddles along with its cargo dry", async () => {
  const world = await example("paddle-boat");
  runFor(world, 6);
  const [x, y] = world.find(1).position;
  expect(x).toBeGreaterThan(-1);
  expect(y).toBeGreaterThan(0.7);
  for (const id of [3, 4, 5]) expect(Math.abs(world.find(id).position[0] - x)).toBeLessThan(0.6);
  expect(
    cellsOf(world, 9, "Water").filter((cell) => Math.abs(cell[0] - x) < 0.8 && cell[1] > y + 0.08).length,
  ).toBeLessThan(40);
});

test("dynamite breaks the tower and scatters the crates", async () => {
  const world = await example("dynamite");
  const crates = Array.from({ length: 10 }, (_, index) => world.find(10 + index));
  const towers = () => [...world.entities.values()].filter(({ kind }) => kind === "vertexObject").length;
  runFor(world, 0.8);
  expect(towers()).toBe(1);
  runFor(world, 3.2);
  expect(towers()).toBeGreaterThan(4);
  for (const { id, position } of crates)
    expect(position[0] - world.find(id).position[0]).toBeGreaterThan(0.5);
});

test("the dam holds until its foot is blown out, then falls, and the flood sweeps the crates along", async () => {
  const world = await example("dam");
  const named = (wanted) => world.toScene().entities.filter(({ name }) => name === wanted);
  const meanX = (shapes) => shapes.reduce((sum, { position }) => sum + position[0], 0) / shapes.length;
  const beyondDam = () =>
    cellsOf(world, 1, "Water").filter(([x]) => x > -1.9).length / countsOf(world, 1).Water;
  const start = meanX(named("crate"));
  runFor(world, 0.2);
  expect(beyondDam()).toBe(0);
  runFor(world, 3.3);
  expect(beyondDam()).toBeGreaterThan(0.5);
  expect([...world.entities.values()].some(({ element }) => element === "Concrete")).toBe(true);
  expect(meanX(named("crate")) - start).toBeGreaterThan(1.5);
});
