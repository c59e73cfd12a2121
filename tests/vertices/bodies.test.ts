import { expect, test } from "vitest";
import { spans } from "../../src/scene/kinds/vertex-object.ts";
import {
  buildVertexEllipse,
  buildVertexLine,
  buildVertexObject,
  buildVertexRectangle,
  buildWater,
} from "../../src/scene/vertex-builders.ts";
import { expectWithin, runFor, worldOf } from "../support/measure.ts";
import { lattice } from "../support/scenes.ts";
import { gap, MASS, pointsIn, pointsOf, stir } from "./support.ts";

const square = (half) => [
  [-half, -half],
  [half, -half],
  [half, half],
  [-half, half],
];

test("a 30 × 30 block dropped 5 m keeps every rod within 2% once at rest", async () => {
  const world = await worldOf([lattice(30, 30, [0, 5], { id: 1 })]);
  runFor(world, 8);
  const { vertices, rods, rodLengths } = world.find(1);
  expect(stir(world, 900 * MASS)).toBeLessThan(0.02);
  expect(
    Math.max(...spans(vertices, rods).map((span, rod) => Math.abs(span / rodLengths[rod] - 1))),
  ).toBeLessThan(0.02);
});

test("a 100 × 10 beam on two supports visibly bends", async () => {
  const supports = [
    { kind: "anchor", a: 1 },
    { kind: "slot", a: 1, vertexA: 99 },
  ];
  const world = await worldOf([lattice(100, 10, [0, 15], { id: 1 }), ...supports], {
    air: true,
    vertexDrag: 3,
  });
  runFor(world, 5);
  const sag = 15 - pointsOf(world, 1)[50][1];
  expect(sag).toBeGreaterThan(0.3);
  expect(sag).toBeLessThan(6);
});

test.each([
  [0, 0],
  [1, 4],
  [2, 2],
])("auto-connect %i gives about %i rods a vertex", (autoConnect, rodsEach) => {
  const { vertices, rods } = buildVertexRectangle([0, 0], [10, 10], { autoConnect });
  expect(vertices).toHaveLength(2 * 80 * 80);
  expect(Math.abs(rods.length / vertices.length - rodsEach)).toBeLessThan(0.25);
});

test("a sparsely connected disc is still rigid", async () => {
  const world = await worldOf([{ id: 1, ...buildVertexEllipse([0, 2], [2, 2], { autoConnect: 2 }) }]);
  const before = pointsOf(world, 1);
  runFor(world, 4);
  const after = pointsOf(world, 1);
  for (const [index, point] of after.entries())
    expect(
      Math.abs(gap(point, after.at(-1 - index)) - gap(before[index], before.at(-1 - index))),
    ).toBeLessThan(0.05);
});

test("outlines are filled at the spacing, and holes are left", () => {
  expectWithin(
    buildVertexEllipse([3, 1], [8, 4], { spacing: 0.1 }).vertices.length / 2,
    (Math.PI * 4 * 2) / 0.01,
    0.01,
  );
  expect(buildVertexObject([square(2), square(1)], { spacing: 0.25 }).vertices).toHaveLength(2 * (256 - 64));
  expect(buildWater([square(1)]).particles).toHaveLength(2 * 400);
});

test("a line is a chain, a strip when wide, and a loop when closed", () => {
  const counts = ({ vertices, rods }) => [vertices.length / 2, rods.length / 2];
  expect(
    counts(
      buildVertexLine([
        [0, 0],
        [1, 0],
      ]),
    ),
  ).toEqual([9, 8]);
  expect(counts(buildVertexLine([...square(0.5), [-0.5, -0.5]]))).toEqual([32, 32]);
  const strip = buildVertexLine(
    [
      [0, 0],
      [1, 0],
    ],
    { lineWidth: 3 },
  );
  expect(counts(strip)).toEqual([27, 24 + 18 + 32]);
  expect(
    pointsIn(strip.vertices)
      .slice(0, 3)
      .map(([, y]) => y),
  ).toEqual([-0.125, 0, 0.125]);
});

test("builders refuse what is empty, huge or senseless", () => {
  expect(() => buildVertexObject([])).toThrow("too small");
  expect(() => buildVertexObject([square(1e6)])).toThrow("too many");
  expect(() =>
    buildVertexLine([
      [0, 0],
      [1e7, 0],
    ]),
  ).toThrow("too many");
  expect(() => buildVertexObject([square(1)], { spacing: 0 })).toThrow("spacing");
});
