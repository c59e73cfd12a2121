import { expect, test } from "vitest";
import { FREE_SPACE, worldOf } from "../support/measure.ts";
import { simulationOf } from "../support/scripts.ts";

const GATE = { id: 1, kind: "box", position: [5, 0], size: [0.01, 2], static: true, sensor: true };
const THINGS = {
  circle: (speed) => ({ kind: "circle", radius: 0.05, velocity: [speed, 0] }),
  box: (speed) => ({ kind: "box", size: [0.1, 0.1], velocity: [speed, 0] }),
  vertex: (speed) => ({ kind: "vertexObject", vertices: [[0, 0]], velocity: [speed, 0] }),
  mass: (speed) => ({
    kind: "springModel",
    positions: [[0, 0]],
    velocities: [[100 * speed, 0]],
    metresPerUnit: 0.01,
    secondsPerUnit: 1,
  }),
  water: (speed) => ({ kind: "water", particles: [[0, 0]], velocities: [[speed, 0]] }),
};

const crossings = (events) => events.filter(({ type }) => type === "enter" || type === "leave");
const ONE_PASS = [
  { type: "enter", id: 1, other: 2 },
  { type: "leave", id: 1, other: 2 },
];

test.each(Object.keys(THINGS))(
  "a %s passes a thin sensor unhindered, and is seen once at any speed",
  async (name) => {
    for (const speed of [6, 70, 900]) {
      const thing = { id: 2, ...THINGS[name](speed) };
      const world = await worldOf([GATE, thing], FREE_SPACE);
      const alone = await worldOf([thing], FREE_SPACE);
      alone.step(130);
      expect(crossings(world.step(130)), `${speed} m/s`).toEqual(ONE_PASS);
      expect(world.stateOf(2)).toEqual(alone.stateOf(2));
    }
  },
);

test("it sees a bounce within one step, and nothing behind the wall", async () => {
  const wall = { id: 3, kind: "box", position: [5.3, 0], size: [0.2, 4], static: true };
  const behind = { ...GATE, id: 4, position: [5.5, 0] };
  for (const restitution of [0, 0.5, 1])
    for (const speed of [170, 230, 310, 390]) {
      const ball = { id: 2, ...THINGS.circle(speed), restitution };
      const world = await worldOf([GATE, ball, wall, behind], FREE_SPACE);
      const seen = new Set(crossings(world.step(20)).map(({ id }) => id));
      expect([...seen], `${speed} m/s, ${restitution}`).toEqual([1]);
    }
});

test("it sees the tip of a fast blade, but not a near miss or another layer", async () => {
  const spot = { id: 1, kind: "circle", radius: 0.01, position: [0.9, 0.3], static: true, sensor: true };
  const blade = { id: 2, kind: "box", size: [2, 0.02], spin: 80 };
  const seen = async (sensor) => crossings((await worldOf([sensor, blade], FREE_SPACE)).step());
  expect(await seen(spot)).toEqual(ONE_PASS);
  expect(await seen({ ...spot, position: [0.98, 0.3] })).toEqual([]);
  expect(await seen({ ...spot, layers: 2 })).toEqual([]);
});

test("what is inside enters once, even across a save, and leaves when it is removed", async () => {
  const world = await worldOf([GATE, { id: 2, kind: "circle", position: [5, 0] }], FREE_SPACE);
  expect(crossings(world.step(5))).toEqual([ONE_PASS[0]]);
  const { world: reopened } = await simulationOf(world.toScene());
  expect(crossings(reopened.step(5))).toEqual([]);
  reopened.edit({ type: "remove", ids: [2] });
  expect(crossings(reopened.step(5))).toEqual([ONE_PASS[1]]);
});

test("logic and scripts hear of a bullet", async () => {
  const scripts = {
    onEnter: '(e)=>{ text = text + "in " + e.other.name }',
    onLeave: '(e)=>{ text = text + " out" }',
  };
  const { simulation, world } = await simulationOf({
    world: FREE_SPACE,
    entities: [
      { ...GATE, scripts },
      { id: 2, name: "shot", ...THINGS.circle(350) },
      { id: 3, kind: "logic", operation: "contact", target: 1 },
      { id: 4, kind: "logic", operation: "add", inputs: [3, 4], edge: 1 },
    ],
  });
  simulation.step(10);
  expect([world.find(1).text, world.find(4).v]).toEqual(["in shot out", 1]);
});
