import { describe, expect, test } from "vitest";
import { FREE_SPACE, runFor, worldOf } from "../support/measure.ts";
import { lattice } from "../support/scenes.ts";
import { cellsOf, countsOf, grid, meanOf, pointsOf, pool, tank, truss } from "./support.ts";

// Each bed fills a tank 1.2 m wide to a height of about 0.4 m. Each load starts just above that.
const TOP = 0.4;
const inTank = (element) => [element, -0.6, 0, 0.6, TOP];
const beds = {
  shape: { entity: { kind: "box", position: [0, TOP / 2], size: [1.19, TOP] } },
  vertices: { entity: lattice(10, 4, [-0.55, 0.05], {}), top: 0.475 },
  masses: { entity: truss(17, 6, [-0.56, 0.03]), top: 0.41 },
  "solid cells": { cells: inTank("Wall") },
  "powder cells": { cells: inTank("Sand") },
  water: { entity: pool(-0.6, 0, 0.6, TOP), isLiquid: true },
  "liquid cells": { cells: inTank("Water"), isLiquid: true },
};

/** `depth` is from its lowest point to its underside. All are lighter than water. */
const loads = {
  shape: {
    entity: (y) => ({ kind: "box", position: [0, y + 0.15], size: [0.7, 0.3], density: 0.5 }),
    depth: 0.15,
  },
  vertices: { entity: (y) => lattice(6, 3, [-0.31, y + 0.05], { vertexMass: 0.006 }), depth: 0.05 },
  masses: { entity: (y) => truss(8, 2, [-0.25, y + 0.03], { kilogramsPerUnit: 0.001 }), depth: 0.03 },
  water: { entity: (y) => pool(-0.6, y, 0.6, y + 0.2), depth: 0.05, flows: true },
  "powder cells": { element: "Sawdust", flows: true },
  "liquid cells": { element: "Oil", flows: true },
};

const pairs = Object.keys(loads).flatMap((load) =>
  Object.keys(beds).flatMap((bed) => {
    const isOneSolver = (loads[load].element && beds[bed].cells) || (load === "water" && bed === "water");
    // Masses are points with gaps between them, through which grains rightly run.
    return isOneSolver || (loads[load].element && bed === "masses") ? [] : [[load, bed]];
  }),
);

test.each(pairs)("%s on %s: at rest for 10 s", async (loadName, bedName) => {
  const [load, bed] = [loads[loadName], beds[bedName]];
  const top = bed.top ?? TOP;
  // Water floats only on what is denser.
  const bedCells = loadName === "water" && bed.isLiquid ? inTank("Mercury") : bed.cells;
  const fills = [bedCells, load.element && [load.element, -0.6, top + 0.03, 0.6, top + 0.18]].filter(Boolean);
  const world = await worldOf([
    ...(bed.entity ? [{ ...bed.entity, id: 1 }] : []),
    ...(load.entity ? [{ ...load.entity(top + 0.02), id: 2 }] : []),
    ...(fills.length > 0 ? [grid(fills, { origin: [-0.8, 0], size: [64, 64] })] : []),
    ...tank(0.6),
  ]);
  const counts = fills.length > 0 && countsOf(world);
  const points = () => (load.element ? cellsOf(world, 90, load.element) : pointsOf(world, 2));
  runFor(world, 4);
  const heights = [];
  for (let sample = 0; sample < 40; sample++) {
    runFor(world, 0.25);
    heights.push(meanOf(points())[1]);
  }
  const underside = Math.min(...points().map(([, y]) => y)) - (load.depth ?? 0);
  const wobble = Math.max(...heights) - Math.min(...heights);
  if (bed.isLiquid) {
    expect(underside).toBeGreaterThan(0.1);
    expect(Math.max(...points().map(([, y]) => y))).toBeGreaterThan(top - 0.03);
    expect(wobble).toBeLessThan(0.04);
  } else {
    // What flows settles into the dips between the top row's discs.
    expect(top - underside).toBeLessThan(load.flows || bedName === "vertices" ? 0.08 : 0.03);
    expect(top - underside).toBeGreaterThan(-0.015);
    expect(wobble).toBeLessThan(load.flows ? 0.01 : 0.002);
  }
  if (counts) expect(countsOf(world)).toEqual(counts);
});

describe("without gravity, a collision keeps momentum and gains no energy", () => {
  const things = {
    shape: (x, speed) => ({
      kind: "box",
      position: [x + 0.25, 0.27],
      size: [0.5, 0.5],
      density: 1,
      velocity: [speed, 0],
    }),
    vertices: (x, speed) => lattice(4, 4, [x, 0.06], { velocity: [speed, 0] }),
    water(x, speed) {
      const water = pool(x, 0, x + 0.5, 0.5);
      return { ...water, velocities: water.particles.map(() => [speed, 0]) };
    },
    masses: (x, speed) => truss(3, 6, [x, 0.07 + x / 100], { velocities: Array(18).fill([10 * speed, 0]) }),
  };
  const names = Object.keys(things);
  test.each(names.flatMap((a) => names.map((b) => [a, b])))("%s into %s", async (a, b) => {
    const world = await worldOf(
      [
        { ...things[a](0, 2), id: 1 },
        { ...things[b](1, 0), id: 2 },
      ],
      FREE_SPACE,
    );
    const [before, start] = [world.report(), meanOf(pointsOf(world, 2))];
    runFor(world, 1.5);
    const after = world.report();
    expect(meanOf(pointsOf(world, 2))[0] - start[0]).toBeGreaterThan(0.2);
    const error = Math.hypot(after.momentum[0] - before.momentum[0], after.momentum[1]);
    expect(error / before.momentum[0]).toBeLessThan(0.01);
    expect(after.energy.total).toBeLessThan(before.energy.total);
  });
});
