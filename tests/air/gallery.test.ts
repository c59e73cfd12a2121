// Each scene with air does what its description says.
import { expect, test } from "vitest";
import { expectWithin, runFor } from "../support/measure.ts";
import { exampleScene, simulationOf } from "../support/scripts.ts";

async function play(name) {
  const scene = exampleScene(name);
  const { world } = await simulationOf(scene);
  const idOf = (entityName) => scene.entities.findLast((entity) => entity.name === entityName).id;
  const set = (entityName, values) => world.edit({ type: "set", ids: [idOf(entityName)], values });
  return { world, set, now: (entityName) => world.stateOf(idOf(entityName)) };
}

test("cannon: the ball in the barrel flies many times as fast, and brings the tower down", async () => {
  const { world, now } = await play("cannon");
  const powder = () => world.stateOf(2).counts.Gunpowder ?? 0;
  const oneCharge = powder() / 2;
  const fastest = { Ball: 0, "Ball in the open": 0 };
  runFor(world, 2.5, () => {
    for (const name in fastest) fastest[name] = Math.max(fastest[name], Math.hypot(...now(name).velocity));
  });
  // Both charges have gone off, though a blast scatters some grains unburnt.
  expect(powder()).toBeLessThan(oneCharge / 2);
  expect(fastest.Ball).toBeGreaterThan(Math.max(12, 5 * fastest["Ball in the open"]));
  expect(now("Block").position[1]).toBeLessThan(2.5);
});

test("hot-air balloon: it rises on its burner, and sinks without it", async () => {
  const { world, now, set } = await play("hot-air-balloon");
  runFor(world, 7);
  expect(now("Basket").position[1]).toBeGreaterThan(2);
  set("Burner", { temperature: 20 });
  runFor(world, 4);
  expect(now("Basket").velocity[1]).toBeLessThan(-0.3);
});

test("wind tunnel: the wing lifts off, and the post sheds eddies", async () => {
  const { world, now } = await play("wind-tunnel");
  runFor(world, 3);
  const across = [];
  runFor(world, 1, () => across.push(world.query(1, { at: [6, 1.55] }).velocity[1]));
  expect(now("Wing").position[1]).toBeGreaterThan(3.7);
  expect(Math.max(...across) - Math.min(...across)).toBeGreaterThan(2);
});

test("Boyle's law: pressure × volume stays, and the volume halves", async () => {
  const { world, now } = await play("boyle-lesson");
  runFor(world, 6, () => expectWithin(now("air").pressure * now("air").volume, 400, 0.01));
  expectWithin(now("air").volume, 2, 0.01);
});

test("steam engine: the boiler drives the flywheel round and round", async () => {
  const { world, now } = await play("steam-engine");
  expect([...world.entities.values()].filter(({ motor }) => motor)).toEqual([]);
  runFor(world, 8);
  expect(now("Flywheel").angle).toBeGreaterThan(6 * Math.PI);
  expect(now("Flywheel").spin).toBeGreaterThan(4);
  expect(now("Boiler").pressure).toBeGreaterThan(120);
});

test("eruption: the gas lifts the lava over the crater's rim", async () => {
  const { world, now } = await play("eruption");
  const atRim = () => world.query(2, { at: [0, 3.7] }).element;
  expect(atRim()).toBe("Empty");
  const seen = new Set();
  runFor(world, 2.2, () => seen.add(atRim()));
  expect(seen).toContain("Lava");
  // Lava is 2.2 times as dense as water, and the rim is over 2 m above the chamber.
  expect(now("Gas").pressure).toBeGreaterThan(100 + 2.2 * 9.81 * 2);
});
