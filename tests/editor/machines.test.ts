// A machine that is mirrored or scaled does what the original did.
import { expect, test } from "vitest";
import { expectWithin, FREE_SPACE, runFor } from "../support/measure.ts";
import { start } from "./support.ts";

const HILL = (11 * Math.PI) / 180;
const CAR_IDS = [1, 2, 3];

function car(keys, values = {}) {
  const wheel = (id, x) => ({
    id,
    kind: "circle",
    position: [x, 0.3],
    radius: 0.3,
    friction: 2,
    restitution: 0,
    ...values,
  });
  // It has half again the torque that the hill takes.
  const axle = (a, x) => ({ kind: "hinge", a, b: 1, at: [x, 0.3], motorSpeed: -6, motorTorque: 1, ...keys });
  return [
    { id: 1, kind: "box", position: [0, 0.5], size: [2, 0.3], ...values },
    wheel(2, -0.7),
    wheel(3, 0.7),
    axle(2, -0.7),
    axle(3, 0.7),
  ];
}

test.each([0.5, 2, 4])(
  "a car that is scaled by %f climbs an 11° hill, as many of its own lengths",
  async (factor) => {
    const climbed = async (scale) => {
      const { runtime, run, find } = await start(car({ motor: true }), {
        gravity: [-9.81 * Math.sin(HILL), -9.81 * Math.cos(HILL)],
      });
      await run("transform", { ids: CAR_IDS, scale: [scale, scale] });
      runFor(runtime.world, 20);
      return find(1).velocity[0] / scale;
    };
    expectWithin(await climbed(1), 6 * 0.3, 0.02);
    expectWithin(await climbed(factor), 6 * 0.3, 0.02);
  },
);

test.each([
  [{ forwardKey: "right", backKey: "left" }, "right", 1],
  [{ forwardKey: "d", backKey: "a" }, "d", 1],
  [{ forwardKey: "up", backKey: "down" }, "up", -1],
  [{ motor: true }, "right", -1],
])(
  "a mirrored car with %j, on the key %s, drives along x in the direction %i",
  async (keys, key, direction) => {
    for (const byKey of [false, true]) {
      const { runtime, run, find } = await start(car(keys, { mirrorKey: "m" }));
      if (byKey) runtime.world.setKey("m", true);
      else await run("transform", { ids: CAR_IDS, scale: [-1, 1] });
      runtime.world.setKey(key, true);
      runFor(runtime.world, 2);
      expectWithin(find(1).velocity[0], direction * 1.8, 0.02);
    }
  },
);

test("a mirrored conveyor carries the other way", async () => {
  const belt = { id: 1, kind: "box", position: [0, 1], size: [20, 0.2], static: true, conveyorSpeed: 1 };
  const { runtime, run, find } = await start([belt, { id: 2, kind: "box", position: [0, 1.6] }]);
  await run("transform", { ids: [1], scale: [-1, 1] });
  runFor(runtime.world, 2);
  expectWithin(find(2).velocity[0], -1, 0.01);
});

test("the mirror key turns a slider's rail round", async () => {
  const slider = { kind: "slider", a: 1, at: [0, 2], axis: Math.PI / 6, motor: true };
  const { runtime, find } = await start(
    [{ id: 1, kind: "box", position: [0, 2], mirrorKey: "m" }, slider],
    FREE_SPACE,
  );
  runtime.world.setKey("m", true);
  runFor(runtime.world, 1);
  expectWithin(find(1).velocity[0], -Math.cos(Math.PI / 6), 0.01);
  expectWithin(find(1).velocity[1], Math.sin(Math.PI / 6), 0.01);
});

test.each([
  ["a shape", { kind: "box", position: [0, 5] }],
  ["a vertex", { kind: "vertexObject", vertices: [[0, 5]] }],
  ["a mass", { kind: "springModel", positions: [[0, 500]] }],
])("%s on a spring that is tripled sags three times as far", async (_name, load) => {
  const sagAt = async (scale) => {
    const isShape = load.kind === "box";
    const spring = {
      id: 2,
      kind: "spring",
      a: 1,
      anchorB: [0, 7],
      stiffness: isShape ? 100 : 1,
      damping: isShape ? 20 : 0.2,
    };
    const { runtime, run } = await start([{ id: 1, ...load }, spring]);
    await run("transform", { ids: [1], scale: [scale, scale] });
    runFor(runtime.world, 5);
    return runtime.world.stateOf(2).length - 2 * scale;
  };
  expectWithin(await sagAt(3), 3 * (await sagAt(1)), 0.01);
});

test("a doubled slider stops at twice its limit", async () => {
  const slider = { id: 2, kind: "slider", a: 1, at: [0, 5], axis: Math.PI / 2, lowerLimit: -1 };
  const { runtime, run, find } = await start([{ id: 1, kind: "box", position: [0, 5] }, slider]);
  await run("transform", { ids: [1], scale: [2, 2] });
  runFor(runtime.world, 2);
  expect(find(1).position[1]).toBeCloseTo(8, 1);
});
