import { expect, test } from "vitest";
import { massOf } from "../../src/scene/shape-geometry.ts";
import { expectWithin, runFor, stateOf, worldOf } from "../support/measure.ts";
import { simulationOf } from "../support/scripts.ts";
import { countsOf, grid } from "./support.ts";

const box = { id: 1, kind: "box", position: [0, 2], size: [1, 0.5], velocity: [2, 0], element: "Wood" };
const convert = (world, id, action) =>
  world.edit({ type: "act", id, action: { type: "convert", ...action } });

test("a shape becomes a vertex object with its mass, momentum and element", async () => {
  const world = await worldOf([box]);
  const [id] = convert(world, 1, { to: "vertexObject" });
  expect([world.find(1), world.find(id).element]).toEqual([undefined, "Wood"]);
  expect(stateOf(world, id).mass).toBeCloseTo(1);
  expect(world.report().momentum[0]).toBeCloseTo(2);
});

test("a shape becomes as much water", async () => {
  const world = await worldOf([box]);
  expect(stateOf(world, convert(world, 1, { to: "water" })[0]).particles).toHaveLength(50);
});

test.each([[[grid([])]], [[]]])(
  "a shape becomes as many cells, in the scene's grid or a new one",
  async (grids) => {
    const world = await worldOf([{ ...box, velocity: [0, 0] }, ...grids], { gravity: [0, 0] });
    world.step();
    expect(countsOf(world, convert(world, 1, { to: "sand" })[0]).Wood).toBe(800);
  },
);

test("a patch of solid cells becomes a shape with its hole, which falls", async () => {
  const world = await worldOf([
    grid([
      ["Stone", -0.5, 1, 0.5, 2],
      ["Empty", -0.25, 1.25, 0.25, 1.75],
      ["Stone", 1, 1, 1.5, 1.5],
    ]),
  ]);
  const [id] = convert(world, 90, { at: [-0.4, 1.1] });
  expect(world.find(id)).toMatchObject({ element: "Stone", rings: [expect.anything(), expect.anything()] });
  expectWithin(massOf(world.find(id)), 2 * 0.75, 0.01);
  expect(countsOf(world).Stone).toBe(400);
  runFor(world, 3);
  expect(world.find(id).position[1]).toBeCloseTo(0.5, 1);
});

test.each([
  [1, { to: "sand", element: "Cheese" }, "Cheese"],
  [1, { to: "steam" }, "steam"],
  [90, { at: [0, 0.1] }, "no solid cell"],
])("a conversion that is refused changes nothing", async (id, action, message) => {
  const world = await worldOf([box, grid([["Sand", -2, 0, 2, 0.5]])]);
  const before = world.toScene();
  expect(() => convert(world, id, action)).toThrow(message);
  expect(world.toScene()).toEqual(before);
});

test("scripts convert both ways", async () => {
  const { evaluate, world } = await simulationOf({ entities: [box, grid([])] });
  expect(Number(evaluate('Scene.convert(1, "sand", "Stone").counts.Stone'))).toBe(800);
  const id = Number(evaluate('Scene.convert(Scene.convert(90, "shape", [0, 2]), "water").id'));
  expect(world.find(id).kind).toBe("water");
});
