// Every joint that takes any sites, between every two sorts of site.
import { describe, expect, test } from "vitest";
import { saveScene } from "../../src/scene/scene.ts";
import { createWorld } from "../../src/world/world.ts";
import { expectWithin, FREE_SPACE, GRAVITY, periodOf, runFor, worldOf } from "../support/measure.ts";
import { MASS, MOVING_SORTS, positionOf, SORTS } from "./sites.ts";

const JOINT = 3;
const PAIRS = Object.keys(SORTS)
  .flatMap((a) => Object.keys(SORTS).map((b) => [a, b]))
  .filter((pair) => pair.some((sort) => sort !== "background"));

/** The first site is at (0, 5) and the second `span` to its right. Whichever can move parts from the other at `speed`. */
function joined([a, b], joint, { span = 1, speed = 0, settings = FREE_SPACE } = {}) {
  const speedOfA = b === "background" ? -speed : 0;
  return worldOf(
    [
      ...SORTS[a].entities(1, [0, 5], [speedOfA, 0]),
      ...SORTS[b].entities(2, [span, 5], [speed, 0]),
      { id: JOINT, ...SORTS[a].end("A", 1, [0, 5]), ...SORTS[b].end("B", 2, [span, 5]), ...joint },
    ],
    settings,
  );
}

describe.each(PAIRS)("from a %s to a %s", (...pair) => {
  const isFree = !pair.includes("background");
  const reducedMass = isFree ? MASS / 2 : MASS;

  test("a spring swings with the period 2π·√(m/k), and keeps momentum", async () => {
    const world = await joined(pair, { kind: "spring", stiffness: 0.8 }, { speed: 0.5 });
    const period = periodOf(world, 4, () => world.stateOf(JOINT).length - 1);
    expectWithin(period, 2 * Math.PI * Math.sqrt(reducedMass / 0.8), 0.01);
    if (isFree) expectWithin(world.totals().momentumX, MASS * 0.5, 0.01);
  });

  test("a spring's actuator sets its length", async () => {
    const spring = { kind: "spring", stiffness: 50, damping: 0.2, drive: "sine", rate: Math.PI / 2 };
    const world = await joined(pair, spring);
    runFor(world, 1);
    expectWithin(world.stateOf(JOINT).length, 1.5, 0.01);
    runFor(world, 2);
    expectWithin(world.stateOf(JOINT).length, 0.5, 0.01);
  });

  test("a rope does nothing while it is slack, and then stops its ends", async () => {
    const world = await joined(pair, { kind: "rope", length: 1.5 }, { speed: 1 });
    runFor(world, 0.4);
    expectWithin(world.stateOf(JOINT).length, 1.4, 0.001);
    let longest = 0;
    runFor(world, 0.6, () => {
      longest = Math.max(longest, world.stateOf(JOINT).length);
    });
    expectWithin(longest, 1.5, 0.005);
    const { momentumX, kinetic } = world.totals();
    if (isFree) expectWithin(momentumX, MASS, 0.01);
    // A cord gives nothing back.
    expect(kinetic).toBeLessThan((isFree ? MASS / 4 : 0) + 0.02 * MASS);
  });

  test("a pin makes its ends move as one", async () => {
    const world = await joined(pair, { kind: "pin" }, { span: 0, speed: 1 });
    runFor(world, 1);
    expect(world.stateOf(JOINT).gap).toBeLessThan(0.002);
    const [x] = pair[0] === "background" ? positionOf(world, pair[1], 2) : positionOf(world, pair[0], 1);
    expect(x).toBeCloseTo(isFree ? 0.5 : 0, 2);
  });

  test.each(["spring", "rope", "pin"])(
    "a %s is saved, rewound, and removed with what it holds",
    async (kind) => {
      const world = await joined(pair, { kind }, { span: kind === "pin" ? 0 : 1, speed: 1 });
      const reopened = await createWorld(saveScene(world.toScene()));
      const start = world.snapshot();
      for (const each of [world, reopened]) each.step(20);
      const hash = world.hash();
      expect(reopened.hash()).toBe(hash);
      reopened.dispose();
      world.edit({ type: "remove", ids: [pair[0] === "background" ? 2 : 1] });
      expect(world.find(JOINT)).toBeUndefined();
      world.step(5);
      world.restore(start);
      world.step(20);
      expect(world.hash()).toBe(hash);
    },
  );
});

