import { expect, test } from "vitest";
import { spans } from "../../src/scene/kinds/vertex-object.ts";
import { buildVertexEllipse, buildVertexRectangle } from "../../src/scene/vertex-builders.ts";
import { facesOf } from "../../src/scene/vertex-faces.ts";
import { expectWithin, FREE_SPACE, GRAVITY, runFor, worldOf } from "../support/measure.ts";
import { boxOfMass } from "../support/scenes.ts";
import { extentOf, ring } from "./support.ts";

const block = (height, values) => ({ id: 1, ...buildVertexRectangle([0, height], [1.4, 1.4]), ...values });

test("at a softness of 1, a block of 1.4 m sags by a tenth, wobbles, and comes to rest", async () => {
  const world = await worldOf([block(0.675, { softness: 1 })]);
  const heights = [extentOf(world).height];
  runFor(world, 8, () => heights.push(extentOf(world).height));
  const rest = heights.at(-1);
  expectWithin(1 - rest / heights[0], 0.1, 0.1);
  const troughs = heights.filter(
    (now, at) => now < rest - 0.005 && now < heights[at - 1] && now <= heights[at + 1],
  );
  expect(troughs.length).toBeGreaterThanOrEqual(3);
  expect(world.report().energy.kinetic).toBeLessThan(1e-4);
});

test("a beam of 7 × 0.5 m over a gap of 5.4 m sags under 10 cm at a softness of 0, and more with each step", async () => {
  const piers = [-3.7, 3.7].map((x) => ({ kind: "box", static: true, position: [x, 1.5], size: [2, 3] }));
  const sags = [];
  for (const softness of [0, 0.1, 0.3, 0.49, 0.5]) {
    const world = await worldOf([
      { id: 1, ...buildVertexRectangle([0, 3.2375], [7, 0.5]), softness },
      ...piers,
    ]);
    let sag = 0;
    runFor(world, 1.5, () => {
      sag = Math.max(sag, 3.05 - extentOf(world).bottom);
    });
    sags.push(sag);
  }
  expect(sags[0]).toBeLessThan(0.1);
  expect(sags).toEqual(sags.toSorted((a, b) => a - b));
  expect(sags[3]).toBeGreaterThan(0.7 * sags[4]);
});

test.each([
  [1, 15, 1.4],
  [1, 3, 3],
  [0.8, 8, 2],
  [0, 15, 1.4],
])(
  "a ball of softness %d that falls %d m gains no energy and folds no cell",
  async (softness, drop, size) => {
    const ball = buildVertexEllipse([0, size / 2 + 0.1], [size, size]);
    const world = await worldOf([
      { id: 1, ...ball, softness, velocity: [2, -Math.sqrt(2 * GRAVITY * drop)] },
    ]);
    const start = world.report().energy.total;
    runFor(world, 3, () => expect(world.report().energy.total).toBeLessThan(1.001 * start));
    const { vertices } = world.find(1);
    const along = (from, to, axis) => vertices[2 * to + axis] - vertices[2 * from + axis];
    for (const [a, b, c] of facesOf(ball.vertices, ball.rods).cells.map(({ corners }) => corners))
      expect(along(a, b, 0) * along(a, c, 1)).toBeGreaterThan(along(a, b, 1) * along(a, c, 0));
  },
);

test.each([0, 0.8])("a block of softness %d keeps its momentum and its spin", async (softness) => {
  const { vertices } = block(0);
  const velocities = vertices.map((_, at) => (at % 2 === 0 ? -2 * vertices[at + 1] : 2 * vertices[at - 1]));
  const world = await worldOf([block(0, { softness, velocities, velocity: [1, 0] })], FREE_SPACE);
  const momentOf = ({ vertices: p, velocities: v }) =>
    p.reduce((sum, _, at) => (at % 2 === 0 ? sum + p[at] * v[at + 1] - p[at + 1] * v[at] : sum), 0);
  const before = momentOf(world.find(1));
  runFor(world, 3);
  expectWithin(momentOf(world.find(1)), before, 0.005);
  expect(world.find(1).velocity).toEqual([expect.closeTo(1, 3), expect.closeTo(0, 3)]);
});

