import { expect, test } from "vitest";
import { ellipseRing } from "../../src/base/polygon.ts";
import { modelText } from "../../src/runtime/editing/models.ts";
import { IdCounter } from "../../src/scene/entities.ts";
import { mappingOf } from "../../src/scene/mapping.ts";
import { carried } from "../../src/scene/transform.ts";
import { buildVertexLine, buildVertexObject, buildVertexRectangle } from "../../src/scene/vertex-builders.ts";
import { facesOf, holesOf } from "../../src/scene/vertex-faces.ts";
import { splitObject, withoutLinksWhere } from "../../src/scene/vertex-parts.ts";
import { expectWithin, FREE_SPACE, GRAVITY, runFor, worldOf } from "../support/measure.ts";
import { png } from "../support/pictures.ts";
import { paint } from "./support.ts";

const [RED, GREEN, BLUE, BLACK, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
  [255, 255, 255],
];
const BLANK = { ...FREE_SPACE, skyColor: "#ffffff" };
const isInk = (color) => Math.min(...color) < 128;
const TYRE = [ellipseRing([0, 0], [3, 3]), ellipseRing([0, 0], [1.5, 1.5])];

test.each([1, 2])("the cells of a mesh with auto-connect %i cover it once", (autoConnect) => {
  const { vertices, rods } = buildVertexRectangle([0, 0], [2.5, 1.25], { autoConnect });
  const { cells, borders } = facesOf(vertices, rods);
  expect(cells.reduce((sum, { area }) => sum + area, 0)).toBeCloseTo(2.375 * 1.125);
  expect(borders.map(({ corners }) => corners.length)).toEqual([2 * (19 + 9)]);
  const tyre = buildVertexObject(TYRE, { autoConnect });
  expect(holesOf(facesOf(tyre.vertices, tyre.rods))).toHaveLength(1);
});

test.each([
  ["a block", buildVertexRectangle([0, 0], [2.5, 1.25]), 2.5 * 1.25],
  ["a sparse block", buildVertexRectangle([0, 0], [2.5, 1.25], { autoConnect: 2 }), 2.5 * 1.25],
  ["a tyre", buildVertexObject(TYRE), Math.PI * (1.5 ** 2 - 0.75 ** 2)],
  [
    "a rope",
    buildVertexLine([
      [-1.5, -1],
      [1.5, 1],
    ]),
    0.125 * (Math.hypot(3, 2) + 0.1),
  ],
  [
    "dust",
    buildVertexRectangle([0, 0], [2, 2], { autoConnect: 0, spacing: 0.25 }),
    64 * Math.PI * 0.0625 ** 2,
  ],
])("the skin of %s has its area", async (_, object, area) => {
  const world = await worldOf([{ ...object, skin: true, color: "#000000" }], BLANK);
  expectWithin((await paint(world)).areaOf(isInk), area, 0.04);
});

/** A block of 2 × 2 m, whose quarters are red and green above blue and black. */
async function quartered() {
  const world = await worldOf([], BLANK);
  const quarters = png(64, 64, (x, y) => [RED, GREEN, BLUE, BLACK][2 * (y >> 5) + (x >> 5)]);
  const block = { ...buildVertexRectangle([0, 0], [2, 2]), skin: true, texture: "quarters" };
  const [id] = world.edit({ type: "add", entities: [block], textures: { quarters } });
  return { world, id };
}

const cornersOf = ({ colorAt }, x, y) =>
  [
    [-x, y],
    [x, y],
    [-x, -y],
    [x, -y],
  ].map(colorAt);

test("a picture covers its object without a seam, and stretches with it", async () => {
  const { world, id } = await quartered();
  const still = await paint(world);
  expect(cornersOf(still, 0.95, 0.95)).toEqual([RED, GREEN, BLUE, BLACK]);
  expectWithin(
    still.areaOf((color) => String(color) === String(RED)),
    0.97,
    0.03,
  );
  // Only the right half is stretched. Its edge goes to x = 1.75, and the line between the colours to 0.025.
  const vertices = world
    .find(id)
    .vertices.map((value, at) => (at % 2 === 0 && value > 0 ? 1.8 * value : value));
  world.edit({ type: "set", ids: [id], values: { vertices } });
  const { areaOf } = await paint(world);
  expectWithin(
    areaOf(([, green, blue]) => green > 128 && blue < 128) /
      areaOf(([red, green]) => red > 128 && green < 128),
    1.725 / 1.025,
    0.03,
  );
});

