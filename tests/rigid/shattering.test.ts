import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { distance, toLocal, toWorld } from "../../src/base/vector.ts";
import { geometryOf, massOf, ringsOf, shapeContains } from "../../src/scene/shape-geometry.ts";
import { buildVertexRectangle, buildWater } from "../../src/scene/vertex-builders.ts";
import { cupRings, grid, tank } from "../coupling/support.ts";
import { start } from "../editor/support.ts";
import { expectWithin, FREE_SPACE, runFor, worldOf } from "../support/measure.ts";
import { bomb } from "../vertices/support.ts";

const GLASS = { density: 2.5, friction: 0.3, restitution: 0.5, toughness: 20 };
const PANE = { id: 1, kind: "box", size: [0.15, 2.5], position: [0, 1.25], ...GLASS };
const BLOCK = { id: 1, kind: "box", size: [0.6, 0.6], ...GLASS };
const BALL_MASS = 5;
const ball = (speed, values = {}) => ({
  id: 2,
  kind: "circle",
  radius: 0.2,
  density: BALL_MASS / (Math.PI * 0.04),
  position: [-1, 1.25],
  velocity: [speed, 0],
  ...values,
});

const shardsOf = (world) => world.toScene().entities.filter(({ kind }) => kind === "polygon");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const perimeterOf = (shape) =>
  sum(ringsOf(shape).flatMap((ring) => ring.map((corner, index) => distance(corner, ring.at(index - 1)))));

async function breaks(entities, settings = {}, seconds = 0.5) {
  const world = await worldOf(entities, settings);
  runFor(world, seconds);
  return world.find(1) === undefined;
}

/** Runs until the end of the step in which entity 1 breaks. */
function runToBreak(world) {
  while (world.time < 2) {
    const event = world.step().find(({ type, id }) => type === "break" && id === 1);
    if (event) return event;
  }
  throw new Error("It did not break.");
}

test.each([false, true])("5 kg at 40 m/s goes through a pane that is static: %s", async (isStatic) => {
  const world = await worldOf([{ ...PANE, static: isStatic }, ball(40)]);
  const { point } = runToBreak(world);
  expect(distance(point, [-0.075, 1.25])).toBeLessThan(0.01);
  runFor(world, 0.2);
  expect(shardsOf(world).length).toBeGreaterThan(20);
  expectWithin(sum(shardsOf(world).map(massOf)), 2.5 * 0.15 * 2.5, 1e-4);
  expect(world.find(2).position[0]).toBeGreaterThan(4);
});

test("a shape with no toughness stays whole, even if its element is glass", async () => {
  const { toughness, ...pane } = PANE;
  expect(await breaks([{ ...pane, element: "Glass" }, ball(40)])).toBe(false);
});

test.each([0, 1, 15])("a pane breaks at ½·μ·u² = toughness × width, with %s substeps", async (substeps) => {
  for (const isStatic of [false, true]) {
    const reducedMass = isStatic ? BALL_MASS : 1 / (1 / BALL_MASS + 1 / 0.9375);
    const speed = Math.sqrt((2 * 20 * 0.15) / reducedMass);
    const struck = (share) =>
      breaks([{ ...PANE, static: isStatic }, ball(share * speed)], { ...FREE_SPACE, substeps }, 1);
    expect([await struck(0.98), await struck(1.02)]).toEqual([false, true]);
  }
});

test("the cracks take toughness × length from the motion, and keep its momentum", async () => {
  const world = await worldOf([PANE, ball(12, { position: [-1, 1.6] })], FREE_SPACE);
  const [before, whole] = [world.report(), perimeterOf(world.find(1))];
  runToBreak(world);
  const cracks = (sum(shardsOf(world).map(perimeterOf)) - whole) / 2;
  expect(cracks).toBeGreaterThan(0.5);
  expectWithin(before.energy.total - world.report().energy.total, 20 * cracks, 0.01);
  expect(world.report().momentum).toEqual(before.momentum.map((each) => expect.closeTo(each, 3)));
});

test("a harder blow makes more shards, which are smaller near the spot", async () => {
  const counts = [];
  for (const energy of [30, 200, 2000]) {
    const world = await worldOf([{ ...BLOCK, size: [1.5, 1.5] }], FREE_SPACE);
    world.strike(1, [-0.75, 0], energy);
    world.step();
    counts.push(shardsOf(world).length);
    if (energy < 2000) continue;
    const outward = shardsOf(world).sort(
      (a, b) => distance(a.position, [-0.75, 0]) - distance(b.position, [-0.75, 0]),
    );
    expect(sum(outward.slice(0, 10).map(massOf))).toBeLessThan(0.5 * sum(outward.slice(-10).map(massOf)));
  }
  expect(counts).toEqual([2, expect.toSatisfy((count) => count > 3 && count < 15), 40]);
});

