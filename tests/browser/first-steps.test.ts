// What the manual tells a new user to do, by pointer and keys alone.
import { expect, test } from "vitest";
import { describeInBrowser, dropFile, exercises } from "../support/browser.ts";
import { Editor, near, until, WINDOW } from "../support/editor.ts";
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

  test("follows the outlines to a car that drives, with the camera on it", async () => {
    exercises("Build a car");
    const editor = new Editor(await openApp(WINDOW));
    await editor.press("Build a car");
    const inHand = (name) => editor.page.getByRole("heading", { name, exact: true }).waitFor();
    await inHand("Rectangle");
    await editor.drag([-1.6, 1.7], [1.6, 1]);
    await inHand("Circle");
    for (const x of [-1, 1]) await editor.drag([x, 0.8], [x + 0.6, 0.8]);
    await inHand("Motor");
    for (const x of [-1, 1]) await editor.click([x, 0.8]);
    await editor.press("Go");
    await editor.page.getByRole("button", { name: /runs a motor/ }).hover();
    await editor.page.mouse.down();
    await until(async () => (await editor.view()).center[0]).toBeGreaterThan(3);
    await editor.keys("F5");
    expect((await editor.last("box")).position[0]).toBeCloseTo((await editor.view()).center[0], 0);
    expect(await editor.button("Go").count()).toBe(0);
  });

  test("inserts a picture through its dialog, whose choices also hold for one that is dropped", async () => {
    exercises("Insert a picture as vertices…");
    const editor = await Editor.open(openApp);
    const square = png(6, 6, (x, y) => (x % 5 && y % 5 ? [200, 0, 0] : [255, 255, 255]));
    const expectMade = async (count) => {
      await until(() => editor.entities()).toHaveLength(count);
      const { vertices, rods, color } = await editor.last();
      expect([vertices.length / 2, vertices[2] - vertices[0], rods.length, color[0]]).toEqual(
        near([64, 0.25, 0, 200 / 255], 3),
      );
    };
    await editor.menu("File", "Insert a picture as vertices…");
    await editor.type("Scale", "2");
    await editor.type("Spacing", "0.25");
    await editor.type("Auto connect", "0");
    await editor.upload(() => editor.button("Choose a picture…").click(), square);
    await expectMade(1);
    await dropFile(editor.page, "square.png", square, [700, 200]);
    await expectMade(2);

    await editor.menu("File", "Insert a picture as vertices…");
    await editor.upload(() => editor.button("Choose a picture…").click(), square.slice(0, 40));
    await editor.page
      .getByRole("alert")
      .getByText(/was not inserted/)
      .waitFor();
    expect(await editor.entities()).toHaveLength(2);
  });

  test("loads a sand physics with either of the browser's pickers, reloads it, saves it and drops it", async () => {
    exercises("Load sand physics…", "Reload sand physics from disk", "Save sand physics as text");
    exercises("Use the built-in physics");
    const editor = await Editor.open(openApp);
    const physics = () => until(async () => (await editor.last("sand"))?.physics);
    // A test can answer only the plain picker, which the app turns to when the other is forbidden.
    await editor.page.evaluate(() => {
      globalThis.showOpenFilePicker = () => Promise.reject(new DOMException("", "SecurityError"));
    });
    await editor.upload(() => editor.command("Load sand physics"), PHYSICS_FILE);
    await physics().toBe(PHYSICS_FILE);

    const writeToDisk = (text) =>
      editor.page.evaluate(async (contents) => {
        const handle = await (await navigator.storage.getDirectory()).getFileHandle("a.txt", {
          create: true,
        });
        await new Blob([contents]).stream().pipeTo(await handle.createWritable());
        globalThis.showOpenFilePicker = async () => [handle];
      }, text);
    const [first, second] = ["#First\n", "#Second\n"].map((line) => PHYSICS_FILE + line);
    await writeToDisk(first);
    await editor.command("Load sand physics");
    await physics().toBe(first);
    await writeToDisk(second);
    await editor.command("Reload sand physics");
    await physics().toBe(second);
    await editor.settle();
    expect(await editor.downloaded(() => editor.command("Save sand physics"))).toBe(second);
    await editor.command("Use the built-in physics");
    await physics().toBe(null);
  });
});
