// What is set in stone, or squeezed into a case, is not a tangle, and must never be led out through the wall.
import { expect, test } from "vitest";
import { containsPoint } from "../../src/base/polygon.ts";
import { add, distance, rotate, scale, subtract } from "../../src/base/vector.ts";
import { runFor, worldOf } from "../support/measure.ts";
import { boxOfMass, lattice, SPACING } from "../support/scenes.ts";
import { grid, pointsOf } from "./support.ts";
import { diceOf } from "./untidy-scenes.ts";

const stone = (...rects) => grid(rects.map((rect) => ["Stone", ...rect]));

/** Four walls, each as [left, bottom, right, top], around a hollow with a corner at the origin. */
const wallsAround = (width, height, wall) => [
  [-wall, -wall, 0, height + wall],
  [width, -wall, width + wall, height + wall],
  [-wall, -wall, width + wall, 0],
  [-wall, height, width + wall, height + wall],
];

const CORNER = [0, 1.5];
const CELL = 0.025;

const cases = {
  cells: (sizes) =>
    stone(...wallsAround(...sizes).map((rect) => rect.map((value, index) => value + CORNER[index % 2]))),
  planks: (sizes, angle) =>
    wallsAround(...sizes).map(([left, bottom, right, top]) => ({
      kind: "box",
      static: true,
      angle,
      position: add(CORNER, rotate([(left + right) / 2, (bottom + top) / 2], angle)),
      size: [right - left, top - bottom],
    })),
  polygon([width, height, wall], angle) {
    const ring = (by) => [
      [-by, -by],
      [width + by, -by],
      [width + by, height + by],
      [-by, height + by],
    ];
    return { kind: "polygon", static: true, angle, position: CORNER, rings: [ring(wall), ring(0).reverse()] };
  },
};

test.each([
  ["a post that is planted in stone", [0.5, 2.3], [0.1, 1.4], stone([-2, 0, 2, 2])],
  ["a box on the floor, under stone,", [0.5, 0.2], [0.4, 0.4], stone([-2, 0, 2, 2])],
  ["a bridge between stone piers", [0, 1], [2.4, 0.1], stone([-2, 0, -1, 1.2], [1, 0, 2, 1.2])],
  ["a box that just fits a hollow in stone", [0.2, 1.7], [0.4, 0.4], cases.cells([0.4, 0.4, 0.3])],
])("%s stays there", async (_, position, size, cells) => {
  const world = await worldOf([{ id: 1, kind: "box", position, size }, cells]);
  runFor(world, 3);
  expect(distance(world.find(1).position, position)).toBeLessThan(0.01);
});

const SEEDS = Number(process.env.JOSTLE_TANGLE_SEEDS ?? 40);

test.each([...Array(SEEDS).keys()])("plug %i, drawn too large for its case, stays inside", async (seed) => {
  const dice = diceOf(seed);
  const name = dice.pick(Object.keys(cases));
  const angle = name === "cells" ? 0 : dice.pick([0, dice.between(0, 2 * Math.PI)]);
  const counts = [dice.count(2, 9), dice.count(1, 5)];
  // Metres from a wall to the centres of the nearest vertices, whose radius is 0.05.
  const margin = () => dice.pick([dice.between(0.015, 0.05), 0.02, dice.between(0.05, 0.3)]);
  const first = [margin(), margin()];
  const spans = counts.map((count, axis) => first[axis] + (count - 1) * SPACING + margin());
  const sizes = [...spans, dice.scale(0.02, 0.3)].map((size) => CELL * Math.ceil(size / CELL));
  const plug = lattice(...counts, first, { id: 1, vertexMass: dice.scale(0.001, 3) });
  plug.vertices = plug.vertices.map((point) => add(CORNER, rotate(point, angle)));
  // A tangle may push with the weight of all that there is.
  const bystander = boxOfMass(dice.pick([1, 1000]), [1, 1], [9, 0.5]);

  const world = await worldOf([plug, cases[name](sizes, angle), bystander].flat());
  runFor(world, 3);
  const points = pointsOf(world, 1).map((point) => rotate(subtract(point, CORNER), -angle));
  expect(points.filter(([x, y]) => !(x > 0 && x < sizes[0] && y > 0 && y < sizes[1]))).toEqual([]);
});

/** A closed loop of rods around a rectangle that has its lower left corner just above the ground. */
function bag(width, height) {
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  const vertices = corners.flatMap((corner, index) => {
    const side = subtract(corners[(index + 1) % 4], corner);
    const count = Math.round(Math.hypot(...side) / 0.11);
    return Array.from({ length: count }, (_, place) =>
      add(add(corner, [0, 0.06]), scale(side, place / count)),
    );
  });
  const rods = vertices.map((_, index) => [index, (index + 1) % vertices.length]);
  return { id: 2, kind: "vertexObject", vertices, rods };
}

test.each([...Array(SEEDS).keys()])(
  "filling %i, drawn too large for its soft bag, stays inside",
  async (seed) => {
    const dice = diceOf(seed);
    const counts = [dice.count(2, 7), dice.count(1, 5)];
    const margin = dice.between(0.065, 0.1);
    const jelly = lattice(...counts, [margin, margin + 0.06], { id: 1 });
    const filling = dice.pick([jelly, { id: 1, kind: "water", particles: jelly.vertices }]);
    const world = await worldOf([filling, bag(...counts.map((count) => (count - 1) * SPACING + 2 * margin))]);
    runFor(world, 3);
    const skin = pointsOf(world, 2);
    expect(pointsOf(world, 1).filter((point) => !containsPoint([skin], point))).toEqual([]);
  },
);
