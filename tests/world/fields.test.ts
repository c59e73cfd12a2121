// Air and blasts reach every sort of matter.
import { expect, test } from "vitest";
import { buildWater } from "../../src/scene/vertex-builders.ts";
import { expectWithin, FREE_SPACE, runFor, worldOf } from "../support/measure.ts";
import { MASS, MOVING_SORTS, positionOf, SORTS } from "./sites.ts";

const WINDY = { ...FREE_SPACE, air: true, wind: [10, 0] };
const DISCS = {
  vertex: [SORTS.vertex.entities(1, [0, 5]), MASS],
  mass: [SORTS.mass.entities(1, [0, 5]), MASS],
  "drop of water": [[{ kind: "water", particles: [[0, 5]] }], 0.01],
};

test.each(Object.keys(DISCS))("a lone %s takes on the wind's speed as w·(1 − e^(−k·t))", async (name) => {
  const [entities, mass] = DISCS[name];
  const world = await worldOf(entities, WINDY);
  runFor(world, 2);
  expectWithin(world.totals().momentumX / mass, 10 * (1 - Math.exp(-0.5 * 2)), 0.01);
});

test("wind takes hold of a body of water only at its surface", async () => {
  const speedOfSquare = async (side) => {
    const water = buildWater([
      [
        [0, 0],
        [side, 0],
        [side, side],
        [0, side],
      ],
    ]);
    const world = await worldOf([water], WINDY);
    runFor(world, 0.25);
    return world.totals().momentumX / (side * side);
  };
  const [small, large] = [await speedOfSquare(1), await speedOfSquare(4)];
  expect(small).toBeGreaterThan(0.05);
  expectWithin(small / large, 4, 0.25);
});

test("without air, the wind moves nothing", async () => {
  for (const [entities] of Object.values(DISCS)) {
    const world = await worldOf(entities, { ...WINDY, air: false });
    world.step(10);
    expect(world.totals().momentumX).toBe(0);
  }
});

test.each(MOVING_SORTS)("an exploding stick throws a %s away from itself", async (sort) => {
  const stick = {
    id: 2,
    kind: "vertexObject",
    vertices: [
      [0, 4.9],
      [0, 5.1],
    ],
    sticks: [[0, 1]],
    stickLengths: [0.5],
    strength: 0,
    explosiveness: 10,
  };
  const world = await worldOf([...SORTS[sort].entities(1, [0.3, 5]), stick], FREE_SPACE);
  runFor(world, 0.5);
  const [x, y] = positionOf(world, sort, 1);
  expect(x).toBeGreaterThan(1);
  expect(Math.abs(y - 5)).toBeLessThan(0.2 * x);
});
