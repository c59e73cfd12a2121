import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PlainSand } from "../../bench/plain/sand.ts";
import { Random } from "../../src/base/random.ts";
import { COVERED } from "../../src/sand-rules/cell.ts";
import { SandKernel } from "../../src/solvers/sand/kernel.ts";
import { Sandbox } from "../support/sand.ts";

let kernels;
beforeAll(async () => {
  kernels = await Promise.all([1, 2, 4].map(SandKernel.load));
});
afterAll(() => {
  for (const kernel of kernels) kernel.pool.dispose();
});

const differences = (a, b) => a.filter((word, index) => word !== b[index]).length;

test("the kernel agrees with the plain version in every cell, for any size and switches", () => {
  const options = fc.record({
    seed: fc.nat(),
    ambientHeat: fc.integer({ min: 0, max: 99 }),
    ...Object.fromEntries(
      ["walls", "sources", "gravity", "heat", "reactions"].map((name) => [
        name,
        fc.constantFrom(true, true, false),
      ]),
    ),
  });
  const size = fc.tuple(
    fc.oneof(fc.constantFrom(1, 30, 62, 64, 126, 128), fc.integer({ min: 1, max: 200 })),
    fc.integer({ min: 1, max: 50 }),
  );
  fc.assert(
    fc.property(size, options, fc.integer({ min: 1, max: 12 }), (sides, values, patch) => {
      const box = new Sandbox(kernels[0], null, sides, values).paintEverything(patch, 0.6);
      for (let x = 5; x < 15; x++) box.grid.set(x, 8, COVERED);
      const [plain, random] = [new PlainSand(box.physics, box.options, box.words()), new Random(values.seed)];
      for (let tick = 0; tick < 150; tick++) plain.tick(random.nextBits());
      expect(differences(box.tick(150).words(), plain.words())).toBe(0);
      box.grid.dispose();
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("threads and sleep change nothing, while things settle and are disturbed again", () => {
  const run = (kernel, maySleep) => {
    const box = new Sandbox(kernel, null, [530, 100]).paintEverything(17, 0.4);
    box.grid.maySleep = maySleep;
    return box
      .tick(300)
      .fill("Empty", [100, 0, 130, 5])
      .fill("Metal", [300, 0, 340, 30], 90)
      .tick(100)
      .words();
  };
  const awake = run(kernels[0], false);
  expect(kernels.map((kernel) => differences(run(kernel, true), awake))).toEqual([0, 0, 0]);
});

test("a sleeping pile wakes when its support goes", () => {
  const box = new Sandbox(kernels[0], null, [200, 60])
    .fill("Wall", [0, 30, 199, 30])
    .fill("Sand", [0, 31, 199, 40])
    .tick(50);
  box.fill("Empty", [95, 30]).tick(200);
  expect(box.places("Sand").filter(([, y]) => y < 30).length).toBeGreaterThan(80);
});

test("without reactions, sources or open walls, every count is constant", () => {
  const box = new Sandbox(kernels[1], null, [300, 120], { reactions: false }).paintEverything(7, 0.7);
  const [counts, start] = [box.grid.counts(), box.words()];
  expect(box.tick(400).grid.counts()).toEqual(counts);
  expect(differences(box.words(), start)).toBeGreaterThan(10_000);
});
