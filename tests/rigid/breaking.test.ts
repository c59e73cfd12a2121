import { expect, test } from "vitest";
import { expectWithin, FREE_SPACE, GRAVITY, runFor, worldOf } from "../support/measure.ts";

const WEIGHT = 2 * GRAVITY;
const SUBSTEPS = [0, 1, 15];
const crate = { id: 1, kind: "box", position: [0, 2] };

async function breaks(entities, settings) {
  const world = await worldOf(entities, settings);
  const steps = 90 * (world.settings.substeps + 1);
  const events = world.step(steps).flatMap(({ type, id }) => (type === "break" ? id : []));
  expect(events).toEqual(world.find(9) ? [] : [9]);
  return events.length > 0;
}

test.each([
  { kind: "hinge", at: [0, 2.5] },
  { kind: "fixjoint", at: [0.4, 2.5] },
  { kind: "pin", at: [0, 2.5] },
  { kind: "slider", at: [0, 2] },
  { kind: "rope", atA: [0, 2], atB: [0, 4] },
  { kind: "spring", atA: [0, 2], atB: [0, 4], stiffness: WEIGHT, length: 1 },
  { kind: "pulley", atA: [0, 2], atB: [3, 2], wheelA: [0, 4], wheelB: [3, 4], spare: 0.3 },
])(
  "a $kind breaks under a weight just over its breakForce, whatever the step",
  async ({ spare = 0.05, ...joint }) => {
    for (const substeps of SUBSTEPS) {
      const holding = (share) => [crate, { ...joint, id: 9, a: 1, breakForce: share * WEIGHT }];
      expect(await breaks(holding(0.95), { substeps })).toBe(true);
      expect(await breaks(holding(1 + spare), { substeps })).toBe(false);
    }
  },
);

test("a pin on a vertex breaks too", async () => {
  const hanging = (breakForce) => [
    { id: 1, kind: "vertexObject", vertices: [[0, 2]], vertexMass: 2 },
    { id: 9, kind: "pin", a: 1, vertexA: 0, breakForce },
  ];
  expect(await breaks(hanging(0.9 * WEIGHT))).toBe(true);
  expect(await breaks(hanging(1.1 * WEIGHT))).toBe(false);
});

test.each([
  [
    "a blow on a hinge",
    [crate, { id: 2, kind: "box", position: [-2, 2], velocity: [3, 0], restitution: 0 }],
    { kind: "hinge", at: [0, 2] },
  ],
  [
    "a blow on a fixjoint",
    [crate, { id: 2, kind: "box", position: [-2, 2], velocity: [3, 0], restitution: 0 }],
    { kind: "fixjoint", at: [0, 2.4] },
  ],
  [
    "a pulley that comes taut",
    [{ ...crate, velocity: [3, 0] }],
    { kind: "pulley", atA: [0, 2], atB: [-1, 0], wheelA: [-1, 2], wheelB: [-1, 1], length: 3 },
  ],
  [
    "a rope that comes taut",
    [{ ...crate, velocity: [3, 0] }],
    { kind: "rope", atA: [0, 2], atB: [-1, 2], length: 2 },
  ],
])("%s counts as its impulse over 0.01 s, whatever the step", async (_, shapes, joint) => {
  for (const substeps of SUBSTEPS) {
    const struck = (breakForce) => [...shapes, { ...joint, id: 9, a: 1, breakForce }];
    expect(await breaks(struck(550), { ...FREE_SPACE, substeps })).toBe(true);
    expect(await breaks(struck(650), { ...FREE_SPACE, substeps })).toBe(false);
  }
});

test("a fixjoint that can break holds a beam as glue does, at the angle that it was made", async () => {
  const tips = [];
  for (const breakForce of [Infinity, 1000]) {
    const world = await worldOf([
      { id: 1, kind: "box", position: [0, 3], size: [1, 0.2], spin: 2 },
      { id: 2, kind: "hinge", a: 1, at: [-0.4, 3] },
      { id: 3, kind: "box", position: [5, 3], size: [1, 0.2], spin: -3 },
    ]);
    runFor(world, 0.2);
    const { position } = world.find(1);
    world.edit({ type: "set", ids: [3], values: { position: [position[0] + 0.4, position[1]] } });
    world.edit({
      type: "add",
      entities: [{ id: 4, kind: "fixjoint", a: 1, b: 3, at: position, breakForce }],
    });
    const turn = world.find(3).angle - world.find(1).angle;
    runFor(world, 1, () => expect(world.find(3).angle - world.find(1).angle).toBeCloseTo(turn, 2));
    tips.push(world.find(3).position);
  }
  expect(tips[1]).toEqual(tips[0].map((each) => expect.closeTo(each, 1)));
});

test("a shelf on a fixjoint bears vertices, reports their weight, and breaks under too many", async () => {
  const loaded = (breakForce) => [
    { id: 1, kind: "box", position: [0, 2], size: [2, 0.2] },
    { id: 2, kind: "vertexObject", vertices: [[0.5, 2.15]], vertexMass: 1 },
    { id: 9, kind: "fixjoint", a: 1, at: [-1, 2], breakForce },
  ];
  const world = await worldOf(loaded(100));
  runFor(world, 1);
  expectWithin(world.stateOf(9).load, 1.8 * GRAVITY, 0.02);
  expect(world.stateOf(2).position).toEqual([expect.closeTo(0.5, 2), expect.closeTo(2.15, 2)]);
  expect(await breaks(loaded(1.5 * GRAVITY))).toBe(true);
});
