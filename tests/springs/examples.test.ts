import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { root } from "../support/cli.ts";
import { worldOf } from "./support.ts";

const example = (name) => worldOf(openFile(readFileSync(join(root, "examples", `${name}.jostle`))).scene);

/** The speed of the rim about the hub, as a share of the hub's speed: 1 is rolling, and 0 is sliding. */
function rolling({ positions, velocities }) {
  let rim = 0;
  for (let x = 2; x < positions.length; x += 2) {
    const [dx, dy] = [positions[x] - positions[0], positions[x + 1] - positions[1]];
    rim +=
      (dy * (velocities[x] - velocities[0]) - dx * (velocities[x + 1] - velocities[1])) / Math.hypot(dx, dy);
  }
  return rim / (positions.length / 2 - 1) / velocities[0];
}

test("the jelly wheel rolls, and slides if its masses are elastic", async () => {
  const [gripping, elastic] = [await example("jelly-wheel"), await example("jelly-wheel")];
  elastic.edit({ type: "act", id: 1, action: { type: "change", elasticity: 1 } });
  for (const world of [gripping, elastic]) world.step(240);
  expect(gripping.find(1).positions[0]).toBeGreaterThan(160);
  expect(gripping.find(2).positions[0]).toBeGreaterThan(gripping.find(1).positions[0] + 50);
  expect(rolling(gripping.find(1))).toBeCloseTo(1, 0.7);
  expect(Math.abs(rolling(elastic.find(1)))).toBeLessThan(0.1);
});

test("the frog leaps a metre on what its legs store, and never has more energy than that", async () => {
  const world = await example("frog");
  const start = world.report().energy.total;
  let highestFoot = 0;
  for (let step = 0; step < 360; step++) {
    world.step();
    highestFoot = Math.max(highestFoot, world.frame().springModels.positions[0].at(-1));
    expect(world.report().energy.total).toBeLessThan(start * 1.001);
  }
  expect(highestFoot).toBeGreaterThan(1);
});

test("the wave snake is in two strands after 10 seconds, and straight after 20", async () => {
  const world = await example("wave-snake");
  const heights = () => [...world.find(1).positions.filter((_, index) => index % 4 === 3)].map(Math.round);
  world.step(1200);
  expect(heights()).toEqual(Array.from({ length: 16 }, (_, mass) => (mass % 2 === 0 ? 140 : 300)));
  world.step(1200);
  expect(heights()).toEqual(Array(16).fill(140));
});
