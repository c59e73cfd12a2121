import { expect, test } from "vitest";
import { FREE_SPACE, GRAVITY, worldOf } from "../support/measure.ts";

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
  { kind: "pin", at: [0, 2.5] },
  { kind: "slider", at: [0, 2] },
  { kind: "rope", atA: [0, 2], atB: [0, 4] },
  { kind: "spring", atA: [0, 2], atB: [0, 4], stiffness: WEIGHT, length: 1 },
  { kind: "pulley", atA: [0, 2], atB: [3, 2], wheelA: [0, 4], wheelB: [3, 4], spare: 0.5 },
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
    "a rope that comes taut",
    [{ ...crate, velocity: [3, 0] }],
    { kind: "rope", atA: [0, 2], atB: [-1, 2], length: 2 },
  ],
])("%s counts as its impulse over 0.01 s, whatever the step", async (_, shapes, joint) => {
  for (const substeps of SUBSTEPS) {
    const struck = (breakForce) => [...shapes, { ...joint, id: 9, a: 1, breakForce }];
    expect(await breaks(struck(250), { ...FREE_SPACE, substeps })).toBe(true);
    expect(await breaks(struck(650), { ...FREE_SPACE, substeps })).toBe(false);
  }
});
