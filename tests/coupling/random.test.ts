import fc from "fast-check";
import { expect, test } from "vitest";
import { createWorld } from "../../src/world/world.ts";
import { runFor, worldOf } from "../support/measure.ts";
import { randomScene } from "./random-scenes.ts";
import { countsOf, grid, pool, tank } from "./support.ts";

const cellCounts = (world) => world.report().entities.flatMap(({ counts }) => counts ?? []);

test("an untidy scene keeps every cell, stays finite, and resumes exactly", async () => {
  const holds = async (scene) => {
    const world = await createWorld(scene);
    try {
      const counts = cellCounts(world);
      world.step(30);
      const snapshot = world.snapshot();
      world.step(40);
      const hash = world.hash();
      world.restore(snapshot);
      world.step(40);
      expect(world.hash()).toBe(hash);
      expect(cellCounts(world)).toEqual(counts);
      expect(world.totals().kinetic).toBeLessThan(Infinity);
    } finally {
      world.dispose();
    }
  };
  await fc.assert(fc.asyncProperty(randomScene, holds), { seed: 7, numRuns: 40, unbiased: true });
});

test("oil that floats up to the top of its grid stays in it", async () => {
  const world = await worldOf([
    pool(-0.6, 0, 0.6, 1),
    grid([["Oil", -0.5, 0.2, 0.5, 0.5]], { origin: [-0.6, 0], size: [48, 24] }),
    ...tank(0.6),
  ]);
  const { Oil } = countsOf(world);
  runFor(world, 3);
  expect(countsOf(world).Oil).toBe(Oil);
});
