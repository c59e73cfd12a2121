import { expect, test } from "vitest";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { FREE_SPACE, worldOf } from "../support/measure.ts";

const logic = (id, operation, rest = {}) => ({ id, kind: "logic", operation, ...rest });
const registers = (...values) => values.map((v, index) => logic(index + 1, "register", { v }));

test.each([
  ["add", [2, 3, 4], 9],
  ["subtract", [2, 3, 4], -5],
  ["multiply", [2, 3, 4], 24],
  ["divide", [3, 4], 0.75],
  ["divide", [3, 0], Infinity],
  ["divide", [0, 0], 0],
  ["increment", [6], 7],
  ["compare", [1, 2], 1],
  ["compare", [2, 2], 0],
  ["select", [-1, 5, 6], 5],
  ["select", [0, 5, 6], 6],
  ["display", [8], 8],
])("%s of %j is %d", async (operation, values, result) => {
  const world = await worldOf([
    ...registers(...values),
    logic(9, operation, { inputs: values.map((_, index) => index + 1) }),
  ]);
  world.step();
  expect(world.find(9).v).toBe(result);
});

test("a value crosses a long chain in one step, whatever the order of the ids", async () => {
  const chain = Array.from({ length: 5000 }, (_, index) =>
    logic(index + 1, "increment", { inputs: [index + 2] }),
  );
  const world = await worldOf([...chain, logic(5001, "register")]);
  world.step();
  expect(world.find(1).v).toBe(5000);
});

test("enabled, edge and pc decide when a component runs", async () => {
  const world = await worldOf([
    logic(1, "increment", { inputs: [1], edge: 1 }),
    logic(2, "increment", { enabled: false }),
    logic(3, "clock", { pc: 1, edge: 7 }),
    logic(4, "register", { v: 0.5 }),
    logic(5, "multiply", { v: 1, inputs: [5, 4], edge: 1 }),
    logic(6, "multiply", { v: 1, inputs: [6, 4] }),
  ]);
  world.step(10);
  expect([1, 2, 3, 5].map((id) => world.find(id).v)).toEqual([10, 0, 6 / 120, 0.5 ** 10]);
  expect(world.find(6).v).toBeLessThan(1e-50);
});

test("components read and write properties, parts, settings and forces", async () => {
  const world = await worldOf(
    [
      ...registers(4),
      { id: 2, kind: "box", position: [0, 5] },
      {
        id: 3,
        kind: "vertexObject",
        vertices: [
          [7, 0],
          [8, 3],
        ],
      },
      logic(4, "write", { inputs: [1], target: 2, property: "force.x" }),
      logic(5, "write", { inputs: [1], target: 2, property: "text" }),
      logic(6, "write", { inputs: [1], target: 3, property: "vertices.0.y" }),
      logic(7, "write", { inputs: [1], property: "wind.x" }),
      logic(8, "read", { target: 3, property: "vertices.1.x" }),
      logic(9, "read", { target: 2, property: "mass" }),
      logic(10, "write", { inputs: [1], target: 11, property: "size" }),
      logic(11, "increment"),
    ],
    FREE_SPACE,
  );
  world.step(120);
  expect(world.warnings).toEqual([]);
  expect(world.find(2).velocity[0]).toBeCloseTo(4 / 2, 4);
  expect([world.find(2).text, world.find(3).vertices[1], world.settings.wind[0]]).toEqual(["4", 4, 4]);
  expect([8, 9, 11].map((id) => world.find(id).v)).toEqual([8, 2, 120]);
});

test("a wrong property or value is said once, and the rest run", async () => {
  const world = await worldOf([
    { id: 1, kind: "circle" },
    logic(2, "read", { target: 1, property: "radios" }),
    logic(3, "increment", { v: -100 }),
    logic(4, "write", { inputs: [3], target: 1, property: "radius" }),
    logic(5, "read", { target: 1, property: "constructor.length" }),
  ]);
  world.step(20);
  expect(world.warnings).toEqual([
    expect.stringContaining('did you mean "radius"'),
    expect.stringContaining("radius must be"),
    expect.stringContaining("has no number"),
  ]);
  expect(world.find(3).v).toBe(-80);
});

test("a contact sensor sees a fast bounce, a rest, and only the shape that it names", async () => {
  const world = await worldOf([
    { id: 1, kind: "circle", position: [0, 2], velocity: [0, -40], restitution: 0.2 },
    { id: 2, kind: "box", position: [5, 0.5] },
    logic(3, "contact", { target: 1 }),
    logic(4, "contact", { target: 1, other: 2 }),
    logic(5, "increment", { pc: 3, edge: 1 }),
  ]);
  world.step(30);
  expect(world.find(5).v).toBeGreaterThan(0);
  expect(world.find(3).v).toBe(0);
  world.step(600);
  expect([world.find(3).v, world.find(4).v]).toEqual([1, 0]);
});

test("a contact sensor feels vertices and water, and may watch them", async () => {
  const world = await worldOf([
    { id: 1, kind: "box", position: [0, 1], size: [4, 0.2], static: true },
    {
      id: 2,
      kind: "vertexObject",
      vertices: [
        [-1, 1.5],
        [-0.8, 1.5],
      ],
      rods: [[0, 1]],
    },
    { id: 3, kind: "water", particles: [[1, 2.5]] },
    logic(4, "contact", { target: 1 }),
    logic(5, "contact", { target: 1, other: 3 }),
    logic(6, "contact", { target: 2 }),
  ]);
  const readings = () => [4, 5, 6].map((id) => world.find(id).v);
  world.step(10);
  expect(readings()).toEqual([0, 0, 0]);
  world.step(40);
  expect(readings()).toEqual([1, 0, 1]);
  world.step(100);
  const snapshot = world.snapshot();
  expect(readings()).toEqual([2, 1, 1]);
  world.edit({ type: "remove", ids: [3] });
  world.edit({ type: "move", ids: [1], offset: [9, 0] });
  world.step(2);
  expect(readings()).toEqual([0, 0, 0]);
  world.step(120);
  expect(readings()).toEqual([0, 0, 1]);
  world.restore(snapshot);
  world.step();
  expect(readings()).toEqual([2, 1, 1]);
});

test("values survive saving and snapshots, and removing a component only unwires it", async () => {
  const world = await worldOf([logic(1, "increment"), logic(2, "add", { inputs: [1, 1], pc: 1, edge: 3 })]);
  world.step(5);
  const [snapshot, hash] = [world.snapshot(), world.hash()];
  expect(openFile(saveFile(world.toScene()).bytes).scene.entities).toMatchObject([
    { v: 5 },
    { v: 6, pc: [1] },
  ]);
  world.edit({ type: "remove", ids: [1] });
  expect(world.find(2)).toMatchObject({ v: 6, inputs: [], pc: [] });
  world.restore(snapshot);
  expect(world.hash()).toBe(hash);
});

test("only logic components can be wired in", async () => {
  await expect(worldOf([{ id: 1, kind: "box" }, logic(2, "add", { inputs: [1] })])).rejects.toThrow(
    "not a logic component",
  );
});
