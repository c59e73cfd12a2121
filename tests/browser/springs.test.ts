import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { PENDULUM_FILE } from "../springs/support.ts";
import { chooseFile, describeInBrowser, execute, exercises, onScreen } from "../support/browser.ts";
import { Editor } from "../support/editor.ts";

/** The model as it would be saved, once the tools have done their work. */
const modelOf = (page) =>
  expect.poll(
    () =>
      page.evaluate(async () => {
        const { bytes } = await jostleApp.client.execute({ type: "save", name: ".jostle" });
        // A pause is answered with a frame, so the page has then caught up with what was saved.
        await jostleApp.client.execute({ type: "pause" });
        return JSON.parse(new TextDecoder().decode(bytes)).entities[0];
      }),
    { timeout: 30_000 },
  );

const near = (value) => expect.closeTo(value, -0.7);

async function drag(page, from, to, isFinished = true) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  if (isFinished) await page.mouse.up();
}

describeInBrowser("spring models in the app", ({ openApp }) => {
  test("masses are added, linked, moved, fixed, thrown and deleted, and each gesture is one undo", async () => {
    exercises("Link masses", "Add masses", "Redo");
    exercises("Set rest lengths", "Fix masses");
    const page = await openApp();
    await execute(page, { type: "load", scene: {} });
    await execute(page, { type: "pause" });
    await page.evaluate(() => {
      jostleApp.view.value = { ...jostleApp.view.value, center: [1, 2], zoom: 100 };
    });
    const press = (name) => page.getByRole("button", { name, exact: true }).first().click();

    await page.keyboard.press("Shift+M");
    await drag(page, [0, 3], [1, 3]);
    await modelOf(page).toMatchObject({ springs: [[0, 1]], restLengths: [near(100)] });
    await page.keyboard.press("Control+z");
    await modelOf(page).toBeUndefined();
    await page.keyboard.press("Control+y");
    await modelOf(page).toBeDefined();

    await page.keyboard.press("m");
    await page.mouse.click(...(await onScreen(page, [1, 1])));
    await modelOf(page).toMatchObject({ massIds: [1, 2, 3] });
    await page.keyboard.press("Shift+M");
    await drag(page, [1, 3], [1, 1]);
    await modelOf(page).toMatchObject({ massIds: [1, 2, 3], restLengths: [near(100), near(200)] });

    await page.keyboard.press("F2");
    await drag(page, [1, 1], [2, 1], false);
    await modelOf(page).toHaveProperty("positions.2", [near(200), near(100)]);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await modelOf(page).toHaveProperty("positions.2", [near(100), near(100)]);
    await drag(page, [1, 1], [2, 1]);
    await modelOf(page).toHaveProperty("positions.1", [near(200), near(300)]);

    await drag(page, [-0.5, 3.5], [2.5, 2.5]);
    await press("Spring model");
    await press("Set rest lengths");
    await modelOf(page).toMatchObject({ restLengths: [near(200), near(200)] });
    await press("Fix masses");
    await modelOf(page).toMatchObject({ fixed: [0, 1] });

    await page.mouse.click(...(await onScreen(page, [2, 1])));
    await new Editor(page).settle();
    await new Editor(page).type("Velocity y", "10");
    await modelOf(page).toHaveProperty("velocities.2", [near(0), near(100)]);

    await page.mouse.click(...(await onScreen(page, [2, 1])));
    await page.keyboard.press("Delete");
    await modelOf(page).toMatchObject({ massIds: [1, 2], springs: [[0, 1]] });
  });

  test("a file is opened, changed in the panel, joined by another and exported", async () => {
    exercises("Insert a spring model…", "Export the spring model");
    const page = await openApp();
    const choose = async (name) => {
      await page.getByRole("button", { name: "File", exact: true }).click();
      await page.getByRole("menuitem", { name }).click();
    };
    await chooseFile(page, "pendulum.xsp", PENDULUM_FILE);
    await modelOf(page).toMatchObject({ massIds: [7, 3, 9] });
    await page.getByRole("button", { name: "Spring model", exact: true }).click();
    await page.getByLabel("Wall left").click();

    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose("Insert a spring model…")]);
    await chooser.setFiles({ name: "more.xsp", mimeType: "text/plain", buffer: Buffer.from(PENDULUM_FILE) });
    await modelOf(page).toMatchObject({ massIds: [7, 3, 9, 10, 11, 12] });

    const [download] = await Promise.all([page.waitForEvent("download"), choose("Export the spring model")]);
    expect(download.suggestedFilename()).toBe("pendulum.xsp");
    const [model] = openFile(readFileSync(await download.path())).scene.entities;
    expect(model).toMatchObject({ wallLeft: true, fixed: Uint32Array.of(0, 3) });
  });
});
