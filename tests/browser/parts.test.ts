// Working on single vertices, rods and joints, as a builder of Phyz machines does.
import { expect, test } from "vitest";
import { describeInBrowser, exercises } from "../support/browser.ts";
import { Editor, near, until } from "../support/editor.ts";

const chain = (id, ...vertices) => ({
  id,
  kind: "vertexObject",
  vertices,
  rods: vertices.slice(1).map((_, place) => [place, place + 1]),
});

const ROW = chain(1, [-1.5, 3], [-0.5, 3], [0.5, 3], [0.5, 4]);

describeInBrowser("the parts of objects", ({ openApp }) => {
  test("the inspector and the commands act on just the chosen vertices and links", async () => {
    exercises("Replace rods with springs");
    const editor = await Editor.openWith(openApp, [ROW, { id: 2, kind: "anchor", a: 1, vertexA: 0 }]);
    await editor.keys("w");
    await editor.press("Lasso");
    await editor.drag([-1.7, 2.5], [0, 2.5], [0, 3.5], [-1.7, 3.5]);
    await editor.keys("i");
    await editor.type("Position y", "2");
    await editor.type("Velocity x", "3");
    await editor.type("Length", "0.75");
    await editor.menu("Selection", "Replace rods with sticks");
    await editor.type("Explosiveness", "7");
    const { vertices, velocity, velocities, ...object } = await editor.find(1);
    expect(vertices).toEqual(near([-1.5, 2, -0.5, 2, 0.5, 3, 0.5, 4], 3));
    expect([0, 2, 4, 6].map((at) => velocity[0] + velocities[at])).toEqual(near([3, 3, 0, 0], 3));
    expect(object).toMatchObject({
      sticks: [0, 1],
      stickLengths: [0.75],
      explosiveness: 7,
      rods: [1, 2, 2, 3],
    });
    await editor.press("Anchor");
    expect(await editor.field("Point y").inputValue()).toBe("2");

    await editor.keys("F2", "Escape");
    await editor.click([0.5, 3.5]);
    await editor.menu("Selection", "Replace rods with springs");
    expect(await editor.last()).toMatchObject({ kind: "spring", vertexA: 2, vertexB: 3, length: 1 });
    await editor.keys("Escape");
    await editor.click([0, 2.5]);
    await editor.keys("Delete");
    expect((await editor.entities("vertexObject")).flatMap(({ rods }) => rods)).toEqual([]);
    expect((await editor.entities("vertexObject")).flatMap(({ vertexIds }) => vertexIds)).toHaveLength(4);
  });

  test("one spring is made to follow another, and takes its length", async () => {
    const vertex = (id, x, y) => ({ id, kind: "vertexObject", vertices: [[x, y]] });
    const editor = await Editor.openWith(openApp, [
      vertex(1, -1, 4),
      vertex(2, -1, 2),
      { id: 3, kind: "anchor", a: 1 },
    ]);
    await editor.keys("s");
    await editor.drag([-1, 4], [0.5, 4]);
    await editor.drag([-1, 2], [0, 2]);
    await editor.keys("i");
    await editor.page.getByRole("combobox", { name: "Follows" }).selectOption({ index: 1 });
    await editor.type("Damping", "0.4");
    await editor.run(2);
    expect((await editor.find(2)).vertices).toEqual(near([-1.5, 2]));
  });

  test("rods, sticks and slots join vertices, and pins and springs join them to masses", async () => {
    exercises("Rod", "Stick", "Slot along vertices");
    const positions = [
      [300, 100],
      [400, 100],
    ];
    const editor = await Editor.openWith(openApp, [
      ...[
        [0, 3],
        [1, 3],
        [2, 3],
        [3, 1],
      ].map((point, index) => chain(index + 1, point)),
      { id: 5, kind: "springModel", positions },
    ]);
    const uses = async (tool, points, made) => {
      await editor.command(`${tool} tool`);
      await editor.drag(...points);
      expect(await editor.last()).toMatchObject(made);
    };
    await editor.command("Slot along vertices tool");
    await editor.click([2, 3]);
    await editor.drag([0, 3], [1, 3]);
    expect(await editor.last()).toMatchObject({ kind: "slot", direction: "vertices", a: 3, b: 1, c: 2 });
    await editor.press("Rod");
    await editor.drag([0, 3], [1, 3]);
    await editor.press("Stick");
    await editor.drag([1, 3], [2, 3]);
    expect(await editor.find(1)).toMatchObject({ rods: [0, 1], sticks: [1, 2] });

    await uses("Pin", [[3, 1]], { kind: "pin", a: 5, massA: 1, b: 4 });
    await uses(
      "Spring",
      [
        [2, 3],
        [4, 1],
      ],
      { kind: "spring", vertexA: 2, b: 5, massB: 2 },
    );
    await uses(
      "Spring",
      [
        [4, 1],
        [0, 3],
      ],
      { kind: "spring", a: 5, massA: 2, b: 1, vertexB: 0 },
    );
    await uses(
      "Spring",
      [
        [4, 1],
        [5, 4],
      ],
      { kind: "spring", massA: 2, b: null },
    );
    await uses("Pin", [[4, 1]], { kind: "pin", massA: 2, b: null });

    await editor.keys("v", "Escape");
    for (const [point, kind, left] of [
      [[4, 1], "pin", 1],
      [[4.5, 2.5], "spring", 2],
      [[2.5, 2.5], "spring", 1],
    ]) {
      await editor.click(point);
      await editor.keys("Delete");
      expect(await editor.entities(kind)).toHaveLength(left);
    }
  });

  test("with Edit off, arrows and the pointer pull the selection, and what is in its way gives", async () => {
    const editor = await Editor.openWith(openApp, [
      { id: 1, kind: "box", position: [0, 1], restitution: 0 },
      { id: 2, kind: "box", position: [1.1, 1], restitution: 0 },
      { ...ROW, id: 3 },
    ]);
    await editor.keys("Shift+D", "F5");
    await editor.click([0, 1]);
    expect(await editor.selection()).toEqual([1]);
    await editor.keys("Shift+ArrowRight");
    await until(async () => (await editor.find(2)).velocity[0]).toBeGreaterThan(0.1);
    await until(async () => (await editor.find(1)).position).toEqual(near([0.25, 1]));

    await editor.keys("F2");
    await editor.hover([0.5, 4]);
    await editor.page.mouse.down();
    await editor.hover([2.5, 4]);
    await until(async () => (await editor.find(3)).vertices.slice(6)).toEqual(near([2.5, 4]));
    await editor.page.mouse.up();
    const { vertices, rodLengths } = await editor.find(3);
    expect(vertices[0]).toBeGreaterThan(-1.2);
    expect(rodLengths).toEqual([1, 1, 1]);

    await editor.keys("F5", "Escape", "Control+a", "Shift+F");
    const [before, centre] = [await editor.find(3), (await editor.view()).center];
    await editor.keys("Shift+ArrowUp");
    expect((await editor.view()).center).toEqual(centre);
    expect((await editor.find(3)).vertices[1]).toBeCloseTo(before.vertices[1] + 0.25);
    await editor.keys("F5");
    for (let press = 0; press < 4; press++) await editor.keys("Shift+ArrowUp");
    await until(async () => (await editor.view()).center[1]).toBeGreaterThan(centre[1] + 0.8);
  });
});
