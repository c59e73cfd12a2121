import { expect, test } from "vitest";
import { canvasHost } from "../../src/cli/canvas.ts";
import { paintFrame } from "../../src/render/painter.ts";
import { TextureCache } from "../../src/render/textures.ts";
import { createWorld } from "../../src/world/world.ts";
import { expectWithin, FREE_SPACE, runFor, worldOf } from "../support/measure.ts";
import { png } from "../support/pictures.ts";

const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 3));
const laser = (values = {}) => ({ id: 9, kind: "laser", range: 20, ...values });

/** Each stretch of light as [x₀, y₀, x₁, y₁], without the faint ones. */
function lightOf(world) {
  const numbers = [...(world.frame().rigid.strokes[9] ?? [])];
  const beams = Array.from({ length: numbers.length / 6 }, (_, index) =>
    numbers.slice(6 * index, 6 * index + 6),
  );
  return beams.filter((beam) => beam[2] > 0.2).map(([x, y, , toX, toY]) => [x, y, toX, toY]);
}

test("an opaque shape on the laser's layers stops its beam, and the hit is told", async () => {
  const shapes = [
    { id: 1, kind: "box", position: [2, 0], layers: 2 },
    { id: 2, kind: "circle", position: [5, 0] },
  ];
  const world = await worldOf([...shapes, laser({ layers: 1, key: "l" })], FREE_SPACE);
  expect([world.step(), lightOf(world)]).toEqual([[], []]);
  world.setKey("l", true);
  expect(world.step()).toEqual([
    { type: "laserHit", id: 9, other: 2, point: near(4.5, 0), normal: near(-1, 0) },
  ]);
  expect(lightOf(world)).toEqual([near(0, 0, 4.5, 0)]);
});

test("a mirror reflects at the angle of incidence, within the laser's range", async () => {
  const mirror = { kind: "plane", position: [5, 0], angle: 0.75 * Math.PI, refractiveIndex: "inf" };
  expect(lightOf(await worldOf([mirror, laser()], FREE_SPACE))).toEqual([
    near(0, 0, 5, 0),
    near(5, 0, 5, 15),
  ]);
});

test("glass refracts by Snell's law, and a prism reflects totally", async () => {
  const glass = { color: [1, 1, 1, 0], refractiveIndex: 1.5 };
  const slab = { kind: "box", size: [1, 20], position: [2.5, 0], ...glass };
  const [, inside, beyond] = lightOf(await worldOf([slab, laser({ angle: 0.6 })], FREE_SPACE));
  const angleOf = ([x, y, toX, toY]) => Math.atan2(toY - y, toX - x);
  expect([Math.sin(angleOf(inside)), angleOf(beyond)]).toEqual(near(Math.sin(0.6) / 1.5, 0.6));
  const prism = {
    kind: "polygon",
    rings: [
      [
        [1, -1],
        [3, 1],
        [1, 1],
      ],
    ],
    ...glass,
  };
  expect(lightOf(await worldOf([prism, laser()], FREE_SPACE)).map(angleOf)).toEqual(
    near(0, 0, Math.PI / 2, Math.PI / 2),
  );
});

test("a cutter slices a shape into pieces that keep its mass and its joints, and spares the immortal", async () => {
  const shapes = [
    { id: 1, kind: "box", position: [2, 0.25], size: [1, 2] },
    { id: 2, kind: "hinge", a: 1, at: [2, -0.5] },
    { id: 3, kind: "box", position: [5, 0], immortal: true },
  ];
  const world = await worldOf([...shapes, laser({ cuts: true })], FREE_SPACE);
  world.step(10);
  const pieces = world.report().entities.filter(({ kind }) => kind === "polygon");
  expect(pieces.map(({ id }) => id)).toEqual([1, 10]);
  expectWithin(pieces[0].mass, 2.5, 0.002);
  expectWithin(pieces[1].mass, 1.5, 0.002);
  expect([world.find(2).a, world.find(3).kind]).toEqual([10, "box"]);
  expect(lightOf(world)).toEqual([near(0, 0, 4.5, 0)]);
});

test("a ray finds the first outline, also inside a hole", async () => {
  const square = (half) => [
    [-half, -half],
    [half, -half],
    [half, half],
    [-half, half],
  ];
  const world = await worldOf([{ id: 1, kind: "polygon", rings: [square(2), square(1)] }], FREE_SPACE);
  expect(world.castRay([0, 0], [9, 0])).toEqual({
    id: 1,
    point: near(1, 0),
    normal: near(-1, 0),
    distance: 1,
  });
  expect(world.castRay([0, 0], [0.9, 0])).toBeUndefined();
});

