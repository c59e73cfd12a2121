import { expect, test } from "vitest";
import { expectWithin, periodOf } from "../support/measure.ts";
import { exampleScene, simulationOf } from "../support/scripts.ts";

test("Pong is logic alone: bats follow keys, return the ball, and a miss scores", async () => {
  const scene = exampleScene("pong");
  const { simulation, world, named } = await simulationOf(scene);
  expect(
    JSON.stringify([
      scene.world.startup,
      scene.world.globals,
      ...scene.entities.map(({ scripts }) => scripts),
    ]),
  ).not.toContain(":");
  // The ball reaches the right bat 1.2 m up, after 1.2 s.
  world.setKey("k", true);
  simulation.step(18);
  world.setKey("k", false);
  world.setKey("z", true);
  simulation.step(150);
  expect(named("right bat").position[1]).toBeCloseTo(0.9, 3);
  expect(named("left bat").position[1]).toBeCloseTo(-2.35, 3);
  expect(named("ball").velocity[0]).toBeCloseTo(-4, 1);
  expect(named("ball").velocity[1]).toBeCloseTo(5 * 0.3, 0);
  simulation.step(320);
  expect([named("left score").v, named("right score").v]).toEqual([0, 1]);
  expect(named("ball").velocity).toEqual([4, 0]);
  expect(world.warnings).toEqual([]);
});

test("the volcano emits a vertex every 80 steps", async () => {
  const { simulation, world } = await simulationOf(exampleScene("volcano"));
  const count = () => world.frame().vertices.positions.length / 2;
  const emittedAt = [];
  for (let before = count(); world.stepCount < 400; before = count()) {
    simulation.step();
    if (count() > before) emittedAt.push(world.stepCount);
  }
  expect(emittedAt).toEqual([1, 81, 161, 241, 321]);
  expect(new Set(world.find(2).vertexIds).size).toBe(6);
});

test("the volcano's lava runs down both slopes, and sets", async () => {
  const { simulation, world } = await simulationOf(exampleScene("volcano"));
  simulation.step(1500);
  const { id, counts } = world.report().entities.find(({ kind }) => kind === "sand");
  expect(counts.Stone).toBeGreaterThan(20);
  const holdsLava = (x) =>
    Array.from({ length: 40 }, (_, row) => world.query(id, { at: [x, 0.6 + row / 40] })?.element).includes(
      "Lava",
    );
  for (const side of [-1, 1]) expect([1.4, 1.5, 1.6, 1.7, 1.8].some((x) => holdsLava(side * x))).toBe(true);
});

test("the autopilot keeps the pole up after a push, and brings the cart to the middle", async () => {
  const { simulation, named } = await simulationOf(exampleScene("inverted-pendulum"));
  simulation.step(240);
  simulation.applyForce({ id: named("pole").id, force: [40, 0], torque: 0 });
  simulation.step(1200);
  expect(Math.abs(named("pole").angle)).toBeLessThan(0.005);
  expect(Math.abs(named("cart").position[0])).toBeLessThan(0.05);
});

test.each([
  ["frog", 6],
  ["jelly-wheel", 10],
  ["wave-snake", 5],
])("the skin of %s follows its mass %d", async (name, mass) => {
  const { simulation, world } = await simulationOf(exampleScene(name));
  simulation.step(60);
  const { origin, positions, metresPerUnit } = world.find(1);
  const position = origin.map((start, axis) =>
    expect.closeTo(start + positions[2 * mass + axis] * metresPerUnit, 4),
  );
  expect(world.toScene().entities).toContainEqual(expect.objectContaining({ kind: "circle", position }));
  expect(world.warnings).toEqual([]);
});

test("feedback finds √2, by one of Heron's steps at a time", async () => {
  const { simulation, named } = await simulationOf(exampleScene("square-root"));
  simulation.step();
  expect(named("square root").v).toBe((10 + 2 / 10) / 2);
  simulation.step(8);
  expect(named("square root").v).toBeCloseTo(Math.SQRT2, 14);
  expect(named("rectangle").size).toEqual([expect.closeTo(Math.SQRT2), expect.closeTo(Math.SQRT2)]);
});

test.each([0.5, 1, 2])(
  "a spring with F = −k·x³, let go at %d m, has the period 7.4163·√(m/k) / A",
  async (amplitude) => {
    const { simulation, world, named } = await simulationOf(exampleScene("hardening-spring"));
    const { id } = named(`from ${amplitude} m`);
    const clock = {
      step: () => simulation.step(),
      get time() {
        return world.time;
      },
    };
    const period = periodOf(clock, 7 / amplitude + 3, () => world.find(id).position[0]);
    expectWithin(period, (7.4163 * Math.sqrt(world.stateOf(id).mass / 10)) / amplitude, 0.01);
  },
);
