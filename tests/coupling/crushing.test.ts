// Shapes that are caught between a falling thing and scenery. Most lie in a light stack, on a thin shelf over nothing.
import { expect, test } from "vitest";
import { energyOf, worldOf } from "../support/measure.ts";
import { lattice, SPACING } from "../support/scenes.ts";
import { truss } from "./mixed-scene.ts";
import { diceOf } from "./untidy-scenes.ts";

const SEEDS = Number(process.env.JOSTLE_CRUSHING_SEEDS ?? 8);
const ENERGY_TOLERANCE = 0.02;

/** Each is given its size in vertices, its density and the height of its underside. */
const hammers = {
  jelly: (_dice, columns, rows, density, y) =>
    lattice(columns, rows, [(-(columns - 1) * SPACING) / 2, y + 0.1], {
      vertexMass: density * SPACING * SPACING,
    }),
  grains: (...values) => ({ ...hammers.jelly(...values), rods: [] }),
  masses(dice, columns, _rows, density, y) {
    const springs = { stiffness: dice.scale(100, 1e6), damping: dice.scale(0.1, 100) };
    const width = Math.min(columns, 4);
    return truss(width, 2, [-(width - 1) * 0.06, y + 0.2], { mass: density / 2, ...springs }, 12);
  },
  box: (_dice, columns, rows, density, y) => ({
    kind: "box",
    size: [columns * SPACING, rows * SPACING],
    density,
    position: [0, y + 0.1 + (rows * SPACING) / 2],
  }),
};

/** Later seeds that once found a fault. */
const MENDED = {
  jelly: [
    15, 25, 37, 96, 160, 185, 206, 259, 292, 410, 819, 1725, 1873, 2012, 2108, 2337, 2389, 2691, 2760, 2894,
  ],
  grains: [60, 159, 280, 292, 1873, 2166],
  masses: [26, 190, 303, 587, 599],
  box: [1720, 2194, 2613],
};

function stackOf(dice) {
  const shapes = [];
  let top = 0;
  for (let id = 1, count = dice.count(1, 3); id <= count; id++) {
    const density = dice.scale(0.05, 2);
    const form = dice.count(0, 1)
      ? { kind: "circle", radius: dice.scale(0.02, 0.3) }
      : { kind: "box", size: [dice.scale(0.05, 0.6), dice.scale(0.02, 0.3)] };
    const height = form.size?.[1] ?? 2 * form.radius;
    shapes.push({ id, ...form, density, position: [dice.between(-0.03, 0.03), top + height / 2] });
    top += height;
  }
  return { shapes, top };
}

const cases = Object.keys(hammers).flatMap((name) =>
  [...new Set([...Array(SEEDS).keys(), ...MENDED[name]])].map((seed) => [name, seed]),
);

test.each(cases)("%s %i drives nothing through the shelf, and no energy is gained", async (name, seed) => {
  const dice = diceOf(seed);
  const thickness = dice.scale(0.05, 0.5);
  const { shapes, top } = stackOf(dice);
  const [columns, rows, density] = [dice.count(2, 8), dice.count(2, 5), dice.scale(2, 200)];
  const hammer = hammers[name](dice, columns, rows, density, top + dice.between(0.1, 3));
  const shelf = { kind: "box", static: true, size: [4000, thickness], position: [0, -thickness / 2] };
  const entities = [...shapes, { ...hammer, id: 9 }, { ...shelf, id: 10 }];
  const world = await worldOf(entities, { groundPlane: false });
  const start = energyOf(world);
  while (world.time < 1.66) {
    world.step(2);
    expect(energyOf(world) / start - 1).toBeLessThan(ENERGY_TOLERANCE);
    for (const { id, position } of world.report().entities)
      if (id <= shapes.length) expect(position[1]).toBeGreaterThan(-thickness);
  }
});

/** Seeds that once found a fault. */
const RIDES = [33, 71, 99, 101, 119, 124, 135];

test.each(["circle", "box"].flatMap((kind) => RIDES.map((seed) => [kind, seed])))(
  "a jelly that rides down on a %s gains no energy from the landing, in scene %i",
  async (kind, seed) => {
    const dice = diceOf(seed);
    const [radius, velocity] = [dice.scale(0.1, 0.6), [0, -dice.between(3, 10)]];
    const [y, columns] = [radius + dice.between(0.1, 0.6), dice.count(2, 6)];
    const form = kind === "circle" ? { radius } : { size: [2 * radius, 2 * radius] };
    const shape = { id: 1, kind, ...form, density: dice.scale(0.2, 8), position: [0, y], velocity };
    const rows = dice.count(2, 5);
    const left = dice.between(-0.05, 0.05) - ((columns - 1) * SPACING) / 2;
    const corner = [left, y + radius + dice.between(0.05, 0.15)];
    const jelly = lattice(columns, rows, corner, {
      id: 2,
      vertexMass: dice.pick([0.02, dice.scale(0.02, 0.3)]),
    });
    const world = await worldOf([shape, { ...jelly, velocities: jelly.vertices.map(() => velocity) }]);
    const start = energyOf(world);
    while (world.time < 0.75) {
      world.step();
      expect(energyOf(world) / start - 1).toBeLessThan(ENERGY_TOLERANCE);
    }
  },
);
