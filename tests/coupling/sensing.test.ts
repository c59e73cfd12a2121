import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectWithin, GRAVITY, worldOf } from "../support/measure.ts";
import { lattice } from "../support/scenes.ts";
import { CELL, grid, truss } from "./support.ts";

const [TOP, DROP] = [0.5, 0.8];
const mass = (y, properties) => truss(1, 1, [0, y], properties);

describe("a collision is reported once, with the speed √(2·g·h)", () => {
  const loads = {
    "a shape": { kind: "box", position: [0, TOP + DROP + 0.1], size: [0.4, 0.2], restitution: 0 },
    "a vertex": lattice(1, 1, [0, TOP + DROP + 0.05]),
    "a mass": mass(TOP + DROP + 0.03),
  };
  const beds = {
    "a shape": { kind: "box", position: [0, TOP / 2], size: [1, TOP], static: true, restitution: 0 },
    "solid cells": grid([["Wall", -1, 0, 1, TOP]]),
    "a mass": mass(TOP - 0.03, { fixed: [0] }),
  };
  const pairs = Object.keys(loads).flatMap((load) => Object.keys(beds).map((bed) => [load, bed]));

  test.each(pairs)("%s on %s", async (load, bed) => {
    const world = await worldOf(
      [
        { ...loads[load], id: 1 },
        { ...beds[bed], id: 2 },
      ],
      { airFriction: false },
    );
    const collisions = world
      .step(90, "observed")
      .filter(({ type, other }) => type === "collision" && other !== null);
    expect(collisions.map(({ id, other }) => [id, other].sort())).toEqual([[1, 2]]);
    const [{ id, speed, point, normal }] = collisions;
    expectWithin(speed, Math.sqrt(2 * GRAVITY * DROP), 0.05);
    expect(Math.abs(point[1] - TOP)).toBeLessThan(0.05);
    expect(normal[1]).toBeCloseTo(id === 1 ? -1 : 1, 1);
  });
});

describe("a ray", () => {
  test("stops at a mass's rim", async () => {
    const world = await worldOf([mass(1, { id: 1 })]);
    const { id, distance, normal } = world.castRay([-2, 1], [2, 1]);
    expect([id, normal]).toEqual([1, [-1, 0]]);
    expect(distance).toBeCloseTo(1.97, 9);
  });

  test("passes liquids, and the cells that it starts in, and stops at powder", async () => {
    const world = await worldOf([
      grid([
        ["Wall", -2, 2, 2, 2.5],
        ["Water", -2, 1, 2, 1.5],
        ["Sand", -2, 0, 2, 1],
      ]),
    ]);
    const { id, point, normal } = world.castRay([0, 2.2], [0, 0.1]);
    expect([id, normal]).toEqual([90, [0, 1]]);
    expect(point[1]).toBeCloseTo(1, 9);
    expect(world.castRay([0, 2.2], [0, 1.01])).toBeUndefined();
  });

  test("meets a block of cells where it meets a box in its place", async () => {
    const settings = { groundPlane: false };
    const cells = await worldOf([grid([["Wall", 1, 2, 2, 3]])], settings);
    const box = await worldOf([{ kind: "box", position: [1.5, 2.5], size: [1, 1] }], settings);
    const coordinate = fc
      .integer({ min: -4000, max: 8000 })
      .map((millimetres) => (millimetres + 0.37) / 1000);
    const place = fc.tuple(coordinate, coordinate);
    let hits = 0;
    fc.assert(
      fc.property(place, place, (from, to) => {
        const [found, expected] = [cells.castRay(from, to), box.castRay(from, to)];
        expect(found === undefined).toBe(expected === undefined);
        if (!found) return;
        hits++;
        expect(Math.abs(found.distance - expected.distance)).toBeLessThan(CELL);
      }),
      { seed: 7, numRuns: 500 },
    );
    expect(hits).toBeGreaterThan(20);
  });
});
