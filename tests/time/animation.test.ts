import { expect, test } from "vitest";
import { poseAt } from "../../src/scene/kinds/animation.ts";
import { createWorld } from "../../src/world/world.ts";
import { runFor, stateOf, worldOf } from "../support/measure.ts";
import { lattice } from "../support/scenes.ts";
import { start } from "./support.ts";

const pusher = (keyframes, rest = {}) => [
  {
    id: 1,
    kind: "box",
    size: [1, 1],
    position: keyframes[0].slice(1, 3),
    density: 0.001,
    restitution: 0,
    ...rest,
  },
  { id: 2, kind: "animation", shape: 1, keyframes },
];
const SLIDE = [
  [0, 0, 0.5, 0],
  [120, 2, 0.5, 0],
];

test("a keyframed shape keeps to its path, however heavy the thing that it pushes", async () => {
  const world = await worldOf([
    ...pusher(SLIDE),
    { id: 3, kind: "box", position: [1.2, 0.5], density: 1000, restitution: 0 },
  ]);
  runFor(world, 2, () => expect(stateOf(world, 1).position[0]).toBeCloseTo(world.time, 3));
  expect(stateOf(world, 3).position[0]).toBeCloseTo(3, 1.5);
  runFor(world, 1);
  expect(stateOf(world, 1).position[0]).toBeCloseTo(2, 4);
});

test("it carries a sleeping load by friction, and what is glued to it", async () => {
  const keyframes = [
    [120, 0, 2, 0],
    [360, 1, 2, 0],
  ];
  const world = await worldOf([
    ...pusher(keyframes, { body: 1 }),
    { id: 3, kind: "box", size: [0.2, 0.2], position: [0, 2.6], friction: 1 },
    { id: 4, kind: "circle", position: [0, 1], body: 1 },
  ]);
  runFor(world, 7);
  expect(stateOf(world, 3).position[0]).toBeCloseTo(1, 1.5);
  expect(stateOf(world, 4).position[0]).toBeCloseTo(1, 3);
});

test("it pushes vertices and water", async () => {
  const particles = Array.from({ length: 6 }, (_, index) => [0.8, 0.6 + 0.1 * index]);
  const keyframes = [
    [0, 0, 0.5, 0],
    [120, 2, 0.5, 0],
  ];
  const world = await worldOf([
    ...pusher(keyframes, { size: [1, 3] }),
    lattice(4, 4, [1, 0.05], { id: 3 }),
    { id: 4, kind: "water", particles },
  ]);
  runFor(world, 2);
  for (const [x] of [...stateOf(world, 3).vertices, ...stateOf(world, 4).particles])
    expect(x).toBeGreaterThan(2.5);
});

test("it turns through whole turns, and falls once its animation is removed", async () => {
  const world = await worldOf(
    pusher([
      [0, 0, 3, 0],
      [60, 0, 3, 10],
    ]),
  );
  runFor(world, 1.5);
  expect(stateOf(world, 1).angle).toBeCloseTo(10, 2);
  world.edit({ type: "remove", ids: [2] });
  runFor(world, 0.5);
  expect(stateOf(world, 1).position[1]).toBeCloseTo(3 - 9.81 / 8, 1.5);
});

test("a scene that is saved in the middle of an animation goes on from there", async () => {
  const world = await worldOf(pusher(SLIDE));
  runFor(world, 1);
  const again = await createWorld(world.toScene());
  runFor(again, 0.5);
  expect(stateOf(again, 1).position[0]).toBeCloseTo(1.5, 3);
});

test("smooth motion meets every keyframe, starts gently and holds a pause", () => {
  const keyframes = [
    [0, 0, 0, 0],
    [10, 1, 0, 0],
    [30, 4, 0, 0],
    [40, 4, 0, 0],
    [50, 0, 0, 0],
  ];
  const xAt = (frame) => poseAt({ keyframes, smooth: true }, frame).position[0];
  for (const [frame, x] of keyframes) expect(xAt(frame)).toBe(x);
  expect(xAt(0.01) / 0.01).toBeCloseTo(0, 2);
  expect(xAt(10.001) - xAt(10)).toBeCloseTo(xAt(10) - xAt(9.999), 6);
  expect(xAt(35)).toBe(4);
});

test.each([
  [{ shape: 1, keyframes: [] }, "at least one keyframe"],
  [{ shape: 1, keyframes: [[0, 1]] }, "four numbers"],
  [{ shape: 1, keyframes: [SLIDE[0], SLIDE[0]] }, "two keyframes are at frame 0"],
  [{ shape: 9, keyframes: SLIDE }, "there is no entity 9"],
  [{ keyframes: SLIDE }, "shape is missing"],
])("a bad animation is refused: %j", async (animation, message) => {
  await expect(
    createWorld({
      entities: [
        { id: 1, kind: "box" },
        { kind: "animation", ...animation },
      ],
    }),
  ).rejects.toThrow(message);
});

/** Plays a scene of one second for 2.5: an animation that goes on for two, and a ball that falls for ever. */
async function playPast(onLastFrame, rest = {}) {
  const entities = [...pusher(SLIDE), { id: 3, kind: "circle", position: [-5, 0] }];
  const session = await start({
    world: { groundPlane: false, lastFrame: 60, onLastFrame, ...rest },
    entities,
  });
  await session.send("play");
  session.play(2.5);
  const { world, status } = session.runtime;
  const seen = {
    isPlaying: status.isPlaying,
    x: world.find(1).position[0],
    fallTime: world.find(3).velocity[1] / -9.81,
  };
  return { ...session, seen };
}

const near = (value) => expect.closeTo(value, 2);

test("on the last frame: continue", async () => {
  expect((await playPast("continue")).seen).toEqual({ isPlaying: true, x: near(2), fallTime: near(2.5) });
});

test("on the last frame: stop, and play starts from the first", async () => {
  const { seen, send, runtime } = await playPast("stop");
  expect(seen).toEqual({ isPlaying: false, x: near(1), fallTime: near(1) });
  await send("play");
  expect(runtime.world.stepCount).toBe(0);
});

test("on the last frame: loop and reset", async () => {
  expect((await playPast("loopAndReset")).seen).toEqual({
    isPlaying: true,
    x: near(0.5),
    fallTime: near(0.5),
  });
});

test("on the last frame: loop the animation while the simulation continues", async () => {
  expect((await playPast("loopAnimation")).seen).toEqual({
    isPlaying: true,
    x: near(0.5),
    fallTime: near(2.5),
  });
});

test.each(["loopAndReset", "loopAnimation"])("%s returns to the first frame of the range", async (choice) => {
  expect((await playPast(choice, { firstFrame: 15 })).seen.x).toBeCloseTo(1, 2);
});

test("a loop keeps all that was made while it ran", async () => {
  const { runtime, send, play } = await playPast("loopAndReset");
  await send("edit", { edit: { type: "settings", values: { gravity: [0, -1] } } });
  await send("edit", { edit: { type: "set", ids: [3], values: { friction: 0.1 } } });
  await send("edit", {
    edit: {
      type: "add",
      entities: [
        { kind: "circle", position: [20, 0] },
        { kind: "plot", subjects: [3] },
      ],
    },
  });
  play(2);
  expect(runtime.world.find(3)).toMatchObject({ friction: 0.1, position: [-5, near(-0.125)] });
  expect([...runtime.world.declared()].map(({ kind }) => kind)).toEqual([
    "box",
    "animation",
    "circle",
    "circle",
    "plot",
  ]);
});
