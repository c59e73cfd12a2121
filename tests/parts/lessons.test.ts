import { expect, onTestFinished, test } from "vitest";
import { overlap } from "../../src/base/bounds.ts";
import { pointOnCard, withScreenCardsPlaced } from "../../src/render/screen-cards.ts";
import { visibleBounds } from "../../src/render/view.ts";
import { Runtime } from "../../src/runtime/runtime.ts";
import { readScene } from "../../src/scene/scene.ts";
import { expectWithin, periodOf, runFor } from "../support/measure.ts";
import { exampleScene, simulationOf } from "../support/scripts.ts";

test.each([0.8, 1, 1.3])(
  "resonance lesson: at %d Hz the block swings by F / (m·√((ω₀² − ω²)² + γ²ω²))",
  async (frequency) => {
    const { world } = await simulationOf(exampleScene("resonance-lesson"));
    world.edit({ type: "set", ids: [5], values: { frequency } });
    runFor(world, 18);
    let widest = 0;
    runFor(world, 2, () => {
      widest = Math.max(widest, world.find(1).position[0]);
    });
    const omega = 2 * Math.PI * frequency;
    expectWithin(widest, 4 / Math.hypot(39.48 - omega * omega, 0.6 * omega), 0.03);
  },
);

test("charge lesson: its slider sets the launch speed and keeps showing it, and a turn takes 2π·m / (q·B)", async () => {
  const runtime = await Runtime.create(exampleScene("charge-lesson"));
  onTestFinished(() => runtime.dispose());
  await runtime.execute({ type: "play" });
  await runtime.execute({ type: "step", count: 50 });
  const view = { center: [0, 0], zoom: 90, width: 390, height: 700 };
  const { layout } = runtime.world.frame().instruments;
  const { position, size } = withScreenCardsPlaced(layout, view).find(({ id }) => id === 3);
  const point = pointOnCard(layout, view, 3, [position[0] + size[0] / 2, position[1]]);
  await runtime.execute({ type: "grab", card: 3, point });
  await runtime.execute({ type: "release" });
  expect(runtime.status.isPlaying).toBe(true);
  expect(runtime.world.find(1)).toMatchObject({ position: [0, 1.5], velocity: [5, 0] });
  await runtime.execute({ type: "step", count: 50 });
  expect(runtime.world.frame().instruments.settings[3].value).toBe(5);
  await runtime.execute({ type: "reset" });
  const { world } = runtime;
  expect(world.find(1).velocity).toEqual([5, 0]);
  expectWithin(
    periodOf(world, 8, () => world.find(1).position[0]),
    Math.PI,
    0.001,
  );
});

test("marble race: with no script, all eight are listed as they finish, and the camera keeps to the leader", async () => {
  const scene = exampleScene("marble-race");
  expect(scene.world.startup).toEqual({});
  const { world, named } = await simulationOf(scene);
  const finish = named("finish").id;
  const arrivals = new Set();
  while (arrivals.size < 8 && world.time < 60) {
    for (const { type, id, other } of world.step(60))
      if (type === "enter" && id === finish) arrivals.add(other);
    const leader = world.find(world.stateOf(named("Marble race").id).order[0]);
    expect(Math.abs(world.frame().rigid.focus[1] - leader.position[1])).toBeLessThan(1);
  }
  expect(arrivals.size).toBe(8);
  expect(named("Marble race").results.map(({ id }) => id)).toEqual([...arrivals]);
});

test.each([
  [390, 700],
  [640, 360],
  [1920, 1080],
])("at %d × %d, cards on the screen are in view and apart", (width, height) => {
  const view = { center: [40, -7], zoom: 13, width, height };
  const [left, bottom, right, top] = visibleBounds(view);
  for (const name of ["charge-lesson", "resonance-lesson", "marble-race"]) {
    const cards = exampleScene(name).entities.filter((entity) => "screen" in entity);
    const boxes = withScreenCardsPlaced(cards, view).map(({ position: [x, y], size }) => [
      x - size[0] / 2,
      y - size[1] / 2,
      x + size[0] / 2,
      y + size[1] / 2,
    ]);
    for (const box of boxes) {
      expect(box[0] > left && box[1] > bottom && box[2] < right && box[3] < top).toBe(true);
      expect(boxes.filter((other) => overlap(box, other))).toEqual([box]);
    }
  }
});

test("on a phone, a note and a plot in opposite corners stay readable", () => {
  const cards = readScene({
    entities: [
      { kind: "note", screen: "topLeft" },
      { kind: "plot", screen: "topRight" },
    ],
  }).entities;
  const placed = withScreenCardsPlaced(cards, { center: [0, 0], zoom: 1, width: 390, height: 700 });
  expect(placed.map(({ size }) => Math.round(size[0]))).toEqual([260, 352]);
});
