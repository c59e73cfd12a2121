import { copyFileSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { filesIn, serveFiles } from "../../src/cli/server.ts";
import { describeInBrowser } from "../support/browser.ts";
import { jostle, root, scratchFolder } from "../support/cli.ts";
import { mixedScene } from "../support/scenes.ts";

const scene = { jostle: 1, ...mixedScene() };

/** Runs in the page. At step 65 the vertex block is striking the see-saw. */
async function twoRuns(createWorld, input, threads) {
  const world = await createWorld(input, { threads });
  world.step(65);
  const snapshot = world.snapshot();
  world.step(935);
  const unbroken = world.hash();
  world.restore(snapshot);
  world.step(935);
  return { threads: world.threads, unbroken, restored: world.hash() };
}

function hashInNode() {
  const path = scratchFolder({ "scene.jostle": JSON.stringify(scene) });
  return JSON.parse(jostle("run", path("scene.jostle"), "--steps", 1000, "--json").stdout).hash;
}

describeInBrowser("the engine gives Node's hash", ({ newPage }) => {
  test("from file://, on one thread", async () => {
    const path = scratchFolder({ "index.html": '<script src="jostle.global.js"></script>' });
    copyFileSync(join(root, "dist/jostle.global.js"), path("jostle.global.js"));
    const page = await newPage(pathToFileURL(path("index.html")).href);
    const hash = hashInNode();
    const result = await page.evaluate(`(${twoRuns})(Jostle.createWorld, ${JSON.stringify(scene)}, 2)`);
    expect(result).toEqual({ threads: 1, unbroken: hash, restored: hash });
  });

  test("in a separate Vite project, on two threads", async () => {
    const path = scratchFolder({
      "index.html": '<script type="module" src="./main.js"></script>',
      "main.js": `import { createWorld } from "jostle"; globalThis.result = (${twoRuns})(createWorld, ${JSON.stringify(scene)}, 2);`,
    });
    mkdirSync(path("node_modules"));
    symlinkSync(root, path("node_modules/jostle"), "junction");
    await build({ root: path(), configFile: false, logLevel: "error" });
    const server = await serveFiles(filesIn(path("dist")), 0);
    onTestFinished(() => server.close());
    const page = await newPage(`http://127.0.0.1:${server.address().port}/`);
    const hash = hashInNode();
    expect(await page.evaluate(() => globalThis.result)).toEqual({
      threads: 2,
      unbroken: hash,
      restored: hash,
    });
  });
});
