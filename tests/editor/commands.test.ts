import { expect, test } from "vitest";
import { encodeText } from "../../src/base/bytes.ts";
import { InputError } from "../../src/base/errors.ts";
import { massOf, shapeBounds } from "../../src/scene/shape-geometry.ts";
import { lattice } from "../support/scenes.ts";
import { near, start } from "./support.ts";

const CART = [
  { id: 1, kind: "box", position: [0, 2], size: [4, 1] },
  { id: 2, kind: "circle", position: [1.5, 1.5], radius: 0.5 },
  { id: 3, kind: "hinge", a: 2, b: 1, at: [1.5, 1.5], motorSpeed: 2 },
  { id: 4, kind: "hinge", a: 1, at: [-1.5, 2] },
  { id: 5, kind: "spring", a: 1, atA: [0, 2], atB: [0, 5] },
  { id: 6, kind: "thruster", shape: 1, at: [-1, 2.25], angle: 0.5 },
];

test("moving shapes carries their pins to the background, and stretches their springs", async () => {
  const { run, anchors } = await start(CART);
  await run("transform", { ids: [1, 2], offset: [3, 1] });
  expect(anchors(4)).toEqual(
    near([
      [1.5, 3],
      [1.5, 3],
    ]),
  );
  expect(anchors(5)).toEqual(
    near([
      [3, 3],
      [0, 5],
    ]),
  );
});

test("a hinge that is moved alone takes hold of both shapes at its new place", async () => {
  const { run, anchors, find } = await start(CART);
  await run("transform", { ids: [3], offset: [0.1, 0.2] });
  expect(anchors(3)).toEqual(
    near([
      [1.6, 1.7],
      [1.6, 1.7],
    ]),
  );
  expect(find(2).position).toEqual(near([1.5, 1.5]));
});

test("mirroring and scaling a turned machine keeps its joints closed, and reverses its motor and thrust", async () => {
  const { run, anchors, find } = await start(CART);
  const ids = [1, 2, 5];
  await run("transform", { ids, angle: Math.PI / 2 });
  await run("transform", { ids, scale: [-2, 2] });
  expect(anchors(3)).toEqual(
    near([
      [3, 3],
      [3, 3],
    ]),
  );
  expect(anchors(4)).toEqual(
    near([
      [4, -3],
      [4, -3],
    ]),
  );
  expect([find(1).size, find(2).radius, find(3).motorSpeed, find(5).length]).toEqual(
    near([[8, 2], 1, -2, 6]),
  );
  expect(Math.cos(find(1).angle + find(6).angle)).toBeCloseTo(-Math.cos(Math.PI / 2 + 0.5), 4);
});

test("a circle that is stretched becomes an ellipse with the same id, and keeps its hinge", async () => {
  const { run, find, anchors } = await start(CART);
  await run("transform", { ids: [2], pivot: [1.5, 1.5], scale: [3, 1] });
  expect(find(2).kind).toBe("polygon");
  expect(shapeBounds(find(2))).toEqual(near([0, 1, 3, 2]));
  expect(anchors(3)).toEqual(
    near([
      [1.5, 1.5],
      [1.5, 1.5],
    ]),
  );
});

test("a scaled vertex object stays at its new size", async () => {
  const { run, find } = await start([lattice(4, 4, [0, 0.05], { id: 1 })]);
  await run("transform", { ids: [1], pivot: [0, 0.05], scale: [2, 2] });
  await run("step", { count: 30 });
  expect(find(1).vertices[6] - find(1).vertices[0]).toBeCloseTo(0.75, 2);
});

test("the knife conserves mass, and each joint goes with the piece that it is in", async () => {
  const { run, all, find, anchors } = await start(CART);
  await run("cut", {
    path: [
      [0.5, 0],
      [0.5, 2],
    ],
  });
  expect(all("polygon")).toEqual([]);
  await run("cut", {
    path: [
      [0.5, 0],
      [0.5, 4],
    ],
  });
  const pieces = all("polygon");
  expect(pieces.map(massOf)).toEqual(near([5, 3], 2));
  expect([find(4).a, find(3).b]).toEqual(pieces.map(({ id }) => id));
  expect(anchors(3)).toEqual(
    near([
      [1.5, 1.5],
      [1.5, 1.5],
    ]),
  );
});

test("the knife parts a vertex object, and a constraint follows its vertex", async () => {
  const { run, all, find } = await start([
    lattice(6, 2, [0, 1], { id: 1 }),
    { id: 2, kind: "anchor", a: 1, vertexA: 11 },
  ]);
  await run("cut", {
    path: [
      [0.44, 0],
      [0.44, 2],
    ],
  });
  const pieces = all("vertexObject");
  expect(pieces.map(({ vertexIds }) => vertexIds.length)).toEqual([8, 4]);
  expect([find(2).a, find(2).vertexA]).toEqual([pieces[1].id, 3]);
});

