import { expect, test } from "vitest";
import { worldOf } from "../support/measure.ts";
import { explosiveScene } from "./mixed-scene.ts";
import { countsOf } from "./support.ts";

const trail = (world, steps) =>
  Array.from({ length: steps / 10 }, () => {
    world.step(10);
    return world.hash();
  });

test("with every kind in one scene, threads and a restore in mid-explosion change nothing", async () => {
  const { entities } = explosiveScene();
  const [world, threaded] = [await worldOf(entities), await worldOf(entities, {}, { threads: 3 })];
  while (!world.step().some(({ type }) => type === "explosion")) expect(world.time).toBeLessThan(2);
  threaded.step(world.stepCount);
  const snapshot = world.snapshot();
  const unbroken = trail(world, 200);
  expect(trail(threaded, 200)).toEqual(unbroken);
  world.edit({ type: "remove", ids: [2, 5] });
  world.restore(snapshot);
  // Restoring at every tenth step drops all that the coupling remembers only to save work.
  const restored = unbroken.map(() => {
    world.step(10);
    world.restore(world.snapshot());
    return world.hash();
  });
  expect(restored).toEqual(unbroken);
});

test("a scene that is saved while things lie in sand has every cell", async () => {
  const world = await worldOf(
    explosiveScene().entities.map((each) => (each.kind === "sand" ? { ...each, reactions: false } : each)),
  );
  const counts = countsOf(world, 7);
  world.step(100);
  const reopened = await worldOf(world.toScene().entities);
  reopened.step(10);
  expect(countsOf(reopened, 7)).toEqual(counts);
});

test("taking snapshots changes nothing while a shape is eaten into pieces", async () => {
  const entities = [
    { kind: "box", position: [0, 0.3], size: [1.6, 0.1], element: "Wood" },
    { kind: "sand", origin: [-1, 0], size: [80, 60], fill: [{ element: "Acid", rect: [-1, 0, 1, 0.5] }] },
  ];
  const [world, watched] = [await worldOf(entities), await worldOf(entities)];
  const events = world.step(120);
  for (let step = 0; step < 120; step++) {
    watched.snapshot();
    watched.step();
  }
  expect(events.some(({ type }) => type === "spawn")).toBe(true);
  expect(watched.hash()).toBe(world.hash());
});