test("however often it is struck, no shard is smaller than shardSize", async () => {
  for (const [shardSize, least] of [
    [null, 0.06],
    [0.15, 0.15],
    [0, 0.6 / 32],
  ]) {
    const world = await worldOf([{ ...BLOCK, shardSize }], FREE_SPACE);
    for (let blow = 0; blow < 8; blow++) {
      for (const { id, position } of world.toScene().entities) world.strike(id, position, 1e6);
      world.step();
    }
    const areas = shardsOf(world).map((shard) => geometryOf(shard).area);
    expect(Math.min(...areas)).toBeGreaterThan(0.999 * least * least);
    expect(areas.length).toBeGreaterThan(0.36 / (5 * least * least));
  }
});

test("shards carry on the texture, the joints and the motion of their places", async () => {
  const moving = { ...BLOCK, angle: 0.7, velocity: [1, 2], spin: 3, texture: "a" };
  const textureMatrix = [0.8, 0.1, 0.5, -0.2, 0.9, 0.4];
  const world = await worldOf(
    [
      { ...moving, textureMatrix },
      { id: 2, kind: "rope", a: 1, anchorA: [0.25, 0.25], anchorB: [5, 5], length: 100 },
    ],
    FREE_SPACE,
  );
  const whole = world.find(1);
  const texelAt = ({ textureMatrix: [a, b, c, d, e, f] }, [x, y]) => [a * x + b * y + c, d * x + e * y + f];
  const close = (pair) => pair.map((each) => expect.closeTo(each, 5));
  world.strike(1, toWorld(whole, [-0.3, 0]), 200);
  world.subsystems.rigid.shatter(world);
  for (const shard of shardsOf(world)) {
    const [x, y] = shard.position;
    expect(texelAt(shard, [0, 0])).toEqual(close(texelAt(whole, toLocal(whole, shard.position))));
    expect([...shard.velocity, shard.spin]).toEqual(close([1 - 3 * y, 2 + 3 * x, 3]));
  }
  const { a, anchorA } = world.find(2);
  expect(shapeContains(world.find(a), anchorA)).toBe(true);
  expect(toWorld(world.find(a), anchorA)).toEqual(close(toWorld(whole, [0.25, 0.25])));
});

test("a light blow knocks a hole in a fixed pane, and leaves its ends in place", async () => {
  const world = await worldOf(
    [{ ...PANE, static: true }, ball(3, { radius: 0.1, density: 160 })],
    FREE_SPACE,
  );
  runFor(world, 1);
  const ends = shardsOf(world).filter((shard) => shard.static);
  expect(ends.map(({ position }) => Math.sign(position[1] - 1.25)).sort()).toEqual([-1, 1]);
  expect(shardsOf(world).length).toBeGreaterThan(2);
});

test("a hammer breaks glass with the energy of its swing, and its hinge stays shut", async () => {
  const hammer = [
    { id: 2, kind: "box", size: [2, 0.2], density: 30, position: [-1.15, 3.5] },
    { id: 3, kind: "hinge", a: 2, at: [-0.3, 3.5] },
  ];
  const world = await worldOf([{ ...PANE, static: true }, ...hammer]);
  let farthest = -Infinity;
  runFor(world, 1.5, () => {
    farthest = Math.max(farthest, world.find(2).position[0]);
    expect(world.stateOf(3).gap).toBeLessThan(0.005);
  });
  expect(world.find(1)).toBeUndefined();
  expect(farthest).toBeGreaterThan(0);
});

test("a ball does not wait for every shard of a wall", async () => {
  const wall = Array.from({ length: 40 }, (_, index) => ({
    ...BLOCK,
    id: 10 + index,
    size: [0.4, 0.4],
    position: [0.41 * (index % 5), 0.2 + 0.4 * Math.floor(index / 5)],
  }));
  const world = await worldOf([...wall, ball(20, { radius: 0.3, density: 40 })]);
  let way = 0;
  runFor(world, 0.4, () => {
    way += world.find(2).velocity[0] / 120;
  });
  expect(shardsOf(world).length).toBeGreaterThan(20);
  expectWithin(world.find(2).position[0] + 1, way, 0.2);
});

test("a blow passes through a steel plate to the glass under it, and a weight alone breaks nothing", async () => {
  const stack = (height) => [
    { ...BLOCK, position: [0, 0.3] },
    { id: 3, kind: "box", size: [0.8, 0.1], position: [0, 0.65], density: 7.8 },
    { id: 2, kind: "box", size: [0.5, 0.5], position: [0, 0.95 + height], density: 40 },
  ];
  expect([await breaks(stack(0), {}, 1), await breaks(stack(1), {}, 1)]).toEqual([false, true]);
});

test("vertices and masses break a pane and pass through, if they are fast", async () => {
  const lump = (speed) => ({
    ...buildVertexRectangle([-0.6, 1.25], [0.5, 0.5]),
    vertexMass: 0.1,
    velocity: [speed, 0],
  });
  const mass = (speed) => ({
    kind: "springModel",
    positions: [[-60, 125]],
    velocities: [[10 * speed, 0]],
    masses: [20],
  });
  for (const projectile of [lump, mass]) {
    const pane = { ...PANE, static: true };
    expect(await breaks([pane, projectile(1.5)], FREE_SPACE)).toBe(false);
    const world = await worldOf([pane, { ...projectile(25), id: 2 }], FREE_SPACE);
    const before = world.report().energy.total;
    runFor(world, 0.3, () => expect(world.report().energy.total).toBeLessThan(1.001 * before));
    const { position, masses } = world.stateOf(2);
    expect(position?.[0] ?? masses[0][1] / 100).toBeGreaterThan(2);
  }
});