test.each([
  ["union", 7],
  ["intersect", 1],
  ["subtract", 3],
])("%s of two squares of area 4 that share 1 has area %d", async (operation, area) => {
  const { run, runtime, find } = await start([
    { id: 1, kind: "box", position: [0, 3], size: [2, 2], density: 1 },
    { id: 2, kind: "box", position: [1, 4], size: [2, 2] },
    { id: 3, kind: "hinge", a: 1, b: 2, at: [0.5, 3.5] },
  ]);
  await run("combine", { ids: [1, 2], operation });
  expect(runtime.world.toScene().entities).toHaveLength(1);
  expect(massOf(find(1))).toBeCloseTo(area, 4);
});

test("single vertices are boxed, extended, moved, copied and deleted", async () => {
  const { run, all, find } = await start([
    lattice(5, 1, [0, 1], { id: 1 }),
    { id: 2, kind: "heat", a: 1, vertexA: 2 },
  ]);
  const ring = [
    [0.2, 0],
    [0.3, 0],
    [0.3, 2],
    [0.2, 2],
  ];
  const middle = await run("thingsWithin", { ring, wantsParts: true });
  expect(middle.vertexIds).toEqual([find(1).vertexIds[2]]);
  const three = await run("extend", middle);
  expect(JSON.parse(await run("copy", three)).entities).toMatchObject([
    {
      rods: [
        [0, 1],
        [1, 2],
      ],
    },
    { kind: "heat", vertexA: 1 },
  ]);
  await run("transform", { ...middle, offset: [0, 0.5] });
  expect([...find(1).vertices].filter((_, index) => index % 2 === 1)).toEqual(near([1, 1, 1.5, 1, 1]));
  await run("erase", middle);
  expect(all("vertexObject").map(({ rods }) => rods.length / 2)).toEqual([1, 1]);
  expect(find(2)).toBeUndefined();
});

test("a copy has the joints within the selection and no others, and pastes as a machine of its own", async () => {
  const { run, find } = await start(CART);
  expect(JSON.parse(await run("copy", { ids: [2, 3] })).entities.map(({ id }) => id)).toEqual([2]);
  const bytes = encodeText(await run("copy", { ids: [1, 2] }));
  const { ids } = await run("insert", { bytes, at: [20, 5] });
  expect(ids).toHaveLength(CART.length);
  expect(find(ids[2])).toMatchObject({ kind: "hinge", a: ids[1], b: ids[0] });
});

test("merging restores the values of what is still there, and skips the rest", async () => {
  const { run, find } = await start([...CART, lattice(3, 3, [5, 1], { id: 7 })]);
  const [corner, ...others] = find(7).vertexIds;
  const models = [await run("copy", { ids: [1, 2] }), await run("copy", { ids: [7], vertexIds: [corner] })];
  await run("transform", { ids: [1, 2, 7], offset: [1, 0] });
  await run("erase", { ids: [2] });
  for (const model of models) await run("merge", { bytes: encodeText(model) });
  expect([find(1).position, find(2), find(3)]).toEqual([near([0, 2]), undefined, undefined]);
  expect([...find(7).vertices.slice(0, 4)]).toEqual(near([5, 1, 6.125, 1]));
  expect([...find(7).vertexIds]).toEqual([corner, ...others]);
  await expect(
    run("merge", { bytes: encodeText('{"jostle":1,"entities":[{"id":2,"kind":"circle"}]}') }),
  ).rejects.toThrow(/nothing/);
});

test("a revision with one bad part changes nothing", async () => {
  const { run, runtime } = await start(CART);
  const before = runtime.world.toScene();
  for (const put of [[{ id: 1, density: -1 }], [{ id: 99 }], [{ id: 3, kind: "box" }], [7], "all"])
    await expect(
      run("edit", { edit: { type: "revise", remove: [2], add: [{ kind: "box" }], put } }),
    ).rejects.toThrow(InputError);
  expect(runtime.world.toScene()).toEqual(before);
});

test("undo goes 250 gestures back", async () => {
  const { run, runtime } = await start(CART);
  const before = runtime.world.toScene();
  for (let count = 0; count < 250; count++) await run("transform", { ids: [1, 2], offset: [0.1, 0] });
  for (let count = 0; count < 250; count++) await run("undo");
  expect(runtime.world.toScene()).toEqual(before);
});

test("going back to the start keeps what can be undone, and drops the keys of the last run", async () => {
  const { run, runtime, find } = await start([
    CART[1],
    { kind: "hinge", a: 2, at: [1.5, 1.5], forwardKey: "a" },
  ]);
  await run("transform", { ids: [2], offset: [1, 0] });
  await run("step", { count: 5 });
  await run("key", { key: "a", isDown: true });
  await run("step", { count: 5 });
  await run("reset");
  await run("step", { count: 10 });
  expect(find(2).spin).toBeCloseTo(0, 3);
  await run("transform", { ids: [2], offset: [1, 0] });
  await run("reset");
  expect([runtime.world.stepCount, find(2).position]).toEqual([0, near([3.5, 1.5])]);
  await run("undo");
  await run("undo");
  await run("undo");
  expect(find(2).position).toEqual(near([1.5, 1.5]));
});
