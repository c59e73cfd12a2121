// With flow, solid cells that lose their support fall.
import { expect, test } from "vitest";
import { CELL, cellsOf, countsOf, grid } from "../coupling/support.ts";
import { expectWithin, runFor, stateOf, worldOf } from "../support/measure.ts";

const shapesIn = (world) => world.toScene().entities.filter(({ kind }) => kind === "polygon");

function paint(world, element, [left, bottom, right, top]) {
  const ring = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  world.edit({ type: "act", id: 90, action: { element, rings: [ring] } });
}

const BEAM = [-0.5, 1, 0.5, 1.2];
const PILLAR = [-0.1, 0, 0.1, 1];

test.each(["Stone", "Wall"])(
  "a beam of Stone falls as a shape when its pillar of %s is erased",
  async (element) => {
    const world = await worldOf([
      grid([
        ["Stone", ...BEAM],
        [element, ...PILLAR],
      ]),
    ]);
    runFor(world, 0.2);
    expect(shapesIn(world)).toEqual([]);
    paint(world, "Empty", PILLAR);
    expect(world.step()).toContainEqual(expect.objectContaining({ type: "spawn" }));
    runFor(world, 3);
    const [shape, ...others] = shapesIn(world);
    expect([shape.element, others, countsOf(world).Stone]).toEqual(["Stone", [], undefined]);
    expectWithin(stateOf(world, shape.id).mass, 2 * 0.2, 0.02);
    expect(shape.position[1]).toBeCloseTo(0.1, 1);
  },
);

test("Wall stays when its pillar is erased, and so does all of a grid without flow", async () => {
  for (const [element, flow] of [
    ["Wall", true],
    ["Stone", false],
  ]) {
    const fills = [
      [element, ...BEAM],
      ["Stone", ...PILLAR],
    ];
    const world = await worldOf([grid(fills, { flow })]);
    runFor(world, 0.1);
    paint(world, "Empty", PILLAR);
    runFor(world, 0.5);
    expect([countsOf(world)[element], shapesIn(world)]).toEqual([320, []]);
  }
});

test("a ledge that is drawn in mid-air stays, even cut and saved, until it has had support and lost it", async () => {
  const drawn = await worldOf([grid([])]);
  paint(drawn, "Stone", BEAM);
  runFor(drawn, 0.2);
  paint(drawn, "Empty", [0.2, 1, 0.25, 1.2]);
  const world = await worldOf(drawn.toScene().entities);
  runFor(world, 0.2);
  expect(shapesIn(world)).toEqual([]);
  paint(world, "Wall", PILLAR);
  world.step();
  paint(world, "Empty", PILLAR);
  world.step();
  expect([shapesIn(world).length, countsOf(world).Stone]).toEqual([1, 80]);
});

test("a slab lies on sand, and on a static shape, until they go", async () => {
  const world = await worldOf([
    { id: 1, kind: "box", position: [1, 0.25], size: [0.5, 0.5], static: true },
    grid([
      ["Stone", 0.7, 0.5, 1.3, 0.6],
      ["Sand", -2, 0, -0.5, 0.3],
    ]),
  ]);
  // Water that freezes was never put there, and so needs its support.
  paint(world, "Water", [-1.7, 0.3, -1.2, 0.4]);
  const { cells } = world.find(90);
  const elements = cells.elements.map((name) => ({ Water: "Ice", Ice: "Water" })[name] ?? name);
  world.edit({ type: "set", ids: [90], values: { cells: { ...cells, elements } } });
  runFor(world, 0.5);
  expect(shapesIn(world)).toEqual([]);
  paint(world, "Empty", [-2, 0, 0, 0.3]);
  world.step();
  expect(shapesIn(world).map(({ element }) => element)).toEqual(["Ice"]);
  world.edit({ type: "remove", ids: [1] });
  world.step();
  expect(shapesIn(world).map(({ element }) => element)).toEqual(["Ice", "Stone"]);
});

test("a patch of two elements falls as two shapes, and a crumb falls as cells", async () => {
  const world = await worldOf([
    grid([
      ["Wall", -1, 1.2, 1, 1.3],
      ["Wood", -0.5, 1, 0, 1.2],
      ["Metal", 0, 1, 0.5, 1.2],
      ["Stone", 0.8, 1.15, 0.85, 1.2],
    ]),
  ]);
  world.step();
  paint(world, "Empty", [-1, 1.2, 1, 1.3]);
  runFor(world, 1);
  expect(shapesIn(world).map(({ element, density }) => [element, density])).toEqual([
    ["Wood", 0.6],
    ["Metal", 6],
  ]);
  expect(cellsOf(world, 90, "Stone").map(([, y]) => y < 2 * CELL)).toEqual([true, true, true, true]);
});
