// What the manual tells a new user to do, by pointer and keys alone.
import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { Editor, until } from "../support/editor.ts";
import { png } from "../support/pictures.ts";
import { PHYSICS_FILE } from "../support/specimens.ts";

describeInBrowser("a new user", ({ openApp }) => {
  test("draws the first scene's see-saw, which throws a box", async () => {
    const editor = await Editor.open(openApp);
    await editor.keys("r");
    await editor.drag([-1, 0.6], [4, 0.8]);
    await editor.keys("j");
    await editor.click([1.5, 0.7]);
    await editor.keys("r");
    await editor.drag([-0.9, 0.85], [-0.5, 1.25]);
    await editor.keys("c");
    await editor.drag([3.3, 3.5], [4, 3.5]);
    await editor.page.evaluate(() => jostleApp.client.execute({ type: "step", count: 130 }));
    expect((await editor.last("box")).position[1]).toBeGreaterThan(2);
    await editor.keys("Shift+R");
    await until(async () => (await editor.last("box")).position[1]).toBeCloseTo(1.05, 1);
  });

  test("inserts a picture through its dialog, and loads a sand physics", async () => {
    const editor = await Editor.open(openApp);
    await editor.menu("File", "Insert a picture as vertices…");
    const square = png(6, 6, (x, y) => (x % 5 && y % 5 ? [200, 0, 0] : [255, 255, 255]));
    await editor.upload(() => editor.button("Choose a picture…").click(), square);
    await until(async () => (await editor.last("vertexObject"))?.vertices.length).toBe(2 * 16);

    // As in a browser that has only the plain file chooser, which is the one that a test can answer.
    await editor.page.evaluate(() => Object.assign(globalThis, { showOpenFilePicker: undefined }));
    await editor.upload(() => editor.command("Load sand physics"), PHYSICS_FILE);
    await until(async () => (await editor.last("sand"))?.physics).toBe(PHYSICS_FILE);
  });
});
