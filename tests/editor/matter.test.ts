// Editing what is not a shape: models, grids, water, single vertices, and joints between kinds of matter.
import { expect, test } from "vitest";
import { encodeText } from "../../src/base/bytes.ts";
import { InputError } from "../../src/base/errors.ts";
import { modelToWorld } from "../../src/scene/kinds/spring-model.ts";
import { buildWater } from "../../src/scene/vertex-builders.ts";
import { lattice } from "../support/scenes.ts";
import { near, start } from "./support.ts";

const WEIGHTLESS = { gravity: [0, 0], groundPlane: false };

const MODEL = {
  id: 1,
  kind: "springModel",
  origin: [1, 1],
  positions: [
    [100, 100],
    [200, 100],
    [200, 200],
  ],
  springs: [
    [0, 1],
    [1, 2],
  ],
};

const pointsOf = (flat) =>
  Array.from({ length: flat.length / 2 }, (_, at) => [flat[2 * at], flat[2 * at + 1]]);
const massesOf = (model) => pointsOf(model.positions).map((point) => modelToWorld(model, point));

test("a stretched spring model stays at its new size, and a mirrored one runs as its mirror image", async () => {
  const { run, find } = await start([MODEL], WEIGHTLESS);
  await run("transform", { ids: [1], pivot: [2, 2], scale: [3, 0.5] });
  await run("step", { count: 60 });
  expect(massesOf(find(1))).toEqual(
    near([
      [2, 2],
      [5, 2],
      [5, 2.5],
    ]),
  );

  const lively = {
    ...MODEL,
    velocities: [
      [-40, 5],
      [0, 0],
      [3, 0],
    ],
    gravity: "own",
    gravityDirection: -60,
    wallLeft: true,
    wallBottom: true,
  };
  const [plain, mirror] = [await start([lively], WEIGHTLESS), await start([lively], WEIGHTLESS)];
  await mirror.run("transform", { ids: [1], scale: [-1, -1] });
  for (const each of [plain, mirror]) await each.run("step", { count: 90 });
  expect(massesOf(mirror.find(1))).toEqual(
    near(
      massesOf(plain.find(1)).map(([x, y]) => [-x, -y]),
      2,
    ),
  );
});

test("a sand grid is stretched and mirrored with its cells, and one that would be too large is refused", async () => {
  const fill = [{ element: "Wall", rect: [0, 0, 0.5, 0.25] }];
  const { run, find, runtime } = await start([{ id: 1, kind: "sand", size: [80, 40], fill }]);
  await run("transform", { ids: [1], scale: [-2, 3] });
  expect(find(1)).toMatchObject({ origin: near([-4, 0]), size: [160, 120], cellSize: 0.025 });
  expect(runtime.world.stateOf(1).counts.Wall).toBe(6 * 20 * 10);
  expect((await run("query", { id: 1, question: { at: [-0.9, 0.7] } })).element).toBe("Wall");
  await expect(run("transform", { ids: [1], scale: [1e4, 1e4] })).rejects.toThrow(/4.?096/);
});

test.each([[[2, 1.5]], [[-0.5, 0.5]], [[-1, 1]]])(
  "water that is scaled by %j keeps its density",
  async (scale) => {
    const square = [
      [0, 0],
      [2, 0],
      [2, 2],
      [0, 2],
    ];
    const { run, find } = await start([{ id: 1, ...buildWater([square]) }]);
    await run("transform", { ids: [1], scale });
    const xs = pointsOf(find(1).particles).map(([x]) => Math.abs(x));
    expect(xs).toHaveLength(400 * Math.abs(scale[0] * scale[1]));
    expect([Math.min(...xs), Math.max(...xs)]).toEqual(near([0.05, 2 * Math.abs(scale[0]) - 0.05]));
  },
);

test("joints on masses are picked, boxed and copied, and stay closed when all is mirrored", async () => {
  const { run, runtime, find } = await start(
    [
      MODEL,
      { id: 2, kind: "box", position: [3.25, 3], angle: 0.3 },
      { id: 3, kind: "pin", a: 1, massA: 3, b: 2 },
      { id: 4, kind: "spring", a: 1, massA: 2, atB: [3, 0] },
      lattice(1, 1, [2, 2], { id: 5 }),
      { id: 6, kind: "pin", a: 5, b: 1, massB: 1 },
    ],
    WEIGHTLESS,
  );
  const idsAt = async (point) => (await run("thingsAt", { point, tolerance: 0.05 })).map(({ ids }) => ids[0]);
  expect([await idsAt([3, 3]), await idsAt([3, 1])]).toEqual([
    [3, expect.anything(), expect.anything()],
    [4],
  ]);
  const { ids } = await run("thingsWithin", {
    ring: [
      [0, -1],
      [9, -1],
      [9, 9],
      [0, 9],
    ],
  });
  expect(ids.toSorted()).toEqual([1, 2, 3, 4, 5, 6]);
  expect(await run("duplicate", { ids: [1, 2, 5], offset: [20, 0] })).toHaveLength(6);
  await run("transform", { ids, scale: [-2, 2] });
  await run("step", { count: 30 });
  expect([runtime.world.stateOf(3).gap, runtime.world.stateOf(4).length, find(4).length]).toEqual(
    near([0, 4, 4], 3),
  );
  expect([[...find(5).vertices], massesOf(find(1))[0]]).toEqual(
    near(
      [
        [-4, 4],
        [-4, 4],
      ],
      3,
    ),
  );
});