test("a picture is mirrored with its object, and keeps its size", async () => {
  const { world, id } = await quartered();
  const values = carried(world.find(id), mappingOf({ scale: [-1, 1] }));
  world.edit({ type: "set", ids: [id], values });
  const painted = await paint(world);
  expect(cornersOf(painted, 0.95, 0.95)).toEqual([GREEN, RED, BLACK, BLUE]);
  expectWithin(painted.areaOf(isInk), 4, 0.02);
});

test("the pieces of a torn picture keep their parts of it, also when they are joined again", async () => {
  const { world, id } = await quartered();
  const whole = world.find(id);
  const isLeft = (vertex) => whole.vertices[2 * vertex] < 0;
  const torn = withoutLinksWhere(whole, (a, b) => isLeft(a) !== isLeft(b));
  const pieces = splitObject(torn, new IdCounter(world.nextId)).map((piece) => ({
    ...piece,
    vertices: piece.vertices.map((value, at) => (at % 2 === 0 ? value + 0.5 * Math.sign(value) : value)),
  }));
  world.edit({ type: "remove", ids: [id] });
  const [left, right] = world.edit({ type: "add", entities: pieces });
  const expectApart = async () => {
    const painted = await paint(world);
    expect(cornersOf(painted, 1.4, 0.9)).toEqual([RED, GREEN, BLUE, BLACK]);
    expect(cornersOf(painted, 0.3, 0.5)).toEqual([WHITE, WHITE, WHITE, WHITE]);
  };
  await expectApart();
  world.edit({ type: "act", id: left, action: { type: "connect", vertex: 7, other: right, otherVertex: 0 } });
  await expectApart();
});

test("a copy carries its picture, and no look changes the hash", async () => {
  const { world, id } = await quartered();
  expect(Object.keys(JSON.parse(modelText([world.find(id)], world.textures)).textures)).toEqual(["quarters"]);
  const before = world.hash();
  world.edit({ type: "set", ids: [id], values: { skin: false, texture: "", texturePoints: [] } });
  world.edit({ type: "settings", values: { showLoads: true } });
  expect(world.hash()).toBe(before);
});

test("the view of loads shows a truss's pull and push, and a rope's load against its limit", async () => {
  // A bracket on a wall: a level tie, and a strut under it at 45°.
  const bracket = {
    id: 1,
    kind: "vertexObject",
    vertices: [
      [-1, 1],
      [-1, 0],
      [0, 1],
    ],
    sticks: [
      [0, 2],
      [1, 2],
    ],
    vertexMass: 2,
    strength: 0.5,
  };
  const anchors = [0, 1].map((vertexA) => ({ kind: "anchor", a: 1, vertexA }));
  const weight = { id: 2, kind: "box", position: [1.5, -1], size: [0.5, 0.5], density: 8 };
  const rope = { id: 3, kind: "rope", a: 2, anchorB: [1.5, 1], size: 1, breakForce: 20.5 };
  const world = await worldOf([bracket, weight, rope, ...anchors], { groundPlane: false, showLoads: true });
  runFor(world, 1);
  const { vertices, joints } = world.frame();
  expectWithin(vertices.loads.forces[0], 2 * GRAVITY, 0.02);
  expectWithin(vertices.loads.forces[1], -2 * GRAVITY * Math.SQRT2, 0.02);
  expect([...vertices.loads.limits]).toEqual([expect.closeTo(50), expect.closeTo(50)]);
  expectWithin(joints.loads.forces[joints.loads.ids.indexOf(3)], 2 * GRAVITY, 0.02);
  const { colorAt } = await paint(world);
  const warmthAt = (point) => colorAt(point)[0] - colorAt(point)[2];
  expect(warmthAt([-0.5, 1])).toBeGreaterThan(100);
  expect(warmthAt([-0.5, 0.5])).toBeLessThan(-100);
  expect(colorAt([1.5, 0.3])[1]).toBeLessThan(60);
  expect(warmthAt([1.5, 0.3])).toBeGreaterThan(200);
});