describe.each(MOVING_SORTS)("on a %s", (sort) => {
  const on = SORTS[sort].end("A", 1);
  const worldWith = (fitting, settings) =>
    worldOf([...SORTS[sort].entities(1, [0, 5]), { id: JOINT, ...on, ...fitting }], settings);

  test.each([{ kind: "anchor" }, { kind: "pin" }, { kind: "rope", anchorB: [0, 6] }])(
    "a $kind bears its weight",
    async (joint) => {
      const world = await worldWith(joint);
      runFor(world, 1);
      expect(positionOf(world, sort, 1)[1]).toBeCloseTo(5, 2);
      expectWithin(world.stateOf(JOINT).load, MASS * GRAVITY, 0.25);
    },
  );

  test("a rocket gives it F/m while its key is down", async () => {
    const world = await worldWith({ kind: "rocket", force: 0.1, angle: 0, key: "a" }, FREE_SPACE);
    runFor(world, 0.5);
    world.setKey("a", true);
    runFor(world, 1);
    expectWithin(world.totals().momentumX, 0.1, 0.01);
  });

  test("a joint has a time to live, and a key that destroys it", async () => {
    const world = await worldWith({ kind: "pin", timeToLive: 0.25 });
    const [keyed] = world.edit({
      type: "add",
      entities: [{ kind: "rope", ...on, anchorB: [0, 6], destroyKey: "x" }],
    });
    expect(world.step(60)).toEqual([{ type: "death", id: JOINT }]);
    world.setKey("x", true);
    expect(world.step()).toEqual([{ type: "death", id: keyed }]);
  });
});

test("a joint that is moved onto other matter leaves its old solver", async () => {
  const things = MOVING_SORTS.flatMap((sort, index) => SORTS[sort].entities(10 + index, [index, 5]));
  const world = await worldOf([...things, { id: JOINT, kind: "pin", a: 10 }]);
  for (const [index, sort] of MOVING_SORTS.entries()) {
    world.edit({ type: "set", ids: [JOINT], values: { ...SORTS[sort].end("A", 10 + index), anchorB: null } });
    world.step(6);
  }
  const heights = () => MOVING_SORTS.map((sort, index) => positionOf(world, sort, 10 + index)[1]);
  const before = heights();
  world.step(30);
  expect(heights().map((height, index) => before[index] - height > 0.2)).toEqual([true, true, false]);
});

test.each([
  [
    "a vertex that is edited away",
    "vertex",
    { type: "set", ids: [1], values: { vertices: [[0, 5]], vertexIds: [] } },
  ],
  ["a mass that is removed", "mass", { type: "act", id: 1, action: { type: "remove", masses: [2] } }],
])("%s takes its joints along, so that the scene opens again", async (_name, sort, edit) => {
  const holder =
    sort === "vertex"
      ? {
          kind: "vertexObject",
          vertices: [
            [0, 5],
            [1, 5],
          ],
        }
      : {
          kind: "springModel",
          positions: [
            [0, 500],
            [100, 500],
          ],
        };
  const world = await worldOf([
    { id: 1, ...holder },
    { id: 2, kind: "pin", a: 1 },
    { id: 3, kind: "pin", a: 1, vertexA: 1, massA: 2 },
  ]);
  world.edit(edit);
  expect([...world.entities.keys()]).toEqual([1, 2]);
  (await createWorld(saveScene(world.toScene()))).dispose();
});
