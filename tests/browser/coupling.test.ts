import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { explosiveScene } from "../coupling/mixed-scene.ts";
import { describeInBrowser } from "../support/browser.ts";
import { jostle, root, scratchFolder } from "../support/cli.ts";

describeInBrowser("one world", ({ newPage }) => {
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
});
