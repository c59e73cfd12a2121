import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { decodePng } from "../../src/formats/picture/png.ts";
import { readDrawing } from "../../src/formats/wxsand/drawing.ts";
import { COVERED } from "../../src/sand-rules/cell.ts";
import { createWorld } from "../../src/world/world.ts";
import { jostle, root, scratchFolder } from "../support/cli.ts";
import { png } from "../support/pictures.ts";
import { explodingSand } from "../support/sand.ts";

const PHYSICS = `element Void 0 0 0 0 1 0 0 1
element Red 200 0 0 0 0 1 0 1
element Blue 0 0 200 0 0 1 0 1
hotcolor Blue 99 0 101
`;

/** A grid of 40 × 40 cells of 1 m. */
const worldOf = (values = {}, world = {}) =>
  createWorld({ world, entities: [{ id: 1, kind: "sand", cellSize: 1, size: [40, 40], ...values }] });
const countsOf = (world) => world.report().entities[0].counts;
const act = (world, action) => world.edit({ type: "act", id: 1, action });
const set = (world, values) => world.edit({ type: "set", ids: [1], values });
const square = (low, high) => [
  [low, low],
  [high, low],
  [high, high],
  [low, high],
];

describe("a sand grid", () => {
  test("fills rectangles given in metres", async () => {
    const fill = [{ element: "Sand", rect: [-6, 3, -5, 4] }];
    const world = await worldOf({ origin: [-8, 0], cellSize: 0.025, size: [640, 480], fill });
    expect(world.query(1, { at: [-5.5, 3.5] })).toEqual({ element: "Sand", heat: 0 });
    world.step(240);
    expect(countsOf(world)).toEqual({ Empty: 640 * 480 - 1600, Sand: 1600 });
    expect([world.pick([-5.5, 0.1]), world.pick([-5.5, 3.5])]).toEqual([1, undefined]);
  });

  test("refuses what it cannot hold", async () => {
    await expect(worldOf({ fill: [{ element: "Snad", rect: [0, 0, 1, 1] }] })).rejects.toThrow(
      'unknown element "Snad"',
    );
    await expect(worldOf({ size: [4097, 1] })).rejects.toThrow("4096");
    await expect(worldOf({ size: [10.5, 1] })).rejects.toThrow("whole numbers");
    await expect(worldOf({ physics: "nothing" })).rejects.toThrow("no element");
    await expect(worldOf({ cells: { size: [2, 2], elements: [] } })).rejects.toThrow("cells must be");
  });

  test.each([0, 1, 6])("keeps its pace with %i substeps", async (substeps) => {
    const physics = `${PHYSICS}element Drop 1 1 1 1 0 1 0 1`;
    const world = await worldOf(
      { physics, tickRate: 25, fill: [{ element: "Drop", rect: [5, 39, 6, 40] }] },
      { substeps },
    );
    world.step(60 * (substeps + 1));
    expect(world.query(1, { at: [5.5, 14.5] }).element).toBe("Drop");
  });

  test("keeps its cells through a new size and a new physics, matching elements by name", async () => {
    const world = await worldOf({ physics: PHYSICS });
    act(world, { element: "Red", rings: [square(0, 10)] });
    act(world, { element: "Blue", heat: 40, rings: [square(10, 30)] });
    set(world, { size: [20, 60], physics: "element Air 0 0 0 0 0 0 0 1\nelement Blue 0 0 9 0 0 1 0 1" });
    expect(countsOf(world)).toEqual({ Air: 1000, Blue: 200 });
    expect(world.query(1, { at: [15, 15] })).toEqual({ element: "Blue", heat: 40 });
  });

  test("paints with a round pen, outlines with holes, and a flood", async () => {
    const world = await worldOf({ physics: PHYSICS });
    act(world, { element: "Red", path: [[20, 20]], size: 16 });
    expect(Math.abs(countsOf(world).Red - Math.PI * 64)).toBeLessThan(8);
    set(world, { cells: null });
    act(world, { element: "Red", rings: [square(5, 25), square(10, 20)] });
    act(world, { element: "Blue", flood: [15, 15] });
    expect(countsOf(world)).toEqual({ Void: 1200, Red: 300, Blue: 100 });
    expect(() => act(world, { element: "Rde", flood: [0, 0] })).toThrow("unknown element");
  });

  test("holds water behind the thinnest slanted line", async () => {
    const world = await worldOf({ fill: [{ element: "Water", rect: [0, 38, 40, 40] }] });
    act(world, {
      element: "Wall",
      path: [
        [-1, 36],
        [20, 15],
        [41, 29],
      ],
      size: 1,
    });
    world.step(600);
    act(world, {
      element: "Empty",
      rings: [
        [
          [0, 0],
          [40, 0],
          [40, 12],
          [0, 12],
        ],
      ],
    });
    expect(countsOf(world).Water).toBe(80);
  });

  test("resumes exactly from a snapshot in mid-explosion, across an edit, and reports the explosion", async () => {
    const world = await createWorld(explodingSand());
    expect(world.step(12).filter(({ type }) => type === "explosion").length).toBeGreaterThan(0);
    const snapshot = world.snapshot();
    world.step(40);
    const hash = world.hash();
    set(world, { size: [900, 900], physics: PHYSICS });
    world.restore(snapshot);
    world.step(40);
    expect(world.hash()).toBe(hash);
  });

  test("saves its cells, heat, speeds and physics without loss", async () => {
    const world = await createWorld(explodingSand());
    world.step(20);
    const [before] = world.toScene().entities;
    expect(before.cells.words.some((word) => word >>> 16 !== 0)).toBe(true);
    const [after] = (await createWorld(openFile(saveFile(world.toScene()).bytes).scene)).toScene().entities;
    expect(Buffer.from(after.cells.words.buffer).equals(Buffer.from(before.cells.words.buffer))).toBe(true);
    const custom = (await worldOf({ physics: PHYSICS })).toScene();
    expect(openFile(saveFile(custom).bytes).scene.entities[0].physics).toBe(PHYSICS);
    expect(Buffer.from(saveFile(custom, "mod.txt").bytes).toString()).toBe(PHYSICS);
  });

  test("saves and counts covered cells as empty", async () => {
    const world = await worldOf();
    world.subsystems.sand.grids.get(1).grid.set(3, 3, COVERED);
    expect([countsOf(world), world.find(1).cells.words.some(Boolean)]).toEqual([{ Empty: 1600 }, false]);
  });

  test("lives beside another grid, which may make the memory grow", async () => {
    const world = await worldOf({ fill: [{ element: "Wall", rect: [0, 0, 5, 5] }] });
    const [id] = world.edit({ type: "add", entities: [{ kind: "sand", size: [1000, 1000], sources: true }] });
    world.step(5);
    world.edit({ type: "remove", ids: [id] });
    expect(countsOf(world)).toEqual({ Empty: 1575, Wall: 25 });
  });
});