/** One stick of 1 m, pulled from both ends. */
const pulled = (force, values) => [
  {
    id: 1,
    kind: "vertexObject",
    vertices: [
      [0, 0],
      [1, 0],
    ],
    sticks: [[0, 1]],
    vertexMass: 1,
    ...values,
  },
  ...[Math.PI, 0].map((angle, vertexA) => ({ id: 2 + vertexA, kind: "rocket", a: 1, vertexA, angle, force })),
];

test.each([0, 0.3, 0.7])(
  "a stick of softness %d reads its true load, and breaks at its limit",
  async (softness) => {
    const holding = await worldOf(pulled(22, { softness }), { ...FREE_SPACE, showLoads: true });
    const breaking = await worldOf(pulled(28, { softness }), FREE_SPACE);
    for (const world of [holding, breaking]) runFor(world, 1);
    expectWithin(holding.frame().vertices.loads.forces[0], 22, 0.02);
    expect(breaking.find(1).sticks).toHaveLength(0);
  },
);

test.each([0, 0.5, 0.7])(
  "at softness %d, the surplus over the yield point draws a stick out",
  async (softness) => {
    // Each end of 1 kg gains (12 − 10) m/s², so in 0.3 s they part by 2·0.3² m.
    const world = await worldOf(pulled(12, { softness, yieldForce: 10 }), FREE_SPACE);
    runFor(world, 0.3);
    expectWithin(world.find(1).stickStrains[0], 0.18, 0.12);
    const spared = await worldOf(pulled(4, { softness, yieldForce: 10 }), FREE_SPACE);
    runFor(spared, 2);
    expect(spared.find(1).stickStrains).toHaveLength(0);
  },
);

test("clay keeps a dent through an edit and a save, and an elastic block keeps none", async () => {
  const dentIn = async (values) => {
    const world = await worldOf([block(0.675, values), boxOfMass(10, [0.5, 0.5], [0, 3], { id: 2 })]);
    runFor(world, 1.5);
    world.edit({ type: "remove", ids: [2] });
    world.edit({ type: "add", entities: [buildVertexRectangle([9, 1], [1, 1])] });
    const scene = world.toScene();
    const reopened = await worldOf(scene.entities);
    runFor(reopened, 3);
    const { vertices, rods, rodLengths } = reopened.find(1);
    return Math.max(...spans(vertices, rods).map((span, rod) => Math.abs(span / rodLengths[rod] - 1)));
  };
  expect(await dentIn({ yieldForce: 10 })).toBeGreaterThan(0.2);
  expect(await dentIn({})).toBeLessThan(0.01);
});

test("materials give one hash on any number of threads and after a snapshot, and an edit keeps their state", async () => {
  const entities = [
    { id: 1, ...buildVertexRectangle([0, 3.3], [6.5, 6.5]), softness: 0.2, yieldForce: 20 },
    { id: 2, ...buildVertexRectangle([7, 3.3], [6.5, 6.5]), softness: 0.9 },
    ring([0, 7.4], 0.7, { id: 3, pressure: 20 }),
  ].map((entity) => ({ ...entity, velocity: [0, -4] }));
  const [one, three] = [await worldOf(entities), await worldOf(entities, {}, { threads: 3 })];
  for (const world of [one, three]) runFor(world, 0.1);
  const snapshot = one.snapshot();
  for (const world of [one, three]) runFor(world, 0.05);
  expect(three.hash()).toBe(one.hash());
  one.restore(snapshot);
  runFor(one, 0.05);
  expect(one.hash()).toBe(three.hash());
  one.restore(snapshot);
  const [{ rodStrains }, { pressure }] = [one.find(1), one.find(3)];
  expect(rodStrains).not.toHaveLength(0);
  one.edit({ type: "set", ids: [1, 3], values: { color: "#123456" } });
  expect([one.find(1).rodStrains, one.find(3).pressure]).toEqual([rodStrains, pressure]);
});
