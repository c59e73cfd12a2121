import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { createWorld } from "../../src/world/world.ts";
import { corpusNames, corpusPath, describeCorpus } from "../support/corpus.ts";
import { GRAVITY, runFor, worldOf } from "../support/measure.ts";
import { MASS, mean, pointsIn, pointsOf, stir, tank } from "../vertices/support.ts";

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

test("a pile of 65,536 loose vertices 100 deep comes to rest, compressed under 3%", async () => {
  const [count, columns, rise] = [65_536, 656, 0.1 * Math.sin(Math.PI / 3)];
  const vertices = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    return [0.05 + 0.1 * (index % columns) + 0.05 * (row % 2), 0.06 + 1.002 * rise * row];
  });
  const world = await worldOf([{ id: 1, kind: "vertexObject", vertices }, ...tank(0.1 * columns + 0.05, 12)]);
  runFor(world, 2.5);
  const packedHeight = mean(vertices.map((_, index) => 0.05 + rise * Math.floor(index / columns)));
  expect(mean(pointsOf(world, 1).map(([, y]) => y)) / packedHeight).toBeGreaterThan(0.97);
  expect(stir(world, count * MASS)).toBeLessThan(0.01);
}, 240_000);
