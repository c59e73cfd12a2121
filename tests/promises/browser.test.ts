// What a release has left in people's browsers, messages and pages. Add freely; never change or remove.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { filesIn, serveFiles } from "../../src/cli/server.ts";
import { fragmentOf } from "../../src/formats/link.ts";
import { describeInBrowser, execute } from "../support/browser.ts";
import { root, scratchFolder } from "../support/cli.ts";

const read = (name) => readFileSync(new URL(`../scene/versions/${name}`, import.meta.url), "utf8");
const sceneAt = (y) =>
  JSON.stringify({
    jostle: 1,
    world: { title: "Kept" },
    entities: [{ kind: "box", position: [0, y], static: true }],
  });

async function addressOf(files) {
  const server = await serveFiles(files, 0);
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

const appFiles = () =>
  filesIn(join(root, "dist/app")).set("/blank.html", Buffer.from("<title>Blank</title>"));

const untilOpen = (page, title) =>
  page.waitForFunction(
    (wanted) => globalThis.jostleApp?.client.frame.value?.scene.layout.settings.title === wanted,
    title,
  );

/** Runs in the page. It leaves the store as the first release does. */
async function keepInStore([present, start]) {
  const request = indexedDB.open("jostle", 1);
  request.onupgradeneeded = () => {
    const record = { key: "1-2-3", name: "Kept", savedAt: 1_700_000_000_000, isPinned: true };
    const bytes = (text) => new TextEncoder().encode(text);
    request.result.createObjectStore("scenes", { keyPath: "key" }).put(record);
    request.result
      .createObjectStore("files")
      .put({ present: bytes(present), start: bytes(start) }, record.key);
  };
  await new Promise((resolve) => request.addEventListener("success", resolve));
  request.result.close();
}

describeInBrowser("what the first release left behind", ({ newPage }) => {
  test("a shared link opens", async () => {
    const page = await newPage((await addressOf(appFiles())) + read("1-link.txt").trim());
    await untilOpen(page, "Linked");
    expect((await execute(page, { type: "scene" })).entities).toMatchObject([{ kind: "box", size: [3, 1] }]);
  });

  test("work that the browser has kept comes back", async () => {
    const address = await addressOf(appFiles());
    const page = await newPage(`${address}blank.html`);
    await page.evaluate(keepInStore, [sceneAt(1), sceneAt(5)]);
    await page.goto(address);
    await untilOpen(page, "Kept");
    expect((await execute(page, { type: "scene" })).entities).toMatchObject([{ position: [0, 1] }]);
  });

  test("a link and a kept scene with every kind of the first release open whole", async () => {
    const sample = JSON.parse(read("1.jostle"));
    const text = JSON.stringify({ ...sample, world: { ...sample.world, title: "Kept" } });
    const address = await addressOf(appFiles());
    const linked = await newPage(address + fragmentOf(Buffer.from(text)));
    const kept = await newPage(`${await addressOf(appFiles())}blank.html`);
    await kept.evaluate(keepInStore, [text, text]);
    await kept.goto(kept.url().replace("blank.html", ""));
    for (const page of [linked, kept]) {
      await untilOpen(page, "Kept");
      const ids = sample.entities.map(({ id }) => id);
      const { length } = await execute(page, { type: "state", ids });
      expect(length).toBe(ids.length);
    }
  });

  test("the player keeps its attributes, methods and events", async () => {
    const path = scratchFolder({
      "a.jostle": sceneAt(1),
      "index.html": `<script>heard = []; for (const type of ["load", "error"])
          document.addEventListener(type, ({ target }) => target.id && heard.push(target.id + " " + type), true);</script>
        <script src="jostle-player.js"></script>
        <jostle-player id="fetched" src="a.jostle" paused></jostle-player>
        <jostle-player id="inline" autofocus><script type="application/json">${sceneAt(2)}</script></jostle-player>
        <jostle-player id="missing" src="none.jostle"></jostle-player>`,
    });
    copyFileSync(join(root, "dist/jostle-player.js"), path("jostle-player.js"));
    const page = await newPage(await addressOf(filesIn(path())));
    await page.waitForFunction(() => heard.length === 3);
    const seen = await page.evaluate(async (text) => {
      const first = await fetched.report();
      await fetched.open(new TextEncoder().encode(text));
      await fetched.play();
      while ((await fetched.report()).steps === 0) await new Promise(requestAnimationFrame);
      await fetched.pause();
      const heights = [first, await inline.report(), await fetched.report()].map(
        ({ entities }) => entities[0].position[1],
      );
      return { heard: heard.sort(), steps: first.steps, heights, focus: document.activeElement.id };
    }, sceneAt(3));
    expect(seen).toEqual({
      heard: ["fetched load", "fetched load", "inline load", "missing error"],
      steps: 0,
      heights: [1, 2, 3],
      focus: "inline",
    });
  });
});
