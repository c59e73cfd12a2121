import { expect, test } from "vitest";
import { expectWithin, GRAVITY, runFor, worldOf } from "../support/measure.ts";
import { boxOfMass } from "../support/scenes.ts";
import { mean, pointsIn, pointsOf, pool, tank, wall } from "./support.ts";

/** A pool with the particles left out at which `isSolid`. */
function poolAround(columns, rows, isSolid) {
  const full = pool(columns, rows);
  return { ...full, particles: full.particles.filter(([x, y]) => !isSolid(x, y)) };
}

test("a drain leaves the depth of another tank alone", async () => {
  const particles = [...pool(20, 30).particles, ...pool(5, 30, [4, 0.3]).particles];
  const drain = wall([4.5, 0.1], [3, 0.2], { killer: true });
  const world = await worldOf([pool(1, 1, [0, 0], { particles }), ...tank(2), drain]);
  runFor(world, 1.5, () =>
    expectWithin(
      mean(
        pointsOf(world, 1)
          .slice(0, 600)
          .map(([, y]) => y),
      ),
      1.5,
      0.04,
    ),
  );
  expect(pointsOf(world, 1).length).toBeLessThan(650);
});

test("a ball of density 0.7 rises from the bottom", async () => {
  const ball = { id: 2, kind: "circle", position: [0.8, 0.5], radius: 0.3, density: 0.7 };
  const world = await worldOf([
    poolAround(16, 16, (x, y) => Math.hypot(x - 0.8, y - 0.5) < 0.33),
    ...tank(1.6),
    ball,
  ]);
  runFor(world, 20);
  expect(world.find(2).position[1]).toBeGreaterThan(1.3);
});

test("the pistons of a press end as far apart in height as their pressures differ", async () => {
  const piston = (id, x, width, kilograms) => [
    boxOfMass(kilograms, [width - 0.02, 0.4], [x, 2.7], { id, friction: 0 }),
    { kind: "slider", a: id, anchorB: [x, 2.7], axis: Math.PI / 2 },
  ];
  const world = await worldOf([
    poolAround(45, 25, (x, y) => x > 1 && x < 1.5 && y > 0.8),
    ...tank(4.5),
    wall([1.25, 3.4], [0.5, 5.2]),
    ...piston(2, 0.5, 1, 2),
    ...piston(3, 3, 3, 3),
  ]);
  runFor(world, 15);
  expectWithin(world.find(3).position[1] - world.find(2).position[1], 2 / 1 - 3 / 3, 0.1);
});

test.each([0.3, 0.5, 1])(
  "a block %d m across is borne up by the weight of the water that it displaces",
  async (side) => {
    const area = side * side;
    const stiffness = 300 * area;
    const reach = side / 2 + 0.02;
    const world = await worldOf([
      poolAround(24, 20, (x, y) => Math.abs(x - 1.2) < reach && Math.abs(y - 1) < reach),
      ...tank(2.4),
      boxOfMass(2 * area, [side, side], [1.2, 1], { id: 2 }),
      { kind: "spring", a: 2, atA: [1.2, 1], atB: [1.2, 6], stiffness, damping: 20 * area },
    ]);
    runFor(world, 4);
    const pulls = [];
    runFor(world, 2, () => pulls.push(stiffness * (1 - world.find(2).position[1])));
    expectWithin(2 * area * GRAVITY - mean(pulls), area * GRAVITY, 0.05);
  },
);

test.each([
  [1, 5, 0.01],
  [1, 1.3, 0.25],
  [0.3, 1.3, 0.25],
])("a box %d m across, of density %d, sinks to within %d m of the bottom", async (side, density, height) => {
  const box = boxOfMass(density * side * side, [side, side], [1.5, 1.55 + side / 2], { id: 2 });
  const world = await worldOf([pool(30, 15), ...tank(3), box]);
  runFor(world, 10);
  expect(world.find(2).position[1] - side / 2).toBeLessThan(height);
});

test.each([
  [0.3, true],
  [1.2, false],
])("a flat box of density %d with no water under it leaves the bottom: %s", async (density, rises) => {
  const world = await worldOf([
    poolAround(24, 12, (x, y) => Math.abs(x - 1.2) < 0.5 && y < 0.4),
    ...tank(2.4),
    boxOfMass(0.4 * density, [1, 0.4], [1.2, 0.2], { id: 2 }),
  ]);
  runFor(world, 5);
  if (rises) expect(world.find(2).position[1]).toBeGreaterThan(1);
  else expect(world.find(2).position[1]).toBeLessThan(0.21);
});

test("water leaves a hole four particles wide within 15% of Torricelli's speed", async () => {
  const walls = [wall([-5.1, 4], [0.2, 8]), wall([-2.5, 0.5], [5, 1])];
  const lips = [wall([0.05, 0.9], [0.1, 1.8]), wall([0.05, 5.2], [0.1, 6])];
  const world = await worldOf([pool(50, 45, [-5, 1]), ...walls, ...lips]);
  runFor(world, 0.7);
  const shares = [];
  runFor(world, 1.3, () => {
    const points = pointsOf(world, 1);
    const velocities = pointsIn(world.find(1).velocities);
    const level = points.map(([, y]) => y).sort((a, b) => b - a)[25] + 0.05;
    for (const [index, [x, y]] of points.entries())
      if (x > 0.2 && x < 0.6 && y > 1.5)
        shares.push(Math.hypot(...velocities[index]) / Math.sqrt(2 * GRAVITY * (level - y)));
  });
  expectWithin(mean(shares), 1, 0.15);
});

test("a column that collapses throws no spray above 2.5 times its height", async () => {
  const world = await worldOf([pool(20, 40), ...tank(8, 30)]);
  runFor(world, 4, () => expect(Math.max(...pointsOf(world, 1).map(([, y]) => y))).toBeLessThan(10));
});

test("water bears 15 kg on each metre within a tenth of its volume", async () => {
  const world = await worldOf([
    pool(20, 20),
    ...tank(2),
    boxOfMass(30, [1.98, 0.5], [1, 2.25], { id: 2, friction: 0 }),
  ]);
  runFor(world, 5);
  expectWithin(world.find(2).position[1] - 0.25, 2, 0.1);
});

test.each([0.5, 0.02])(
  "a piston of four tonnes drives no water through walls %d m thick",
  async (thickness) => {
    const walls = [-1, 1].map((side) => wall([side * (1 + thickness / 2), 3], [thickness, 6]));
    const piston = boxOfMass(4000, [1.98, 1], [0, 2.6], { id: 2, friction: 0 });
    const world = await worldOf([pool(20, 20, [-1, 0]), ...walls, piston]);
    runFor(world, 3);
    const underside = world.find(2).position[1] - 0.5;
    expect(pointsOf(world, 1).filter(([x, y]) => Math.abs(x) > 1 || y < 0 || y > underside)).toEqual([]);
  },
);
