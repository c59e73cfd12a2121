// The rich look: what it shows, and that it is a function of the frame alone.
import { expect, test } from "vitest";
import { LookGovernor } from "../../src/render/look-governor.ts";
import { paint } from "../materials/support.ts";
import { grid } from "../support/air.ts";
import { FREE_SPACE, runFor, worldOf } from "../support/measure.ts";

const NIGHT = { skyColor: "#000000", groundPlane: false };
const BOUNDS = [-2, -2, 2, 2];
const brightness = ([red, green, blue]) => red + green + blue;
const row = (picture, y) =>
  Array.from({ length: 30 }, (_, index) => brightness(picture.colorAt([0.025 * index - 0.39, y])));

test("sand has grain, and its flat view has one colour", async () => {
  const colors = [];
  for (const view of ["elements", "flat"]) {
    const world = await worldOf([grid(BOUNDS, [["Sand", [-1, -2, 1, 0]]], { view })], NIGHT);
    colors.push(new Set(row(await paint(world), -1)).size);
  }
  expect(colors[0]).toBeGreaterThan(10);
  expect(colors[1]).toBe(1);
});

test("water is lit at its surface, and darkens with depth", async () => {
  const picture = await paint(await worldOf([grid(BOUNDS, [["Water", [-2, -2, 2, 1]]])], NIGHT));
  const [surface, shallow, deep] = [0.99, 0.8, -1.5].map((y) => brightness(picture.colorAt([0, y])));
  expect(surface).toBeGreaterThan(shallow + 30);
  expect(shallow).toBeGreaterThan(deep + 30);
});

test("lava lights a shape that is near it, and not one that is far", async () => {
  const shapes = [-0.6, 1.8].map((y) => ({
    kind: "box",
    position: [0, y],
    size: [0.3, 0.3],
    color: "#202020",
  }));
  const picture = await paint(await worldOf([grid(BOUNDS, [["Lava", [-1, -2, 1, -1]]]), ...shapes], NIGHT));
  expect(picture.colorAt([0, 1.8])).toEqual([32, 32, 32]);
  expect(picture.colorAt([0, -0.6])[0]).toBeGreaterThan(55);
});

test("a flame reaches above its cells, and the same moment gives the same picture after a rewind", async () => {
  const fills = [
    ["Dynamite", [-0.2, -2, 0.2, -1.6]],
    ["Fire", [-0.2, -1.6, 0.2, -1.5]],
  ];
  const world = await worldOf([grid(BOUNDS, fills)], NIGHT);
  const first = await paint(world);
  expect(first.colorAt([0, -1.4])[0]).toBeGreaterThan(200);
  world.step(10);
  const snapshot = world.snapshot();
  const before = await paint(world);
  expect(world.frame().flashes.length).toBeGreaterThan(0);
  runFor(world, 2);
  await paint(world);
  expect(world.frame().flashes).toEqual([]);
  world.restore(snapshot);
  const after = await paint(world);
  for (const y of [-1.8, -1.2, 0]) expect(row(after, y)).toEqual(row(before, y));
});

test("shadows and gloss are settings that change the picture, and not the hash", async () => {
  const world = await worldOf([{ kind: "box", color: "#808080" }], { ...FREE_SPACE, skyColor: "#ffffff" });
  const hash = world.hash();
  world.edit({ type: "settings", values: { shadows: true, gloss: true } });
  const picture = await paint(world);
  expect(brightness(picture.colorAt([0, -0.54]))).toBeLessThan(700);
  expect(brightness(picture.colorAt([0, 0.54]))).toBe(765);
  expect(brightness(picture.colorAt([-0.3, 0.4]))).toBeGreaterThan(
    brightness(picture.colorAt([0.3, -0.4])) + 80,
  );
  expect(world.hash()).toBe(hash);
});

test.each(["particles", "cells"])("light that enters water of %s bends by Snell's law", async (sort) => {
  const particles = Array.from({ length: 800 }, (_, index) => [
    0.1 * (index % 40) - 1.95,
    0.1 * Math.floor(index / 40) - 1.95,
  ]);
  const water = sort === "cells" ? grid(BOUNDS, [["Water", [-2, -2, 2, 0]]]) : { kind: "water", particles };
  const world = await worldOf(
    [{ id: 1, kind: "laser", at: [-1.5, 1], angle: -Math.PI / 4, range: 6 }, water],
    FREE_SPACE,
  );
  const [, , , x, y, , fromX, fromY, , toX, toY] = world.frame().rigid.strokes[1];
  expect(Math.hypot(x + 0.5, y)).toBeLessThan(0.01);
  expect(Math.SQRT1_2 / Math.sin(Math.atan2(toX - fromX, fromY - toY))).toBeCloseTo(1.333, 1);
});

test("painting that stays slow turns plain, is tried again later, and a slow moment changes nothing", () => {
  let now = 0;
  const governor = new LookGovernor(() => now);
  const looksOf = (frames, milliseconds) =>
    Array.from({ length: frames }, () => {
      let look;
      governor.paint((isPlain) => {
        look = isPlain ? "plain" : "rich";
        now += milliseconds;
      });
      return look;
    });
  expect([...looksOf(30, 40), ...looksOf(60, 3), ...looksOf(30, 40)]).not.toContain("plain");
  expect(looksOf(60, 40).at(-1)).toBe("plain");
  now += 30_000;
  expect(looksOf(1, 3)).toEqual(["rich"]);
});
