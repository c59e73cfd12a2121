// What an atmosphere does to flowing cells.
import { expect, test } from "vitest";
import { CELL, cellsOf, grid, meanOf } from "../coupling/support.ts";
import { expectWithin, GRAVITY, runFor, worldOf } from "../support/measure.ts";

const atmosphere = (fill = []) => ({ id: 91, kind: "atmosphere", origin: [-2, 0], size: [4, 3], fill });

/** Square metres of an element within a rectangle. */
const areaIn = (world, element, [left, bottom, right, top]) =>
  cellsOf(world, 90, element).filter(([x, y]) => x > left && x < right && y > bottom && y < top).length *
  CELL *
  CELL;

test("a primed siphon drains to its inlet under an atmosphere, and breaks without one", async () => {
  const fills = [
    ["Wall", -1.6, 0.9, -0.4, 1.8],
    ["Empty", -1.5, 1, -0.5, 1.8],
    ["Water", -1.5, 1, -0.5, 1.7],
    ["Wall", -0.95, 1.2, -0.65, 2.3],
    ["Wall", -0.95, 2, 0.3, 2.3],
    ["Wall", 0, 0.5, 0.3, 2.3],
    ["Water", -0.875, 1.2, -0.725, 2.225],
    ["Water", -0.875, 2.075, 0.225, 2.225],
    ["Water", 0.075, 0.5, 0.225, 2.225],
  ];
  const levels = [];
  for (const air of [[atmosphere()], []]) {
    const world = await worldOf([...air, grid(fills)]);
    runFor(world, 4);
    levels.push(1 + areaIn(world, "Water", [-1.5, 1, -0.5, 1.8]));
  }
  expect(levels[0]).toBeGreaterThan(1.1);
  expect(levels[0]).toBeLessThan(1.25);
  expect(levels[1]).toBeGreaterThan(1.5);
});

test("a diving bell keeps its air, squeezed as Boyle's law says, and comes to rest", async () => {
  const fills = [
    ["Water", -1, 0, 1, 2],
    ["Wall", -0.6, 0.4, 0.6, 1.3],
    ["Empty", -0.5, 0.4, 0.5, 1.2],
  ];
  const world = await worldOf([atmosphere(), grid(fills, { origin: [-1, 0], size: [80, 100] })]);
  runFor(world, 5);
  const risen = areaIn(world, "Water", [-0.5, 0.4, 0.5, 1.2]);
  const pressure = 100 + GRAVITY * (2 - risen / 2 - 0.4 - risen);
  expectWithin((0.8 - risen) * pressure, 0.8 * 100, 0.04);
  runFor(world, 0.5, () => expectWithin(world.query(91, { at: [0, 1.1] }).pressure, pressure, 0.04));
});

test("a chamber's gas drives lava up a vent, until the lava's weight matches it", async () => {
  const fills = [
    ["Wall", -1.6, 0, 0.3, 1.3],
    ["Wall", -0.1, 0, 0.3, 2.9],
    ["Lava", -1.5, 0.1, 0.2, 0.7],
    ["Empty", -1.5, 0.7, -0.1, 1.2],
    ["Empty", 0, 0.7, 0.2, 2.9],
    ["Wall", -0.1, 0.3, 0, 1],
  ];
  const air = atmosphere([{ around: [-1, 1], pressure: 180 }]);
  const world = await worldOf([air, grid(fills, { reactions: false })]);
  // Lava heats the gas and the walls cool it, and the thick lava takes seconds to catch up.
  runFor(world, 10);
  const rise =
    areaIn(world, "Lava", [0, 0, 0.2, 3]) / 0.2 - areaIn(world, "Lava", [-1.5, 0, -0.1, 1.2]) / 1.4;
  expect(rise).toBeGreaterThan(1);
  expectWithin(world.query(91, { at: [-1, 1.1] }).pressure - 100, 2.2 * GRAVITY * rise, 0.1);
});

test("gas blows a plug of sand out of a tube, unless friction holds it", async () => {
  const fills = [
    ["Wall", -2, 0.5, 0, 1],
    ["Empty", -1.9, 0.6, 0, 0.9],
    ["Sand", -1, 0.6, -0.6, 0.9],
  ];
  const places = [];
  for (const pressure of [200, 102]) {
    const world = await worldOf([atmosphere([{ rect: [-1.9, 0.6, -1, 0.9], pressure }]), grid(fills)]);
    runFor(world, 0.6);
    places.push(meanOf(cellsOf(world, 90, "Sand"))[0]);
  }
  expect(places[0]).toBeGreaterThan(0.3);
  expect(places[1]).toBeCloseTo(-0.8, 1);
});
