import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { openFile } from "../../src/formats/index.ts";
import { createWorld } from "../../src/world/world.ts";
import { corpusNames, corpusPath, describeCorpus } from "../support/corpus.ts";
import { GRAVITY, runFor, worldOf } from "../support/measure.ts";
import { gap, MASS, mean, pointsIn, pointsOf, stir, tank } from "../vertices/support.ts";

/** The corpus also holds snippets of script, which are not scenes. */
function sceneOf(name) {
  try {
    return openFile(readFileSync(corpusPath("phun", name))).scene;
  } catch (error) {
    if (!error.message.includes("snippet")) throw error;
  }
}

describeCorpus("Phun scenes with water", () => {
  test("each plays for two seconds without bursting", async () => {
    const scenes = corpusNames("phun", /\.ph[nz]$/).flatMap((name) => {
      const scene = sceneOf(name);
      return scene?.entities.some(({ kind }) => kind === "water") ? [[name, scene]] : [];
    });
    expect(scenes.length).toBeGreaterThan(2);
    for (const [name, scene] of scenes) {
      const world = await createWorld(scene);
      onTestFinished(() => world.dispose());
      const speeds = () =>
        world
          .toScene()
          .entities.flatMap((each) =>
            each.kind === "water" ? pointsIn(each.velocities).map((velocity) => Math.hypot(...velocity)) : [],
          );
      const before = mean(speeds()) || 0;
      runFor(world, 0.25);
      expect(mean(speeds()) || 0, name).toBeLessThan(before + 0.25 * GRAVITY + 1.5);
      runFor(world, 1.75);
      expect(speeds().every(Number.isFinite), name).toBe(true);
    }
  }, 120_000);
});

/** How deep the vertices that touch lie in each other, as shares of their diameter. */
function overlapsOf(points) {
  const sorted = points.toSorted((a, b) => a[0] - b[0]);
  const overlaps = [];
  sorted.forEach(([x, y], index) => {
    for (let other = index + 1; other < sorted.length && sorted[other][0] < x + 0.1; other++) {
      const distance = Math.abs(sorted[other][1] - y) < 0.1 ? gap([x, y], sorted[other]) : 0.1;
      if (distance < 0.1) overlaps.push(1 - distance / 0.1);
    }
  });
  return overlaps;
}

test("a pile of 65,536 loose vertices 100 deep comes to rest, compressed under 3%", async () => {
  const [count, columns] = [65_536, 596];
  const random = new Random(1);
  const vertices = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    return [
      0.06 + 0.11 * (index % columns) + 0.055 * (row % 2) + random.between(-0.005, 0.005),
      0.05 + 0.088 * row,
    ];
  });
  const world = await worldOf([
    { id: 1, kind: "vertexObject", vertices },
    ...tank(0.11 * columns + 0.07, 12),
  ]);
  runFor(world, 5);
  expect(mean(overlapsOf(pointsOf(world, 1)))).toBeLessThan(0.03);
  expect(stir(world, count * MASS)).toBeLessThan(0.05);
}, 240_000);