describe("drawings", () => {
  const picture = png(7, 5, (x, y) =>
    y === 0 ? [255, 30, 30] : x === 0 ? [20, 20, 150] : x === 1 ? [255, 0, 0, 0] : [0, 0, 0],
  );

  test.each([".png", ".bmp"])("load by nearest colour, and come back the same from %s", async (ending) => {
    const drawn = readDrawing(picture, PHYSICS);
    const world = await worldOf({ physics: PHYSICS, ...drawn });
    expect([countsOf(world), world.query(1, { at: [3, 4.5] }).element]).toEqual([
      { Void: 24, Red: 7, Blue: 4 },
      "Red",
    ]);
    expect(readDrawing(saveFile(world.toScene(), ending).bytes, PHYSICS)).toEqual(drawn);
  });

  test("load on the command line", () => {
    const path = scratchFolder({ "mod.txt": PHYSICS, "drawing.png": picture });
    const { stdout } = jostle(
      "run",
      path("mod.txt"),
      "--drawing",
      path("drawing.png"),
      "--steps",
      3,
      "--json",
    );
    expect(JSON.parse(stdout).entities[0].counts).toEqual({ Void: 24, Red: 7, Blue: 4 });
    const refused = jostle("run", path("mod.txt"), "--drawing", path("mod.txt"), "--steps", 1);
    expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining("must be a PNG or BMP")]);
  });
});

/** The colour in the middle of a rendered grid that is full of Blue. */
async function renderedColor(view, heat) {
  const world = await worldOf({ physics: PHYSICS, view }, { groundPlane: false });
  act(world, { element: "Blue", heat, rings: [square(0, 40)] });
  const path = scratchFolder({ "hot.jostle": saveFile(world.toScene()).bytes });
  expect(jostle("render", path("hot.jostle"), "-o", path("hot.png"), "--size", "64x64").status).toBe(0);
  const middle = 4 * (32 * 64 + 32);
  return [...decodePng(readFileSync(path("hot.png"))).rgba.subarray(middle, middle + 3)];
}

test("hotcolor blends a cell's colour by its heat", async () => {
  expect(await renderedColor("flat", 33)).toEqual([33, 0, 167]);
});

test("the heat view shows cold cells dark and hot ones bright", async () => {
  expect(Math.max(...(await renderedColor("heat", 0)))).toBeLessThan(128);
  expect(Math.min(...(await renderedColor("heat", 99)))).toBeGreaterThan(128);
});

test("in the sand garden, seeds flower and the dynamite goes off", async () => {
  const world = await createWorld(openFile(readFileSync(join(root, "examples/sand-garden.jostle"))).scene);
  expect(countsOf(world).Dynamite).toBeGreaterThan(0);
  world.step(400);
  expect(countsOf(world).Flower).toBeGreaterThan(0);
  expect(countsOf(world)).not.toHaveProperty("Dynamite");
});
