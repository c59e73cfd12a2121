// Trajectories made by the original's own solver.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { createWorld } from "../../src/world/world.ts";
import { jostle } from "../support/cli.ts";
import { corpusNames, corpusPath, describeCorpus } from "../support/corpus.ts";

function expectSample(masses, { step, tolerance, positions }) {
  expect(masses.map(([id]) => id)).toEqual(positions.map(([id]) => id));
  const misses = positions.map(
    ([, x, y], mass) =>
      Math.hypot(masses[mass][1] - x, masses[mass][2] - y) / (tolerance + 1e-9 * Math.hypot(x, y)),
  );
  expect(Math.max(...misses), `the worst miss at step ${step}, in tolerances`).toBeLessThanOrEqual(1);
}

describeCorpus("XSpringies models", () => {
  const cases = [
    ["models", "trajectories"],
    ["edited", "edited"],
  ].flatMap(([models, trajectories]) =>
    corpusNames(`xspringies/${models}`, /\.xsp$/).map((name) => ({
      name,
      path: corpusPath("xspringies", models, name),
      samples: JSON.parse(
        readFileSync(corpusPath("xspringies", trajectories, name.replace(/xsp$/, "json")), "utf8"),
      ).samples.filter(({ tolerance }) => tolerance !== null),
    })),
  );

  test.each(cases)("$name moves as it did, and is the same after an export", async ({ path, samples }) => {
    const { scene, warnings } = openFile(readFileSync(path));
    expect(warnings).toEqual([]);
    const world = await createWorld(scene);
    for (const sample of samples) {
      world.step(sample.step - world.stepCount);
      expectSample(world.report().entities[0].masses, sample);
    }
    world.dispose();
    const again = openFile(saveFile(scene, ".xsp").bytes).scene;
    expect(again).toEqual(scene);
  });

  test.each(cases.filter((_, index) => index % 10 === 0))(
    "$name through the command line",
    ({ path, samples }) => {
      const sample = samples.at(-1);
      expectSample(
        JSON.parse(jostle("run", path, "--steps", sample.step, "--json").stdout).entities[0].masses,
        sample,
      );
    },
  );
});
