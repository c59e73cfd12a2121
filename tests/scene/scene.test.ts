import { expect, test } from "vitest";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { readScene } from "../../src/scene/scene.ts";
import { worldOf } from "../support/measure.ts";
import { lattice, mixedScene } from "../support/scenes.ts";

test("a world that has run saves and opens without loss", async () => {
  const world = await worldOf(mixedScene().entities);
  world.step(120);
  const { bytes } = saveFile(world.toScene());
  expect(new TextDecoder().decode(bytes)).toContain('"packed"');
  const reopened = openFile(bytes).scene;
  expect(JSON.stringify(reopened)).toBe(JSON.stringify(world.toScene()));
});

test.each([
  [{ kind: "bx" }, 'unknown kind "bx"; did you mean "box"?'],
  [{ kind: "circle", radius: -1 }, "circle 1: radius must be a number from"],
  [{ kind: "box", position: [0, "nan"] }, "position[1] must be"],
  [{ kind: "polygon" }, "rings is missing"],
  [
    {
      kind: "polygon",
      rings: [
        [
          [0, 0],
          [1, 1],
          [2, 2],
        ],
      ],
    },
    "enclose no area",
  ],
  [{ kind: "hinge", a: 7 }, "there is no entity 7"],
  [{ kind: "vertexObject", vertices: [[0, 0]], rods: [[0, 1]] }, "needs vertex 1"],
  [{ kind: "vertexObject", vertices: { packed: "f32", data: "AAAA" } }, "damaged"],
])("%j is refused", (entity, message) => {
  expect(() => readScene({ entities: [entity] })).toThrow(message);
});

test("two entities may not share an id", () => {
  expect(() =>
    readScene({
      entities: [
        { id: 1, kind: "box" },
        { id: 1, kind: "box" },
      ],
    }),
  ).toThrow("the id 1");
});

test("a misspelt property is named, and kept", () => {
  const warnings = [];
  const scene = readScene({ entities: [{ kind: "box", densty: 5 }] }, (message) => warnings.push(message));
  expect(warnings).toEqual(['box 1: unknown property "densty"; did you mean "density"?']);
  expect(new TextDecoder().decode(saveFile(scene).bytes)).toContain('"densty":5');
});

test("ids are never reused, also after saving", async () => {
  const world = await worldOf([lattice(2, 2, [0, 1])]);
  const [first] = world.edit({ type: "add", entities: [{ kind: "box" }] });
  const { vertexIds, rodIds } = world.find(1);
  expect(new Set([1, first, ...vertexIds, ...rodIds]).size).toBe(2 + 4 + 6);
  world.edit({ type: "remove", ids: [first] });
  expect(openFile(saveFile(world.toScene()).bytes).scene.nextId).toBeGreaterThan(first);
});

test("added entities refer to each other under their new ids, and go with their shape", async () => {
  const world = await worldOf([{ id: 1, kind: "box" }]);
  const [shape, hinge] = world.edit({
    type: "add",
    entities: [
      { id: 1, kind: "circle" },
      { kind: "hinge", a: 1, at: [0, 0] },
    ],
  });
  expect(world.find(hinge).a).toBe(shape);
  world.edit({ type: "remove", ids: [shape] });
  expect(world.toScene().entities.map(({ id }) => id)).toEqual([1]);
});

test.each([
  { type: "set", ids: [1, 3], values: { size: [1, 1] } },
  { type: "set", ids: [1], values: { density: -1 } },
  { type: "remove", ids: [1, 99_999] },
  { type: "add", entities: [{ kind: "box" }, { kind: "hinge", a: 99_999 }] },
  { type: "settings", values: { frameRate: 0 } },
  { type: "explode" },
])("the refused edit %j changes nothing", async (edit) => {
  const world = await worldOf(mixedScene().entities);
  const before = JSON.stringify(world.toScene());
  expect(() => world.edit(edit)).toThrow(expect.objectContaining({ name: "InputError" }));
  expect(JSON.stringify(world.toScene())).toBe(before);
});

test("a move turns about its pivot and then shifts", async () => {
  const world = await worldOf([{ id: 1, kind: "box", position: [2, 1] }]);
  world.edit({ type: "move", ids: [1], angle: Math.PI / 2, pivot: [1, 1], offset: [0, 3] });
  expect(world.find(1)).toMatchObject({
    position: [expect.closeTo(1), expect.closeTo(5)],
    angle: expect.closeTo(Math.PI / 2),
  });
});
