import { expect, test } from "vitest";
import { massOf } from "../../src/scene/shape-geometry.ts";
import { describeInBrowser, exercises } from "../support/browser.ts";
import { Editor, near, until, WINDOW } from "../support/editor.ts";
import { png } from "../support/pictures.ts";

const areaOf = (shape) => massOf(shape) / shape.density;

describeInBrowser("the editor's tools", ({ openApp }) => {
  test("drawing, in each of its modes", async () => {
    exercises("Ellipse", "Freehand", "Polygon", "Line", "Brush", "Rectangle", "Snap to grid", "Undo");
    const editor = await Editor.open(openApp);
    const drawnArea = async (key, ...steps) => {
      await editor.keys(key);
      await editor.drag(...steps);
      const shape = await editor.last();
      await editor.keys("Control+z");
      expect(await editor.entities()).toEqual([]);
      return shape && areaOf(shape);
    };
    const triangle = [[0, 1], [2, 1], "Control", [2, 3]];
    const halfDisc = [[0, 3], [0, 1], "a", "Alt", [2, 1], "Enter"];
    const areas = [
      await drawnArea("e", [0, 1], [4, 3]),
      await drawnArea("d", [0, 1], [2, 1], [2, 3], [0, 3]),
      await drawnArea("p", ...triangle),
      await drawnArea("p", ...triangle, "Control", [0, 5], "Control", "Backspace", [0, 3]),
      await drawnArea("p", ...halfDisc),
      // Bent the other way, the half disc covers 1.285 m² of the triangle, and the even-odd rule takes that out twice.
      await drawnArea("p", ...halfDisc, "Tab", "q", "w"),
      await drawnArea("l", [0, 1], [3, 5]),
      await drawnArea("b", [0, 1], [2, 1], [2, 3]),
    ];
    expect(areas).toEqual(
      near([2 * Math.PI, 4, 2, 4, 2 + Math.PI / 2, 2 + Math.PI / 2 - 2 * 1.285, 1, 0.83]),
    );
    expect(await drawnArea("p", ...triangle, "Escape")).toBeUndefined();

    for (const corner of [
      [0, 1],
      [3, 1],
      [0, 3],
      [0, 1],
    ])
      await editor.click(corner);
    expect(areaOf(await editor.last())).toBeCloseTo(3, 1);

    await editor.keys("r");
    await editor.holding("Shift", () => editor.drag([3.04, 1.07], [4.45, 1.96]));
    expect((await editor.last()).size).toEqual([1.5, 1]);
    await editor.keys("#");
    await editor.page.getByRole("combobox", { name: "Made of" }).selectOption("Steel");
    await editor.press("Green");
    await editor.drag([3.04, 3.07], [3.45, 3.46]);
    expect(await editor.last()).toMatchObject({
      size: [0.5, 0.5],
      density: 7.8,
      color: [0.42, 0.75, 0.45, 1],
    });
  });

  test("joints, attachments and ready-made parts", async () => {
    exercises(
      "Hinge",
      "Fixjoint",
      "Slider",
      "Spring",
      "Thruster",
      "Pen",
      "Laser",
      "Text",
      "Plane",
      "Chain",
      "Knife",
      "Eraser",
    );
    exercises("Select all", "Union", "Subtract the front shape", "Intersect");
    const editor = await Editor.open(openApp);
    await editor.keys("r");
    await editor.drag([0, 1], [2, 2]);
    await editor.drag([1.5, 1.5], [3.5, 2.5]);
    const uses = [
      ["Hinge", [[1.75, 1.75]], { kind: "hinge", a: 2, b: 1, anchorB: near([0.75, 0.25]) }],
      ["Fixjoint", [[0.5, 1.5]], { kind: "fixjoint", a: 1, b: null }],
      [
        "Slider",
        [
          [3, 2],
          [3, 3],
        ],
        { kind: "slider", a: 2, axis: expect.closeTo(Math.PI / 2, 1) },
      ],
      [
        "Spring",
        [
          [0.5, 1.5],
          [0.5, 4.5],
        ],
        { kind: "spring", a: 1, b: null, length: expect.closeTo(3, 1) },
      ],
      [
        "Thruster",
        [
          [3, 2],
          [2, 2],
        ],
        { kind: "thruster", shape: 2, angle: expect.closeTo(Math.PI, 1) },
      ],
      ["Pen", [[3, 2]], { kind: "pen", shape: 2, anchor: near([0.5, 0]) }],
      [
        "Laser",
        [
          [4, 4],
          [5, 5],
        ],
        { kind: "laser", shape: null, angle: expect.closeTo(Math.PI / 4, 1) },
      ],
      ["Text", [[2, 5]], { kind: "box", text: "Hello", static: true }],
      [
        "Plane",
        [
          [5, 1],
          [4, 1],
        ],
        { kind: "plane", angle: expect.closeTo(Math.PI, 1) },
      ],
      [
        "Chain",
        [
          [1, 4.5],
          [3, 4.5],
          [3, 2],
        ],
        { kind: "hinge", b: expect.any(Number), a: 2 },
      ],
    ];
    for (const [tool, points, made] of uses) {
      await editor.command(`${tool} tool`);
      await editor.drag(...points);
      expect(await editor.last()).toMatchObject(made);
      await editor.keys("Control+z");
    }
    await editor.keys("j");
    await editor.click([4, 4]);
    expect(await editor.page.getByRole("alert").textContent()).toMatch(/on a shape, a vertex or a mass/);

    await editor.keys("k");
    await editor.drag([0.5, 0.5], [0.5, 2.5]);
    expect(await editor.page.getByRole("alert").count()).toBe(0);
    expect((await editor.entities("polygon")).map(areaOf)).toEqual(near([1.5, 0.5]));
    await editor.press("Eraser");
    await editor.drag([0.25, 1.25], [1, 1.25]);
    expect(await editor.entities()).toHaveLength(1);
    await editor.keys("Control+z", "Control+z");
    for (const [name, area] of [
      ["Union", 3.75],
      ["Subtract the front shape", 1.75],
      ["Intersect", 0.25],
    ]) {
      await editor.keys("Control+a");
      await editor.menu("Selection", name);
      expect((await editor.entities()).map(areaOf)).toEqual(near([area]));
      await editor.keys("Control+z");
    }
  });

  test("selecting, moving and arranging", async () => {
    exercises("Select", "Lasso", "Extend the selection", "Group", "Ungroup", "Duplicate", "Delete");
    exercises("Mirror left to right", "Mirror top to bottom", "Send to the back", "Bring to the front");
    exercises("Follow with the camera", "Zoom in", "Zoom out", "Usual zoom", "Fit the scene");
    const editor = await Editor.open(openApp);
    const { page } = editor;
    await editor.keys("r");
    for (const corner of [
      [0, 1],
      [1, 1.5],
      [4, 1],
    ])
      await editor.drag(corner, [corner[0] + 1.5, corner[1] + 1]);
    await editor.keys("j");
    await editor.click([1.1, 1.6]);
    await editor.keys("F1", "Escape");
    const selects = async (ids, gesture) => {
      await gesture;
      await until(async () => (await editor.selection()).toSorted()).toEqual(ids);
    };
    await selects([2], editor.click([1.4, 1.9]));
    await editor.keys("Escape", "Tab");
    await selects([1], editor.click([1.4, 1.9]));
    await selects([1, 2, 4], editor.keys("Control+e"));
    await selects(
      [1, 2, 3, 4],
      editor.holding("Control", () => editor.click([4.5, 1.5])),
    );
    await selects([1, 2, 4], page.mouse.dblclick(...(await editor.onScreen([[0.5, 1.3]]))[0]));
    await selects([3], editor.drag([3.5, 3], [5.8, 0.6]));
    await editor.press("Lasso");
    await selects([1, 2, 4], editor.drag([-0.5, 0.5], [3, 0.5], [3, 3], [-0.5, 3]));
    await editor.keys("Control+g", "Escape", "F1");
    await selects([1, 2, 4], editor.click([0.5, 1.3]));
    await editor.keys("Control+Shift+g", "Escape");
    await selects([1], editor.click([0.5, 1.3]));

    const third = async () => (await editor.entities("box"))[2];
    await editor.drag([4.75, 1.5], [4.5, 2], "Escape");
    expect((await third()).position).toEqual(near([4.75, 1.5]));
    await editor.drag([4.75, 1.5], [4.5, 2], [3, 4]);
    expect((await third()).position).toEqual(near([3, 4]));
    const margin = 8 / (await editor.view()).zoom;
    await editor.drag([3.75 + margin, 4], [5.25 + margin, 4]);
    expect((await third()).size).toEqual(near([3, 1]));
    await editor.drag([3.75, 4.5 + 3.75 * margin], [3, 4.6], [2, 4]);
    const turned = await third();
    expect(turned.angle).toBeCloseTo(Math.PI / 2, 1);
    await editor.keys("Control+ArrowUp", "Control+ArrowRight", "ArrowLeft", "Shift+H");
    expect(await third()).toMatchObject({
      angle: expect.closeTo(-turned.angle - (14 * Math.PI) / 180, 4),
      position: near([turned.position[0] - 0.0125, turned.position[1]], 4),
    });
    await editor.keys("Shift+V", "Control+[");
    expect(await third()).toMatchObject({
      angle: expect.closeTo(turned.angle + (14 * Math.PI) / 180, 4),
      depth: -1,
    });
    await editor.keys("Control+]", "Control+d");
    expect((await editor.entities("box")).map(({ depth }) => depth)).toEqual([0, 0, 1, 1]);
    await page.mouse.click(...(await editor.onScreen([[3.9, 4.2]]))[0], { button: "right" });
    await page.getByRole("menuitem", { name: "Delete" }).click();
    await editor.holding("Control", () => editor.drag([0.5, 1.3], [0.5, 2], [0.5, 4]));
    expect((await editor.entities("box")).map(({ position }) => position[1])).toEqual(near([1.5, 2, 4, 4.2]));
    await editor.keys("Control+z", "Control+y");
    await selects([7], editor.click([0.5, 4.2]));
    await editor.keys("Shift+F");
    expect(await editor.last()).toMatchObject({ kind: "group", name: "tracked" });
    await editor.keys("Shift+F", "Escape");

    const before = await editor.view();
    await editor.keys("ArrowRight", "PageUp", "PageUp", "PageDown");
    await page.mouse.move(600, 300);
    await page.mouse.down({ button: "right" });
    await page.mouse.move(600, 350);
    await page.mouse.up({ button: "right" });
    const { center, zoom } = await editor.view();
    expect([...center, zoom]).toEqual(
      near([before.center[0] + 40 / before.zoom, before.center[1] + 50 / zoom, 1.25 * before.zoom]),
    );
    await editor.keys("Home");
    expect((await editor.view()).zoom).toBeCloseTo(80);
    await editor.keys("f");
    expect((await editor.view()).center[0]).toBeCloseTo(2.1, 0);
  });

  test("single vertices, and pulling through the physics with Edit off", async () => {
    exercises("Select parts", "Edit mode: dragging ignores physics");
    const editor = await Editor.open(openApp);
    await editor.keys("l");
    await editor.press("Vertex object");
    await editor.holding("Shift", () => editor.drag([0, 1], [1, 1]));
    await editor.keys("F2", "Escape");
    await editor.drag([0.7, 1.5], [1.5, 0.5]);
    await editor.keys("Control+e", "ArrowUp");
    const heights = (await editor.last()).vertices.filter((_, index) => index % 2 === 1);
    expect(heights).toEqual(near([1, 1, 1, 1, 1, 1.0125, 1.0125, 1.0125, 1.0125], 3));
    await editor.keys("Delete");
    expect((await editor.last()).vertexIds).toHaveLength(5);

    await editor.keys("c");
    await editor.press("Solid");
    await editor.drag([3, 0.5], [3.5, 0.5]);
    await editor.keys("F3", "Space");
    await editor.hover([3, 0.5]);
    await editor.page.mouse.down();
    await editor.hover([3, 2]);
    await until(async () => (await editor.last()).position).toEqual(near([3, 2]));
    expect(await editor.button("Pause").count()).toBe(1);
  });

  test("the clipboard and files", async () => {
    exercises("Copy", "Cut", "Paste", "Paste and merge", "Open…", "Insert…", "Merge…", "Export…");
    exercises("Save", "Save the start", "Save the selection");
    const editor = await Editor.open(openApp, {
      ...WINDOW,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const { page } = editor;
    const count = () => until(async () => (await editor.entities()).length);
    await editor.keys("r");
    await editor.drag([0, 1], [1, 2]);
    await editor.keys("Control+c");
    await until(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/"kind":"box"/);
    const model = await editor.downloaded(() => editor.menu("File", "Save the selection"));
    for (const merge of [
      () => editor.menu("Edit", "Paste and merge"),
      () => editor.upload(() => editor.menu("File", "Merge…"), model),
    ]) {
      await editor.keys("Control+ArrowUp");
      await merge();
      await until(async () => (await editor.last()).angle).toBe(0);
    }
    await editor.hover([3, 3]);
    await editor.keys("Control+x", "Control+v");
    await until(async () => (await editor.entities()).map(({ position }) => position)).toEqual(
      near([[3, 3]]),
    );
    await page.evaluate(() => navigator.clipboard.writeText("Scene.addCircle { radius = 0.75 };"));
    await editor.hover([1, 4]);
    await editor.keys("Control+v");
    await until(() => editor.last()).toMatchObject({ kind: "circle", radius: 0.75, position: near([1, 4]) });
    const picture = [
      ...png(8, 8, (x, y) =>
        Math.max(Math.abs(x - 3.5), Math.abs(y - 3.5)) < 2 ? [200, 0, 0] : [255, 255, 255],
      ),
    ];
    await page.evaluate(
      (bytes) =>
        navigator.clipboard.write([
          new ClipboardItem({ "image/png": new Blob([new Uint8Array(bytes)], { type: "image/png" }) }),
        ]),
      picture,
    );
    await editor.menu("Edit", "Paste");
    await until(async () => (await editor.last()).vertexIds?.length).toBe(16);
    await editor.upload(() => editor.keys("Control+i"), model);
    await count().toBe(4);

    await editor.run(0.2);
    const heightIn = (text) => JSON.parse(text).entities[0].position[1];
    expect(heightIn(await editor.downloaded(() => editor.menu("File", "Save the start")))).toBeCloseTo(3, 1);
    expect(heightIn(await editor.save())).toBeLessThan(2.9);
    await editor.menu("File", "Export…");
    expect(await editor.downloaded(() => editor.press(".phn"))).toMatch(/Scene\.addCircle/);

    await editor.upload(() => editor.keys("Control+o"), model);
    await count().toBe(1);
    await editor.button("Pause").waitFor();
    await editor.keys("Control+z");
    await count().toBe(4);
  });
});
