import { expect, test } from "vitest";
import { expectWithin, FREE_SPACE, runFor, worldOf } from "../support/measure.ts";
import { boxOfMass } from "../support/scenes.ts";

const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));
const all = (world, kind) => world.toScene().entities.filter((entity) => entity.kind === kind);
const gate = (id, x, y = 0) => ({
  id,
  kind: "box",
  position: [x, y],
  size: [0.2, 2],
  static: true,
  sensor: true,
});

test.each([
  [
    { wave: "sine", offset: 1, amplitude: 2, frequency: 0.7, phase: 1 },
    (t) => 1 + 2 * Math.sin(1.4 * Math.PI * t + 1),
  ],
  [{ wave: "ramp", offset: 1, slope: 3, duration: 2 }, (t) => 1 + 3 * Math.min(t, 2)],
  [
    {
      wave: "curve",
      points: [
        [1, 4],
        [0, 0],
        [2, 0],
      ],
      repeats: true,
    },
    (t) => 4 - 4 * Math.abs((t % 2) - 1),
  ],
])("a driver follows %o", async (values, expected) => {
  const world = await worldOf([{ kind: "driver", property: "wind.x", ...values }]);
  runFor(world, 3, () => expect(world.settings.wind[0]).toBeCloseTo(expected(world.time), 6));
});

test("a driven platform carries its load, and a wrong path is a warning", async () => {
  const world = await worldOf([
    boxOfMass(100, [4, 0.2], [0, 1], { id: 1, usesGravity: false, friction: 1 }),
    boxOfMass(0.01, [0.4, 0.2], [0, 1.2], { id: 2, friction: 1 }),
    { id: 3, kind: "driver", subject: 1, property: "position.x", wave: "ramp", slope: 0.5 },
    { id: 4, kind: "driver", subject: 1, property: "nonsense" },
  ]);
  runFor(world, 2);
  expect([world.find(1).position[0], world.find(2).position[0]]).toEqual(near([1, 1], 1));
  expect(world.warnings).toEqual([expect.stringContaining("driver 4")]);
});

test("an emitter sends out whole machines at its rate, up to its limit", async () => {
  const model = [
    { id: 1, kind: "circle", radius: 0.1 },
    { id: 2, kind: "vertexObject", vertices: [[0, 0.5]] },
    { kind: "spring", a: 2, b: 1 },
  ];
  const world = await worldOf(
    [{ kind: "emitter", model, position: [1, 2], angle: 0, speed: 3, rate: 4, limit: 3 }],
    FREE_SPACE,
  );
  runFor(world, 1);
  expect(all(world, "circle").map(({ position }) => position)).toEqual(
    [4, 3.25, 2.5].map((x) => near([x, 2])),
  );
  expect(all(world, "spring").map(({ b }) => b)).toEqual(all(world, "circle").map(({ id }) => id));
  expect(all(world, "vertexObject")[0].velocity).toEqual(near([3, 0]));
});

test("water flows at width × speed while its key is down, and an element piles up", async () => {
  const world = await worldOf([
    { id: 1, kind: "emitter", emits: "water", position: [-20, 3], size: 0.3, speed: 2, key: "w" },
    { id: 2, kind: "sand", origin: [0, 0], size: [64, 64], cellSize: 0.05 },
    { id: 3, kind: "emitter", emits: "element", position: [1.5, 2.5], size: 0.2, rate: 10 },
  ]);
  runFor(world, 0.2);
  expect(all(world, "water")).toEqual([]);
  world.setKey("w", true);
  runFor(world, 1);
  expect(all(world, "water").map(({ particles }) => particles.length / 2)).toEqual([60]);
  expect(world.stateOf(2).counts.Sand).toBeGreaterThan(60);
  expect(world.warnings).toEqual([]);
});

test("a teleporter turns a whole machine, and one that faces it does not send it back", async () => {
  const world = await worldOf(
    [
      gate(1, 1),
      { ...gate(2, 1, 10), angle: Math.PI / 2 },
      { id: 3, kind: "teleporter", sensor: 1, position: [1, 10], turn: Math.PI / 2 },
      { id: 4, kind: "teleporter", sensor: 2, position: [1, 0], turn: -Math.PI / 2 },
      { id: 5, kind: "circle", radius: 0.1, velocity: [2, 0] },
      { id: 6, kind: "circle", radius: 0.1, position: [-1, 0], velocity: [2, 0] },
      { id: 7, kind: "spring", a: 5, b: 6, atA: [0, 0], atB: [-1, 0] },
      {
        id: 8,
        kind: "water",
        particles: [
          [0, 0.6],
          [0, 3],
        ],
        velocities: [
          [2, 0],
          [2, 0],
        ],
      },
    ],
    FREE_SPACE,
  );
  runFor(world, 0.75);
  expect([5, 6].map((id) => world.find(id).position)).toEqual([near([1, 10.5]), near([1, 9.5])]);
  expect([...world.find(8).particles]).toEqual(near([0.4, 10.5, 1.5, 3], 1));
});

const RACE = [
  gate(1, 1.2),
  gate(2, 3.2),
  { id: 3, kind: "circle", name: "slow", radius: 0.1, position: [0.5, 0.5], velocity: [6.99, 0] },
  { id: 4, kind: "circle", name: "quick", radius: 0.1, position: [-0.5, -0.5], velocity: [9.8, 0] },
  { id: 5, kind: "counter", sensor: 2 },
  { id: 6, kind: "timer", start: 1, stop: 2 },
  { id: 7, kind: "leaderboard", finish: 2, cameraFollows: true },
];

test("a photo finish within one step is judged and timed", async () => {
  const world = await worldOf(RACE, FREE_SPACE);
  expect(world.stateOf(7).order).toEqual([3, 4]);
  expect(world.frame().rigid.focus).toEqual([0.5, 0.5]);
  runFor(world, 1);
  expect(world.find(7).results).toEqual([
    { id: 4, name: "quick", time: expect.closeTo(3.5 / 9.8, 4) },
    { id: 3, name: "slow", time: expect.closeTo(2.5 / 6.99, 4) },
  ]);
  expect(world.find(5).count).toBe(2);
  expectWithin(world.find(6).seconds, 3.5 / 9.8 - 0.5 / 6.99, 0.001);
});

test("all of them rewind exactly", async () => {
  const more = [
    {
      id: 8,
      kind: "emitter",
      spread: 0.3,
      angle: 0,
      rate: 7,
      speed: 6,
      model: [{ kind: "circle", radius: 0.1, charge: 0.1 }],
    },
    { id: 9, kind: "emitter", emits: "water", position: [0, 5] },
    { id: 10, kind: "driver", property: "magneticField", amplitude: 0.2 },
    { id: 11, kind: "teleporter", sensor: 2, position: [-3, 0] },
  ];
  const world = await worldOf([...RACE, ...more], FREE_SPACE);
  world.step(20);
  const snapshot = world.snapshot();
  const run = () => [world.step(80), world.hash(), world.frame().instruments.standings];
  const first = run();
  world.restore(snapshot);
  expect(run()).toEqual(first);
  expect(world.warnings).toEqual([]);
});
