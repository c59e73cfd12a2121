import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { createWorld } from "../../src/world/world.ts";
import { chooseFile, describeInBrowser, execute, untilTime } from "../support/browser.ts";
import { corpusPath, describeCorpus } from "../support/corpus.ts";
import { expectWithin, runFor } from "../support/measure.ts";

const read = (name) => readFileSync(corpusPath("phun", name));

/** How often the outline rises through its mean radius. */
function teethOf({ rings: [ring] }) {
  const radii = ring.map((point) => Math.hypot(...point));
  const mean = radii.reduce((sum, radius) => sum + radius) / radii.length;
  return radii.filter((radius, index) => radius > mean && radii.at(index - 1) <= mean).length;
}

describeCorpus("gears", () => {
  test("the gears of ejth-gears turn each other", async () => {
    const { scene } = openFile(read("ejth-gears.phz"));
    const world = await createWorld(scene);
    const gears = scene.entities.filter(({ kind }) => kind === "polygon");
    runFor(world, 20);
    const turns = gears.map(({ id, angle }) => world.find(id).angle - angle);
    // Only the first has a motor. Each turns the next backwards, and the same number of teeth pass on all.
    const teethPassed = gears.map((gear, index) => Math.abs(turns[index]) * teethOf(gear));
    expect(teethPassed[0]).toBeGreaterThan(100);
    for (const passed of teethPassed) expectWithin(passed, teethPassed[0], 0.02);
    expect(turns.map(Math.sign)).toEqual([-1, 1, -1, 1, -1]);
  });

  describeInBrowser("in the app", ({ openApp }) => {
    test("phun-gears plays", async () => {
      const page = await openApp();
      await chooseFile(page, "phun-gears.phz", read("phun-gears.phz"));
      await page.waitForFunction(() => jostleApp.client.frame.value.scene.layout.settings.frameRate === 100);
      await untilTime(page, 1);
      const { steps, hash } = await execute(page, { type: "report" });
      const world = await createWorld(openFile(read("phun-gears.phz")).scene);
      const start = world.report().entities;
      world.step(steps);
      expect(world.report().entities).not.toEqual(start);
      expect(hash).toBe(world.hash());
    });
  });
});
