import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { explosiveScene } from "../coupling/mixed-scene.ts";
import { chooseFile, describeInBrowser, execute, exercises, onScreen } from "../support/browser.ts";
import { jostle, root, scratchFolder } from "../support/cli.ts";

describeInBrowser("one world", ({ newPage, openApp }) => {
  test("every kind of matter in an explosion gives Node's hash", async () => {
    const scene = JSON.stringify(explosiveScene());
    const path = scratchFolder({
      "scene.jostle": scene,
      "index.html": '<script src="jostle.global.js"></script>',
    });
    copyFileSync(join(root, "dist/jostle.global.js"), path("jostle.global.js"));
    const { hash } = JSON.parse(jostle("run", path("scene.jostle"), "--steps", 300, "--json").stdout);
    const page = await newPage(pathToFileURL(path("index.html")).href);
    expect(
      await page.evaluate(`Jostle.createWorld(${scene}).then((world) => (world.step(300), world.hash()))`),
    ).toBe(hash);
  });

  test("the editor converts both ways, joins a mass to a shape, and undoes", async () => {
    exercises("Convert to sand", "Cells to shape");
    const page = await openApp();
    const entities = [
      { id: 1, kind: "box", position: [0, 3], element: "Wood" },
      { id: 2, kind: "springModel", origin: [-2, 2], positions: [[0, 0]] },
    ];
    const scene = { jostle: 1, world: { gravity: [0, 0] }, camera: { center: [0, 3], zoom: 50 }, entities };
    await chooseFile(page, "two.jostle", JSON.stringify(scene));
    await page.waitForFunction(
      () => jostleApp.view.value.zoom === 50 && jostleApp.client.status.value.isPlaying,
    );
    await execute(page, { type: "pause" });
    const untilKinds = (...kinds) =>
      expect
        .poll(async () => (await execute(page, { type: "report" })).entities.map(({ kind }) => kind), {
          timeout: 30_000,
        })
        .toEqual(kinds);
    const choose = async (label) => {
      await page.keyboard.press("Control+k");
      await page.getByRole("dialog").getByRole("combobox").fill(label);
      await page.keyboard.press("Enter");
      await page.getByRole("dialog").waitFor({ state: "hidden" });
    };

    await page.keyboard.press("Control+a");
    await page.keyboard.press("Control+k");
    await page.getByRole("dialog").getByRole("combobox").fill("Convert to sand");
    await page.getByRole("option", { name: "Convert to sand" }).click();
    await untilKinds("springModel", "sand", "atmosphere");
    await choose("Cells to shape");
    await page.mouse.click(...(await onScreen(page, [0, 3])));
    await untilKinds("springModel", "sand", "atmosphere", "polygon");
    await page.keyboard.press("s");
    await page.mouse.move(...(await onScreen(page, [-2, 2])));
    await page.mouse.down();
    await page.mouse.move(...(await onScreen(page, [0.2, 3])), { steps: 3 });
    await page.mouse.up();
    await untilKinds("springModel", "sand", "atmosphere", "polygon", "spring");
    for (let gesture = 0; gesture < 3; gesture++) await execute(page, { type: "undo" });
    await untilKinds("box", "springModel");
  });
});
