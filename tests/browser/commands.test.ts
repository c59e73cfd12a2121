// The commands and tools that no larger story takes in.
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { chooseFile, describeInBrowser, execute, exercises } from "../support/browser.ts";
import { Editor, near, until } from "../support/editor.ts";

const DEGREE = Math.PI / 180;
const box = (id, position, more) => ({ id, kind: "box", position, ...more });

describeInBrowser("commands", ({ openApp }) => {
  test("arrows nudge, turn and pan", async () => {
    exercises("Nudge or pan left", "Nudge or pan right", "Nudge or pan up", "Nudge or pan down");
    exercises("Turn 1° left", "Turn 1° right", "Turn 15° left", "Turn 15° right", "Select nothing");
    const editor = await Editor.openWith(openApp, [box(1, [1, 2])]);
    const arrows = [
      ["ArrowLeft", [-1, 0], 1],
      ["ArrowRight", [1, 0], -1],
      ["ArrowUp", [0, 1], 15],
      ["ArrowDown", [0, -1], -15],
    ];
    await editor.click([1, 2]);
    for (const [key, [x, y], degrees] of arrows) {
      const { position, angle } = await editor.last();
      await editor.keys(key, `Control+${key}`);
      expect(await editor.last()).toMatchObject({
        position: near([position[0] + 0.0125 * x, position[1] + 0.0125 * y], 4),
        angle: expect.closeTo(angle + degrees * DEGREE, 4),
      });
    }
    await editor.keys("Escape");
    expect(await editor.selection()).toEqual([]);
    for (const [key, [x, y]] of arrows) {
      const { center, zoom } = await editor.view();
      await editor.keys(key);
      expect((await editor.view()).center).toEqual(
        near([center[0] + (40 * x) / zoom, center[1] + (40 * y) / zoom], 4),
      );
    }
  });

  test("shapes are fastened, loosened, frozen and converted, also from the right button's menu", async () => {
    exercises("Hinge at the centre", "Glue together", "Loosen", "Properties", "Freeze", "Relax");
    exercises("Convert to vertices", "Convert to water");
    const editor = await Editor.openWith(openApp, [
      box(1, [0, 2], { size: [3, 1], velocity: [1, 0], spin: 2 }),
      box(2, [1, 2], { size: [0.5, 2] }),
      { id: 3, kind: "spring", a: 2, atA: [1, 2.9], atB: [1, 4.9], length: 1 },
    ]);
    const choose = async (point, name) => {
      await editor.page.mouse.click(...(await editor.onScreen([point]))[0], { button: "right" });
      await editor.page.getByRole("menuitem", { name }).click();
      await editor.settle();
    };
    await choose([1, 1.2], "Hinge at the centre");
    expect(await editor.last()).toMatchObject({ kind: "hinge", a: 2, b: 1, anchorB: near([1, 0]) });
    await editor.keys("Control+a");
    await choose([-1, 2], "Freeze");
    expect(await editor.find(1)).toMatchObject({ velocity: [0, 0], spin: 0 });
    await editor.menu("Selection", "Relax");
    expect((await editor.find(3)).length).toBeCloseTo(2);
    await editor.menu("Selection", "Glue together");
    expect((await editor.entities("box")).map(({ body }) => body)).toEqual([1, 1]);
    await editor.keys("Escape");
    await choose([1, 1.2], "Loosen");
    expect(await editor.entities()).toMatchObject([{ body: 1 }, { body: null }]);
    await choose([1, 1.2], "Convert to water");
    await until(async () => (await editor.last("water"))?.particles.length / 2).toBe(100);
    await choose([-1, 2], "Convert to vertices");
    await until(async () => (await editor.last("vertexObject"))?.vertexIds.length).toBe(24 * 8);
    await choose([-1, 2], "Properties");
    await editor.type("Position y", "4");
    expect(Math.min(...(await editor.last("vertexObject")).vertices.filter((_, at) => at % 2))).toBeCloseTo(
      3.56,
    );
  });

  test("the world's switches, its pace, its run and its cards", async () => {
    exercises(
      "Breakable constraints",
      "Multithreading",
      "Slower",
      "Faster",
      "Add a keyframe",
      "Save the run",
    );
    exercises("Lockstep: 1 step a frame", "Lockstep: 2 steps a frame", "Lockstep: 5 steps a frame");
    exercises("About this scene", "Gallery…", "Record…");
    const editor = await Editor.openWith(openApp, [box(1, [1, 2])], { author: "Somebody" });
    const { page } = editor;
    const world = async () => (await execute(page, { type: "scene" })).world;
    for (const [label, name] of [
      ["Breakable constraints", "breakable"],
      ["Multithreading", "multithreading"],
    ]) {
      const before = (await world())[name];
      await editor.menu("Simulation", label);
      expect((await world())[name]).toBe(!before);
    }
    const speed = () => page.evaluate(() => jostleApp.client.speed.value);
    await editor.keys("[");
    expect(await speed()).toBe(0.5);
    await editor.keys("]", "]");
    expect(await speed()).toBe(2);

    await editor.click([1, 2]);
    await editor.keys("Shift+K");
    await until(() => editor.last()).toMatchObject({ kind: "animation", shape: 1 });

    for (const [steps, words] of [
      [5, "5 steps"],
      [2, "2 steps"],
      [1, "1 step"],
    ]) {
      await editor.menu("Simulation", `Lockstep: ${words} a frame`);
      const before = await execute(page, { type: "status" });
      await editor.run(0.1);
      const { step, playedFrames } = await execute(page, { type: "status" });
      expect(step - before.step).toBe(steps * (playedFrames - before.playedFrames));
    }

    await page.getByText("By Somebody").waitFor();
    await editor.menu("View", "About this scene");
    expect(await page.getByText("By Somebody").count()).toBe(0);
    await editor.menu("File", "Record…");
    await editor.button("Start recording").waitFor();
    await editor.keys("Escape");

    const { hash, steps } = await execute(page, { type: "report" });
    const run = await editor.downloaded(() => editor.menu("File", "Save the run"), null);
    await editor.menu("File", "Gallery…");
    await page.getByRole("button", { name: "Newton's cradle" }).click();
    await page.getByRole("heading", { level: 1, name: "Newton's cradle" }).waitFor();
    await chooseFile(page, "kept", run);
    await page.getByText("By Somebody").waitFor();
    await editor.press("Pause");
    await execute(page, { type: "seek", step: steps });
    expect((await execute(page, { type: "report" })).hash).toBe(hash);
  });

  test("arrows, a protractor and a note are placed", async () => {
    exercises("Arrows", "Protractor", "Note");
    const editor = await Editor.openWith(openApp, [box(1, [0, 1])]);
    await editor.command("Protractor tool");
    await editor.drag([1, 3], [3, 3]);
    await editor.click([1, 5]);
    expect(await editor.last()).toMatchObject({ corner: near([1, 3]), from: near([3, 3]), to: near([1, 5]) });
    await editor.press("Arrows");
    await editor.click([0, 1]);
    expect(await editor.last()).toMatchObject({ kind: "arrows", subject: 1 });
    await editor.click([0, 1]);
    expect(await editor.entities("arrows")).toEqual([]);
    await editor.press("Note");
    await editor.click([-1, 4]);
    expect(await editor.last()).toMatchObject({ kind: "note", position: near([-1, 4]) });
  });

  test("cells are cooled, shown by their heat, saved as a picture, and mirrored and stretched with their grid", async () => {
    exercises("Cool cells", "Heat view of sand", "Save the sand drawing as PNG");
    const grid = {
      id: 1,
      kind: "sand",
      origin: [0, 1],
      size: [80, 40],
      fill: [{ element: "Metal", rect: [0, 1, 0.5, 2] }],
    };
    const editor = await Editor.openWith(openApp, [grid]);
    const cellAt = (at) => execute(editor.page, { type: "query", id: 1, question: { at } });
    await editor.command("Heat cells");
    for (let dab = 0; dab < 3; dab++) await editor.click([0.25, 1.5]);
    const { heat } = await cellAt([0.25, 1.5]);
    await editor.press("Cool cells");
    await editor.click([0.25, 1.5]);
    expect((await cellAt([0.25, 1.5])).heat).toBe(heat - 8);
    await editor.menu("View", "Heat view of sand");
    expect((await editor.last()).view).toBe("heat");

    await editor.keys("F1");
    await editor.click([0.25, 1.5]);
    await editor.keys("Shift+H");
    expect(await cellAt([1.75, 1.5])).toMatchObject({ element: "Metal", heat: heat - 8 });
    const margin = 8 / (await editor.view()).zoom;
    await editor.drag([2 + margin, 1.5], [4 + margin, 1.5]);
    expect((await cellAt([3.1, 1.5])).element).toBe("Metal");
    const { width, height } = decode(await editor.downloaded(() => editor.command("drawing as PNG"), null));
    expect([width, height]).toEqual([expect.closeTo(160, -0.6), 40]);
  });

  test("masses are chosen, made the centre, duplicated and unlinked", async () => {
    exercises("Select all masses", "Make the centre", "Duplicate masses", "Unlink masses");
    const positions = [
      [0, 200],
      [100, 200],
    ];
    const editor = await Editor.openWith(openApp, [{ kind: "springModel", positions, springs: [[0, 1]] }]);
    await editor.keys("F2");
    await editor.click([1, 2]);
    await editor.keys("i");
    await editor.press("Make the centre");
    expect((await editor.last()).centerMass).toBe(1);
    await editor.press("Select all masses");
    await editor.press("Duplicate masses");
    await editor.settle();
    expect(await editor.last()).toMatchObject({ massIds: [1, 2, 3, 4], springs: [0, 1, 2, 3] });
    await editor.press("Unlink masses");
    expect((await editor.last()).springs).toEqual([0, 1]);
  });
});
