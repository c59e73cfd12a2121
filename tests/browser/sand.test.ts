import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { filesIn, serveFiles } from "../../src/cli/server.ts";
import { createWorld } from "../../src/world/world.ts";
import { chooseFile, describeInBrowser, dropFile, execute, exercises, onScreen } from "../support/browser.ts";
import { cliPath, root, scratchFolder } from "../support/cli.ts";
import { explodingSand } from "../support/sand.ts";

const MOD = `#subversion 2
element Empty 0 0 0 0 1 0 0 1
#Sticky and sweet.
element Jam 200 30 60 0.8 1 0.5 0 1
sources Jam
`;
const PATIENCE = { timeout: 60_000 };

const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const counts = async (page) =>
  (await execute(page, { type: "report" })).entities.find(({ kind }) => kind === "sand")?.counts;
const untilCount = (page, name) => expect.poll(async () => (await counts(page))?.[name] ?? 0, PATIENCE);

async function openEmptyScene(page) {
  await chooseFile(page, "empty.jostle", JSON.stringify({ jostle: 1, camera: { center: [0, 3], zoom: 50 } }));
  await page.waitForFunction(
    () => jostleApp.view.value.zoom === 50 && jostleApp.client.status.value.isPlaying,
  );
  await execute(page, { type: "pause" });
}

async function drag(page, from, to = from) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await page.mouse.up();
}

describeInBrowser("sand", ({ newPage, openApp }) => {
  test("gives Node's hash, on one thread and on two", async () => {
    const world = await createWorld(explodingSand());
    world.step(200);
    const path = scratchFolder({ "index.html": '<script src="jostle.global.js"></script>' });
    copyFileSync(join(root, "dist/jostle.global.js"), path("jostle.global.js"));
    const server = await serveFiles(filesIn(path()), 0);
    onTestFinished(() => server.close());
    const page = await newPage(`http://127.0.0.1:${server.address().port}/`);
    for (const threads of [1, 2]) {
      const result = await page.evaluate(
        async ([scene, options]) => {
          const other = await Jostle.createWorld(scene, options);
          other.step(200);
          return [other.threads, other.hash()];
        },
        [explodingSand(), { threads }],
      );
      expect(result).toEqual([threads, world.hash()]);
    }
  });

  test("the first stroke makes a grid and is undone with it, and each tool does its work", async () => {
    exercises("Sand brush", "Sand rectangle", "Sand line", "Sand fill", "Sand eraser", "Element picker");
    exercises("Heat cells");
    const page = await openApp();
    await openEmptyScene(page);
    await press(page, "Sand brush");
    await drag(page, [0, 3], [2, 3]);
    await untilCount(page, "Sand").toBeGreaterThan(600);
    await execute(page, { type: "undo" });
    expect(await counts(page)).toBeUndefined();

    await press(page, "Sand rectangle");
    await page.getByLabel("Search the elements").fill("meta");
    await press(page, "Metal");
    await drag(page, [0, 1], [2, 2]);
    await untilCount(page, "Metal").toBe(3200);
    await press(page, "Heat cells");
    await drag(page, [1, 1.5]);
    await page.getByText(/Metal, heat [1-9]/).waitFor();
    await press(page, "Sand fill");
    await press(page, "Wood");
    await drag(page, [1, 1.5]);
    await untilCount(page, "Wood").toBe(3200);
    await press(page, "Sand eraser");
    await drag(page, [1, 0.5], [1, 2.5]);
    await untilCount(page, "Wood").toBe(3200 - 8 * 40);
    await press(page, "Sand line");
    await press(page, "Ice");
    await drag(page, [0, 4], [2, 4]);
    await untilCount(page, "Ice").toBeGreaterThan(600);
    await press(page, "Element picker");
    await drag(page, [0.3, 1.5]);
    await page.getByRole("button", { name: "Wood", pressed: true }).waitFor();
  });

  test("the drawing tools make sand, which saves as a drawing and loads again", async () => {
    exercises("Save the sand drawing as BMP", "Empty the sand grid", "Load a sand drawing…");
    const page = await openApp();
    await openEmptyScene(page);
    await page.keyboard.press("r");
    await page
      .getByRole("region", { name: "Tool options" })
      .getByRole("button", { name: "Sand", exact: true })
      .first()
      .click();
    await drag(page, [0, 1], [2, 2]);
    await untilCount(page, "Sand").toBe(3200);
    await page.getByRole("navigation", { name: "Panels" }).getByRole("button", { name: "Sand" }).click();
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save the sand drawing as BMP"),
    ]);
    await press(page, "Empty the sand grid");
    await untilCount(page, "Sand").toBe(0);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      press(page, "Load a sand drawing…"),
    ]);
    await chooser.setFiles(await saved.path());
    await untilCount(page, "Sand").toBe(3200);
  });

  test("a default.txt where the command line runs is the default physics", async () => {
    const server = spawn(process.execPath, [cliPath, "--port", "0", "--no-open"], {
      cwd: scratchFolder({ "default.txt": MOD })(),
    });
    onTestFinished(() => void server.kill());
    const [output] = await once(server.stdout, "data");
    const page = await newPage(String(output).match(/http:\S+/)[0]);
    await press(page, "Sand brush");
    await page.getByRole("button", { name: "Jam", pressed: true }).waitFor();
  });

  test("a dropped physics file plays, can be edited as it runs, and becomes the default", async () => {
    exercises("Edit sand physics…", "Make this physics the default");
    const page = await openApp();
    await dropFile(page, "jam.txt", MOD, [500, 300]);
    await untilCount(page, "Jam").toBeGreaterThan(20);
    await page.getByRole("navigation", { name: "Panels" }).getByRole("button", { name: "Sand" }).click();
    await press(page, "Edit sand physics…");
    await page.getByRole("textbox", { name: "Physics file" }).click();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText(
      "self 1 Jm 1 Empty\nelement Toast 99 66 33 0 0 1 0 1\nself 0.5 Jam 1 Toast",
    );
    await page.getByText("line 6: unknown element Jm; did you mean Jam?").waitFor();
    await press(page, "Apply");
    await untilCount(page, "Toast").toBeGreaterThan(20);
    await page.keyboard.press("Escape");
    await press(page, "Make this physics the default");

    await page.reload();
    // The autosaved work comes back paused. Had there been no time to save it, the welcome scene would play.
    await page.waitForFunction(() => {
      const { status, frame } = globalThis.jostleApp?.client ?? {};
      return status?.value?.isPlaying || frame?.value?.sand.cells.length > 0;
    });
    await openEmptyScene(page);
    await press(page, "Sand brush");
    await page.getByText("Sticky and sweet.").waitFor();
    await drag(page, [1, 3]);
    await untilCount(page, "Jam").toBeGreaterThan(20);
  });
});
