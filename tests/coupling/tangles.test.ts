import { describe, expect, test } from "vitest";
import { energyOf, FREE_SPACE, runFor, stateOf, worldOf } from "../support/measure.ts";
import { boxOfMass, lattice, SPACING } from "../support/scenes.ts";
import { fastestIn, overlapOf } from "./overlaps.ts";
import { grid, meanOf, pointsOf, pool, truss } from "./support.ts";
import { diceOf, makers } from "./untidy-scenes.ts";

/** Metres: more than any load in these scenes presses two things into each other. */
const TOUCHING = 0.01;

const ball = (mass, radius, position) => ({
  id: 2,
  kind: "circle",
  radius,
  position,
  density: mass / (Math.PI * radius ** 2),
});
const wall = (size, position) => ({ id: 2, kind: "box", size, position, static: true });
const ofSticks = (object) => ({ ...object, rods: [], sticks: object.rods });
const heightsOf = (world, id = 1) => pointsOf(world, id).map(([, y]) => y);

const tautRope = [
  lattice(33, 1, [-2, 4], { id: 1 }),
  { id: 8, kind: "anchor", a: 1, vertexA: 0 },
  { id: 9, kind: "anchor", a: 1, vertexA: 32 },
];

describe("things that are drawn in each other part, against their weight", () => {
  test.each([0.5, 5, 50].flatMap((mass) => [0.1, 0.4, 0.7].map((rise) => [mass, rise])))(
    "a ball of %d kg whose centre is %d m above a taut rope",
    async (mass, rise) => {
      const world = await worldOf([...tautRope, ball(mass, 0.9, [0, 4 + rise])]);
      runFor(world, 4);
      expect(overlapOf(world)).toBeLessThan(TOUCHING);
    },
  );

  test.each([
    ["alone", []],
    ["under ten times its weight", [boxOfMass(60, [2, 0.3], [0.9, 2.3])]],
  ])("a tall jelly rises out of the ground, %s", async (_, load) => {
    const world = await worldOf([lattice(15, 20, [0, -0.3], { id: 1 }), ...load]);
    runFor(world, 3);
    expect(Math.min(...heightsOf(world))).toBeGreaterThan(0.05 - TOUCHING);
  });

  test("a loaded jelly that is only 3 cm into the ground rises too", async () => {
    const world = await worldOf([lattice(15, 20, [0, 0.02], { id: 1 }), boxOfMass(60, [2, 0.3], [0.9, 2.6])]);
    runFor(world, 3);
    expect(Math.min(...heightsOf(world))).toBeGreaterThan(0.05 - TOUCHING);
  });

  test.each([0.04, 0.1, 0.4])(
    "a jelly rises off a shelf %d m thick that is under most of it",
    async (thickness) => {
      const world = await worldOf([
        lattice(8, 10, [0, 2], { id: 1 }),
        wall([6, thickness], [0, 2 + 1.5 * SPACING]),
      ]);
      runFor(world, 3);
      expect(Math.min(...heightsOf(world))).toBeGreaterThan(2 + 1.5 * SPACING + thickness / 2);
    },
  );

  test("where the ground bars the shortest way, a jelly takes another", async () => {
    const world = await worldOf([lattice(8, 8, [0, 0.05], { id: 1 }), wall([8, 0.1], [0, 0.7])]);
    runFor(world, 5);
    expect(Math.min(...heightsOf(world))).toBeGreaterThan(0.75);
  });

  const jelly = lattice(10, 8, [0, 0.05], { id: 1 });
  const others = {
    "another jelly": lattice(10, 8, [0.4, 0.3]),
    "a rope": lattice(20, 1, [-0.5, 0.6]),
    "a small ball": ball(1, 0.15, [0.5, 0.4]),
    "a fixed post": wall([0.1, 3], [0.4, 1.5]),
    "a spring model": truss(4, 4, [0.4, 0.3]),
    water: pool(0.3, 0.3, 0.8, 0.7),
    "a post of cells": grid([["Wall", 0.3, 0, 0.5, 2]]),
  };
  test.each(Object.keys(others))("a jelly that has fallen asleep, and %s", async (name) => {
    const world = await worldOf([jelly]);
    runFor(world, 6);
    expect(world.subsystems.vertices.solver.awakeCount).toBe(0);
    const [id] = world.edit({ type: "add", entities: [others[name]] });
    expect(overlapOf(world, 1, id)).toBeGreaterThan(0.03);
    runFor(world, 4);
    expect(overlapOf(world, 1, id)).toBeLessThan(TOUCHING);
  });

  test("two panes of sticks part whole", async () => {
    const world = await worldOf([jelly, { ...others["another jelly"], id: 2 }].map(ofSticks));
    runFor(world, 4);
    expect(world.entities.size).toBe(2);
    expect(world.find(1).sticks).toHaveLength(2 * jelly.rods.length);
    expect(overlapOf(world)).toBeLessThan(TOUCHING);
  });

  test.each([0.1, 200])("a ball of %d kg rises out of a ground of cells", async (mass) => {
    const world = await worldOf([grid([["Wall", -2, 0, 2, 1]], { id: 1 }), ball(mass, 0.5, [0, 1.2])]);
    runFor(world, 3);
    expect(world.find(2).position[1]).toBeCloseTo(1.5, 1);
  });

  test("a jelly leaves the shape that it was pinned in, once the pin is removed", async () => {
    const world = await worldOf([
      jelly,
      wall([0.3, 3], [0.4, 1.5]),
      { id: 3, kind: "pin", a: 1, vertexA: 3, b: 2 },
    ]);
    runFor(world, 1);
    expect(overlapOf(world)).toBeGreaterThan(0.1);
    world.edit({ type: "remove", ids: [3] });
    runFor(world, 3);
    expect(overlapOf(world)).toBeLessThan(TOUCHING);
  });
});

