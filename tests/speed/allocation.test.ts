import { Session } from "node:inspector/promises";
import { expect, test } from "vitest";
import { collidingBlocks, dam, damScene, pile, pileScene, sandfall } from "../../bench/scenes.ts";
import { createWorld } from "../../src/world/world.ts";

const ROUNDS = 5;

/** Bytes of objects that `run` makes. What typed arrays hold lies outside the heap, and is not counted. */
async function bytesMadeBy(run) {
  const session = new Session();
  session.connect();
  await session.post("HeapProfiler.startSampling", {
    samplingInterval: 512,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  run();
  const { profile } = await session.post("HeapProfiler.stopSampling");
  session.disconnect();
  const sizeOf = ({ selfSize, children }) => children.reduce((sum, child) => sum + sizeOf(child), selfSize);
  return sizeOf(profile.head);
}

test("the measure sees one small object for each of many things", async () => {
  expect(await bytesMadeBy(() => Array.from({ length: 30_000 }, (_, index) => [index, 0.5]))).toBeGreaterThan(
    30_000 * 16,
  );
});

test.each([
  ["rod-joined vertex", 40_000, collidingBlocks],
  ["loose vertex", 40_000, (count) => pileScene(pile(count))],
  ["water particle", 40_000, (count) => damScene(dam(count))],
  ["sand cell", 500_000, sandfall],
])("a step and a frame make no object for each %s", async (_, count, sceneOf) => {
  const world = await createWorld(sceneOf(count));
  const run = () => {
    for (let round = 0; round < ROUNDS; round++) [world.step(), world.frame()];
  };
  run();
  // The smallest object is 12 bytes.
  expect((await bytesMadeBy(run)) / ROUNDS / count).toBeLessThan(6);
});
