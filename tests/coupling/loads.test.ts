import { describe, expect, test } from "vitest";
import { runFor, worldOf } from "../support/measure.ts";
import { boxOfMass, lattice } from "../support/scenes.ts";
import { overlapOf } from "./overlaps.ts";
import { truss } from "./support.ts";

/** The first thing lies on the second, and all is still. */
async function expectAtRest(entities) {
  const world = await worldOf(entities);
  runFor(world, 4);
  expect(Math.abs(overlapOf(world))).toBeLessThan(0.003);
  expect(world.totals().kinetic).toBeLessThan(0.001);
}

describe("a box of 50 g bears", () => {
  const loads = {
    "a jelly of 50 kg": lattice(10, 10, [0, 0.76], { vertexMass: 0.5 }),
    "a spring model of 1 kg": truss(8, 6, [0.3, 0.74]),
    "a stiff spring model": truss(6, 6, [0.38, 0.74], { stiffness: 1e4, damping: 10 }),
  };
  const supports = {
    "a fixed shelf": [{ kind: "box", size: [2, 0.3], position: [0.55, 0.15], static: true }],
    "a crate": [boxOfMass(2, [2, 0.3], [0.55, 0.15])],
    "a box as light": [boxOfMass(0.05, [1.2, 0.3], [0.55, 0.15])],
    "two hinges": [0.2, 0.9].map((x) => ({ kind: "hinge", a: 2, at: [x, 0.45] })),
  };
  const cases = Object.keys(loads).flatMap((load) => Object.keys(supports).map((support) => [load, support]));
  test.each(cases)("%s, on %s", (load, support) =>
    expectAtRest([
      { ...loads[load], id: 1 },
      boxOfMass(0.05, [0.8, 0.3], [0.55, 0.45], { id: 2 }),
      ...supports[support],
    ]),
  );
});

test("a jelly that lands on a few masses does not stay pressed into them", () =>
  expectAtRest([
    lattice(10, 8, [0, 0.35], { id: 1 }),
    truss(4, 4, [0.45, 0.03], { id: 2, stiffness: 1e4, damping: 10 }),
  ]));