test.each([1, 7])("glass breaks on stone cells and not in water, with %s substeps", async (substeps) => {
  const falling = (speed) => ({ ...BLOCK, position: [0, 1.9], velocity: [0, -speed] });
  const stone = grid([["Stone", -2, 0, 2, 1.5]]);
  const pool = [
    ...tank(1),
    buildWater([
      [
        [-1, 0],
        [1, 0],
        [1, 1.5],
        [-1, 1.5],
      ],
    ]),
  ];
  expect(await breaks([falling(7), stone], { substeps })).toBe(true);
  expect(await breaks([falling(2), stone], { substeps })).toBe(false);
  expect(await breaks([falling(7), ...pool], { substeps })).toBe(false);
});

test("a bomb and dynamite break a pane nearby, and spare one far off", async () => {
  const ring = bomb([-0.6, 1], 24, 0.125, { id: 2, strength: 0, stickLengths: Array(24).fill(0.12) });
  const dynamite = grid([
    ["Dynamite", -0.8, 0, -0.3, 0.4],
    ["Fire", -0.8, 0.4, -0.3, 0.5],
  ]);
  for (const charge of [ring, dynamite]) {
    expect(await breaks([{ ...PANE, static: true }, charge], {}, 1)).toBe(true);
    expect(await breaks([{ ...PANE, static: true, position: [8, 1.25] }, charge], {}, 1)).toBe(false);
  }
});

/** Brittle shapes of every form, and heavy balls, which fly at the middle. */
function crashOf(seed) {
  const random = new Random(seed);
  const between = (least, most) => random.between(least, most);
  const forms = [
    { kind: "circle", radius: between(0.2, 0.6) },
    { kind: "box", size: [between(0.05, 0.8), between(0.5, 1.2)] },
    { kind: "polygon", rings: cupRings(0.8, 0.6, between(0.05, 0.2)) },
    { kind: "circle", radius: 0.2, density: between(5, 100), toughness: Infinity },
    { kind: "box", size: [0.6, 0.6] },
  ];
  return forms.map((form, index) => {
    const [x, y] = [Math.cos(1.25 * index + seed), Math.sin(1.25 * index + seed)];
    const speed = between(2, 15);
    return {
      ...GLASS,
      toughness: between(2, 40),
      restitution: between(0, 1),
      position: [2 * x, 3 + 2 * y],
      velocity: [-speed * x, -speed * y],
      angle: between(-3, 3),
      spin: between(-5, 5),
      ...form,
    };
  });
}

test.each(Array.from({ length: 12 }, (_, index) => index + 1))(
  "crash %s keeps its mass and momentum, and gains no energy",
  async (seed) => {
    const isFree = seed % 2 === 0;
    const world = await worldOf(crashOf(seed), isFree ? FREE_SPACE : {});
    const massNow = () => sum(world.toScene().entities.map(massOf));
    const [before, mass] = [world.report(), massNow()];
    let least = before.energy.total;
    runFor(world, 1.5, () => {
      const { kinetic, potential } = world.totals();
      expect(kinetic + potential).toBeLessThan(1.001 * before.energy.total);
      // Mass scaling can give back a little, where a heavy ball squeezes splinters.
      expect(kinetic + potential).toBeLessThan(least + 0.02 * before.energy.total);
      least = Math.min(least, kinetic + potential);
    });
    expect(world.entities.size).toBeGreaterThan(5);
    expectWithin(massNow(), mass, 0.002);
    if (!isFree) return;
    const scale = Math.sqrt(2 * mass * before.energy.total);
    expect(distance(world.report().momentum, before.momentum)).toBeLessThan(0.01 * scale);
  },
);

test("a snapshot from any step of a break resumes exactly", async () => {
  const world = await worldOf([PANE, ball(20)]);
  const snapshots = Array.from({ length: 10 }, () => [world.snapshot(), world.step()][0]);
  world.step(20);
  const hash = world.hash();
  for (const snapshot of snapshots) {
    world.restore(snapshot);
    world.step(30 - snapshot.step);
    expect(world.hash()).toBe(hash);
  }
});

test("Reset brings the whole shape back, even after its shards were erased", async () => {
  const { run, runtime } = await start([PANE, ball(20)]);
  const hash = runtime.simulation.hash();
  await run("step", { count: 30 });
  const ids = shardsOf(runtime.simulation.world).map(({ id }) => id);
  expect(ids.length).toBeGreaterThan(5);
  await run("edit", { edit: { type: "remove", ids } });
  await run("reset");
  expect(runtime.simulation.hash()).toBe(hash);
});