describe("what is meant to be there, or cannot leave, stays", () => {
  test("a tyre that is a little too small stays on its wheel", async () => {
    const count = 30;
    const angles = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
    const vertices = angles.map((angle) => [0.6 * Math.cos(angle), 0.6 * Math.sin(angle)]);
    const rods = angles.map((_, index) => [index, (index + 1) % count]);
    const world = await worldOf(
      [{ id: 1, kind: "vertexObject", vertices, rods }, ball(1, 0.57, [0, 0])],
      FREE_SPACE,
    );
    runFor(world, 3);
    const [x, y] = meanOf(pointsOf(world, 1));
    expect(Math.hypot(x - world.find(2).position[0], y - world.find(2).position[1])).toBeLessThan(0.03);
  });

  test("a rope that is anchored in a shelf lies still on it", async () => {
    const rope = lattice(16, 1, [0, 2.05], { id: 1 });
    rope.vertices[0] = [0.05, 1.95];
    const world = await worldOf([rope, wall([8, 0.2], [0, 1.9]), { kind: "anchor", a: 1, vertexA: 0 }]);
    runFor(world, 4, () => {
      for (const height of heightsOf(world).slice(3)) expect(height).toBeCloseTo(2.05, 2);
    });
  });

  test("a taut rope through a wall is given up, and painting the two does not try it again", async () => {
    const world = await worldOf([...tautRope, wall([0.3, 6], [0, 4])]);
    const energy = energyOf(world);
    runFor(world, 5, () => expect(energyOf(world)).toBeLessThan(1.02 * energy));
    const start = world.snapshot();
    const ends = [[], [1, 2]].map((painted) => {
      world.restore(start);
      for (const id of painted) world.edit({ type: "set", id, values: { color: [1, 0, 0, 1] } });
      runFor(world, 1, () => expect(world.subsystems.coupling.tangles.all).toEqual([]));
      return pointsOf(world, 1);
    });
    expect(ends[1]).toEqual(ends[0]);
  });
});

test("parting keeps momentum, and a snapshot taken on the way resumes exactly", async () => {
  const world = await worldOf(
    [
      lattice(10, 8, [0, 0], { id: 1 }),
      lattice(6, 6, [0.3, 0.2], { id: 2 }),
      { ...ball(2, 0.3, [0.2, 0.3]), id: 3 },
    ],
    FREE_SPACE,
  );
  const snapshots = [world.snapshot()];
  world.step(40);
  snapshots.push(world.snapshot());
  world.step(360);
  const hash = world.hash();
  expect(Math.hypot(...stateOf(world, 2).velocity)).toBeGreaterThan(0.1);
  expect(Math.hypot(...world.report().momentum)).toBeLessThan(0.005);
  for (const snapshot of snapshots) {
    world.restore(snapshot);
    world.step(400 - world.stepCount);
    expect(world.hash()).toBe(hash);
  }
});

const SEEDS = Number(process.env.JOSTLE_TANGLE_SEEDS ?? 40);

/** Two things of any size and density, the first of them linked, that overlap by more than a touch. */
async function overlappingPair(seed) {
  const dice = diceOf(seed);
  const names = [
    dice.pick(["jelly", "rope"]),
    dice.pick(["box", "circle", "cup", "jelly", "rope", "grains", "water"]),
  ];
  for (;;) {
    const entities = names.map((name, index) => ({
      ...makers[name](dice, [dice.between(-0.4, 0.4), dice.between(-0.4, 0.4)]).entity,
      id: index + 1,
    }));
    const world = await worldOf(entities, FREE_SPACE);
    if (overlapOf(world) > TOUCHING) return world;
  }
}

/** Later seeds in which discs lie on the links of the other thing, and no two links cross. */
const LODGED = [405, 1132, 1571];

test.each([...new Set([...Array(SEEDS).keys(), ...LODGED])])(
  "pair %i, drawn over each other in free space, parts at under 2 m/s",
  async (seed) => {
    const world = await overlappingPair(seed);
    expect(fastestIn(world, 8)).toBeLessThan(2);
    expect(overlapOf(world)).toBeLessThan(TOUCHING);
  },
);