test("the frame's focus follows the tracked group", async () => {
  const ball = (id, y) => ({ id, kind: "circle", position: [0, y], velocity: [1, 0] });
  const world = await worldOf(
    [ball(1, 0), ball(2, 4), { kind: "group", name: "tracked", members: [1, 2] }],
    FREE_SPACE,
  );
  runFor(world, 1);
  expect(world.frame().rigid.focus).toEqual(near(1, 2));
});

/** Paints the 10 × 10 m about the origin on black, and gives the red, green and blue at points of the world. */
async function paint(entities, seconds = 0, textures = {}) {
  const world = await createWorld({ world: { ...FREE_SPACE, skyColor: [0, 0, 0] }, entities, textures });
  runFor(world, seconds);
  const [context, cache] = [canvasHost.createContext(400, 400), new TextureCache(canvasHost)];
  await cache.load(textures);
  paintFrame(context, world.frame(), { center: [0, 0], zoom: 40, width: 400, height: 400 }, cache);
  world.dispose();
  return (x, y) => [...context.getImageData(200 + 40 * x, 200 - 40 * y, 1, 1).data.slice(0, 3)];
}

test("a pen's trail fades over its fade time", async () => {
  const ball = { id: 1, kind: "circle", radius: 0.1, position: [-4, 0], velocity: [2, 0] };
  const colorAt = await paint([ball, { kind: "pen", shape: 1, color: [1, 0, 0], fadeTime: 2 }], 4);
  expect(colorAt(-1, 0)).toEqual([0, 0, 0]);
  for (const x of [1, 2, 3]) expect(Math.abs(colorAt(x + 0.1, 0)[0] - (255 * x) / 4)).toBeLessThan(20);
});

test("shapes are drawn in their colours, the deeper in front", async () => {
  const colorAt = await paint([
    { kind: "box", color: [1, 0, 0], depth: 2 },
    { kind: "box", size: [3, 3], color: [0, 0, 1], depth: 1 },
  ]);
  expect([colorAt(0, 0), colorAt(1, 1)]).toEqual([
    [255, 0, 0],
    [0, 0, 255],
  ]);
});

test("a texture lies on its shape the right way up", async () => {
  const textures = { "flag.png": png(32, 32, (x, y) => [x < 16 ? 255 : 0, y < 16 ? 255 : 0, 0]) };
  const flag = {
    kind: "box",
    size: [4, 4],
    color: [1, 1, 1],
    texture: "flag.png",
    textureMatrix: [0.25, 0, 0.5, 0, 0.25, 0.5],
  };
  const colorAt = await paint([flag], 0, textures);
  expect([colorAt(-1, 1), colorAt(1, 1), colorAt(-1, -1)]).toEqual([
    [255, 255, 0],
    [0, 255, 0],
    [255, 0, 0],
  ]);
});

test("text stays inside its box only if it must fit", async () => {
  const inkOf = async (textFits) => {
    const sign = {
      kind: "box",
      size: [2, 1],
      color: [0, 0, 1],
      text: "HHHHHHHH",
      textSize: 1,
      textColor: [1, 0, 0],
      textFits,
    };
    const colorAt = await paint([sign]);
    return Array.from({ length: 400 }, (_, index) => index / 40 - 5).filter((x) => colorAt(x, 0)[0] > 60);
  };
  const [fitted, free] = [await inkOf(true), await inkOf(false)];
  expect(fitted.at(-1)).toBeGreaterThan(0.6);
  expect(fitted.at(-1)).toBeLessThan(1);
  expect(free.at(-1)).toBeGreaterThan(1.5);
});

test("between two mirrors, light dims by their reflectiveness and ends at the most rays", async () => {
  const mirrors = [1, -1].map((side) => ({
    kind: "box",
    position: [side, 0],
    refractiveIndex: "inf",
    reflectiveness: 0.5,
  }));
  const world = await worldOf([...mirrors, laser({ range: 1e5, maxRays: 3 })], FREE_SPACE);
  const strengths = [...world.frame().rigid.strokes[9]].filter((_, index) => index % 6 === 2);
  expect(strengths).toEqual(near(1, 0.5, 0.25));
});

test("a clear shape shows its rim only if that is opaque", async () => {
  const rimOf = async (opaqueBorder) =>
    (await paint([{ kind: "box", size: [4, 4], color: [1, 1, 1, 0], opaqueBorder }]))(-2, 0)[0];
  expect([(await rimOf(true)) > 100, await rimOf(false)]).toEqual([true, 0]);
});