test("freezing, relaxing and a stick's values reach only the chosen vertices, and merge back", async () => {
  const { run, find } = await start([
    lattice(4, 1, [0, 1], { id: 1, velocity: [2, 0], rodLengths: [0.2, 0.2, 0.2] }),
    { id: 2, kind: "anchor", a: 1, vertexA: 0, point: [5, 5] },
    { id: 3, kind: "anchor", a: 1, vertexA: 3, point: [5, 5] },
  ]);
  const pair = { ids: [1], vertexIds: [...find(1).vertexIds.slice(0, 2)] };
  const speeds = () => pointsOf(find(1).velocities).map(([x]) => x + find(1).velocity[0]);
  await run("freeze", pair);
  await run("relax", pair);
  expect([speeds(), [...find(1).rodLengths], find(2).point, find(3).point]).toEqual(
    near([
      [0, 0, 2, 2],
      [0.125, 0.2, 0.2],
      [0, 1],
      [5, 5],
    ]),
  );
  await run("replaceRods", { ids: [1], with: "sticks" });
  await run("changeParts", { ...pair, values: { strength: 0.5 } });
  const model = encodeText(await run("copy", pair));
  await run("changeParts", { ids: [1], values: { strength: 0.1, velocity: [7, 0] } });
  await run("merge", { bytes: model });
  expect([speeds(), [...find(1).stickStrengths]]).toEqual(
    near([
      [0, 0, 7, 7],
      [0.5, 0.1, 0.1],
    ]),
  );
  await expect(run("changeParts", { ...pair, values: { strength: 9 } })).rejects.toThrow(InputError);
});

test("a selection of vertices extends along springs, and a long rod picks its object", async () => {
  const { run, find } = await start([
    {
      id: 1,
      kind: "vertexObject",
      vertices: [
        [0, 1],
        [2, 1],
      ],
      rods: [[0, 1]],
    },
    lattice(2, 1, [4, 1], { id: 2 }),
    { id: 3, kind: "spring", anchorB: null, a: 1, vertexA: 1, b: 2 },
  ]);
  expect(await run("extend", { ids: [1], vertexIds: [find(1).vertexIds[1]] })).toEqual({
    ids: [1, 2],
    vertexIds: [...find(1).vertexIds.toReversed(), find(2).vertexIds[0]],
  });
  expect(await run("thingsAt", { point: [1, 1.02], tolerance: 0.05 })).toMatchObject([{ ids: [1] }]);
});

test("pulling holds up every kind of matter, cannot pass a wall, lets go in time, and replays", async () => {
  const { run, find, runtime } = await start([
    MODEL,
    { id: 2, kind: "circle", position: [6, 2], density: 50 },
    lattice(4, 4, [9, 2], { id: 3 }),
    { id: 4, kind: "box", position: [12, 2] },
    { id: 5, kind: "box", position: [12, 3], size: [3, 0.2], static: true },
  ]);
  const heights = () => [
    massesOf(find(1))[0][1],
    find(2).position[1],
    find(3).vertices[1],
    find(4).position[1],
  ];
  await run("pull", { ids: [1, 2, 3, 4, 5], offset: [0, 2], seconds: 1 });
  await run("step", { count: 118 });
  expect(heights()).toEqual(near([4, 4, 4, 2.4], 1));
  await run("step", { count: 60 });
  expect(heights()[1]).toBeCloseTo(4 - 9.81 * 0.5 * (58 / 120) ** 2, 1);

  const corner = { ids: [3], vertexIds: [find(3).vertexIds[15]] };
  await run("pull", { ...corner, offset: [1, 1] });
  const target = pointsOf(find(3).vertices)[15].map((value) => value + 1);
  await run("step", { count: 360 });
  expect(pointsOf(find(3).vertices)[15]).toEqual(near(target, 0.4));
  const [hash, step] = [runtime.world.hash(), runtime.world.stepCount];
  await run("seek", { step: 0 });
  await run("step", { count: step });
  expect(runtime.world.hash()).toBe(hash);
  await run("step", { count: 1 });
  expect(runtime.world.isHolding).toBe(false);
});
