// Each scene does what its description says. Spring creatures, sand, games and mixed scenes are tested with their areas.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { gallery } from "#generated/gallery";
import { expectWithin, GRAVITY, periodOf, runFor, stateOf } from "../support/measure.ts";
import { examplePath, exampleScene, simulationOf } from "../support/scripts.ts";

async function play(name) {
  const scene = exampleScene(name);
  const { world } = await simulationOf(scene);
  const all = (entityName) => scene.entities.filter((entity) => entity.name === entityName);
  const ofKind = (kind) => scene.entities.filter((entity) => entity.kind === kind);
  const now = (entity) => world.find((typeof entity === "string" ? all(entity)[0] : entity).id);
  const objects = () => world.report().entities.filter(({ kind }) => kind === "vertexObject");
  return { world, all, ofKind, now, objects };
}

const heightsOf = (objects) => objects.flatMap(({ vertices }) => vertices.map(([, y]) => y));

test("there are at least 24, each with a title, a line on what to try and a thumbnail", () => {
  expect(gallery.length).toBeGreaterThanOrEqual(24);
  for (const { name } of gallery) {
    expect(exampleScene(name).world, name).toMatchObject({
      title: expect.stringMatching(/\w/),
      description: expect.stringMatching(/\w/),
    });
    expect(existsSync(examplePath(`thumbnails/${name}.webp`)), `npm run gallery -- ${name}`).toBe(true);
  }
});

test("welcome: the letters land on their shelf, and keep their shape", async () => {
  const { world, all, now } = await play("welcome");
  runFor(world, 4);
  for (const letter of "JOSTLE") {
    const { vertices } = now(letter);
    const shifts = all(letter)[0].vertices.map((start, at) => vertices[at] - start);
    for (const axis of [0, 1]) {
      const along = shifts.filter((_, at) => at % 2 === axis);
      expect(Math.max(...along) - Math.min(...along), letter).toBeLessThan(0.12);
    }
    expect(Math.min(...vertices.filter((_, at) => at % 2 === 1))).toBeCloseTo(4.375, 1);
  }
});

test("engine: the teeth give their ratio, and a piston travels twice the crank", async () => {
  const { world, now } = await play("engine");
  const places = [];
  runFor(world, 4, () => places.push(now("Piston 1").position[0]));
  expectWithin(Math.max(...places) - Math.min(...places), 1.2, 0.01);
  const turns = { "Small gear": 0, "Big gear": 0 };
  runFor(world, 2, () => {
    for (const name in turns) turns[name] += now(name).spin;
  });
  expectWithin(turns["Small gear"] / turns["Big gear"], 3.6, 0.03);
});

test("stained-glass: the window stands until the ball arrives, and then lies in shards", async () => {
  const { world, all, now } = await play("stained-glass");
  const shards = () => world.report().entities.filter(({ id }) => world.find(id).name === "Window");
  runFor(world, 1);
  const [{ mass }] = shards();
  expect(now("Window").position[1]).toBeCloseTo(all("Window")[0].position[1], 2);
  runFor(world, 5);
  expect(shards().length).toBeGreaterThan(30);
  expectWithin(
    shards().reduce((sum, shard) => sum + shard.mass, 0),
    mass,
    0.001,
  );
  expect(Math.max(...shards().map(({ position }) => position[1]))).toBeLessThan(2.5);
});

test("walker: it strides upright", async () => {
  const { world, now } = await play("walker");
  runFor(world, 10, () => expect(Math.abs(now("Body").angle)).toBeLessThan(0.3));
  expect(now("Body").position[0]).toBeGreaterThan(6);
});

test("trebuchet: the stone brings the roof down", async () => {
  const { world, now } = await play("trebuchet");
  runFor(world, 1.5);
  expect(now("Roof").position[1]).toBeGreaterThan(4.7);
  runFor(world, 4);
  expect(now("Roof").position[1]).toBeLessThan(2.5);
});

test("buggy: it waits for the key, and then crosses the bridge", async () => {
  const { world, now } = await play("buggy");
  runFor(world, 2);
  expect(Math.abs(now("Body").position[0])).toBeLessThan(0.3);
  world.setKey("right", true);
  runFor(world, 7, () => expect(now("Body").position[1]).toBeGreaterThan(2));
  expect(now("Body").position[0]).toBeGreaterThan(20);
});

test("dominoes: a marble fells a slab of more than a hundred times its mass", async () => {
  const { world, now } = await play("dominoes");
  runFor(world, 12);
  expect(now("Domino 13").angle).toBeCloseTo(-Math.PI / 2, 1);
  expect(stateOf(world, now("Domino 13").id).mass).toBeGreaterThan(
    100 * stateOf(world, now("Marble").id).mass,
  );
});

test("projectiles: each lands at v²·sin 2θ / g", async () => {
  const { world, now } = await play("projectiles");
  runFor(world, 3);
  for (const degrees of [15, 30, 45, 60, 75])
    expectWithin(now(`${degrees}°`).position[0], (121 * Math.sin((degrees * Math.PI) / 90)) / GRAVITY, 0.02);
});

test("pendulum lesson: energy changes form, and its sum stays", async () => {
  const { world } = await play("pendulum-lesson");
  const { total } = world.report().energy;
  let most = 0;
  runFor(world, 4, () => {
    const { energy } = world.report();
    most = Math.max(most, energy.kinetic);
    expectWithin(energy.total, total, 0.01);
  });
  expectWithin(most, stateOf(world, 1).mass * GRAVITY * 1.2, 0.01);
});

test("slope lesson: the crate slides at g·(sin θ − μ·cos θ)", async () => {
  const { world, now } = await play("slope-lesson");
  runFor(world, 1.5);
  const slope = Math.atan(0.5);
  expectWithin(
    Math.hypot(...now("crate").velocity),
    1.5 * GRAVITY * (Math.sin(slope) - 0.3 * Math.cos(slope)),
    0.03,
  );
});

test("carts lesson: the light cart comes back at half its speed, and the heavy one leaves as fast", async () => {
  const { world, now } = await play("carts-lesson");
  runFor(world, 2);
  expectWithin(now("light cart").velocity[0], -1, 0.001);
  expectWithin(now("heavy cart").velocity[0], 1, 0.001);
});

test("gas lesson: the piston's weight times its height is the kinetic energy of the gas", async () => {
  const { world, now } = await play("gas-lesson");
  const { total } = world.report().energy;
  const weight = world.stateOf(now("piston").id).mass * GRAVITY;
  let ratio = 0;
  runFor(world, 10, () => {
    ratio += (weight * (now("piston").position[1] - 0.15)) / world.report().energy.kinetic / 1200;
  });
  expectWithin(world.report().energy.total, total, 0.01);
  // The molecules take up room, which adds about a tenth to their pressure.
  expectWithin(ratio, 1.1, 0.1);
});

test("pendulum wave: after half a minute neighbours are opposed, and after a minute all have met", async () => {
  const { world, ofKind, now } = await play("pendulum-wave");
  const swings = () => ofKind("circle").map((bob) => now(bob).position[0] / bob.position[0]);
  runFor(world, 30);
  expect(swings().map(Math.round)).toEqual(swings().map((_, index) => (index % 2 === 0 ? 1 : -1)));
  runFor(world, 30);
  expect(Math.min(...swings())).toBeGreaterThan(0.7);
});

test("Newton's cradle: only the far ball leaves, as high as the first began", async () => {
  const { world, ofKind, now } = await play("newtons-cradle");
  const balls = ofKind("circle");
  expect(balls[2].position[0] - balls[1].position[0]).toBeCloseTo(2 * balls[1].radius, 9);
  const rises = balls.map(() => 0);
  runFor(world, 1);
  runFor(world, 1, () =>
    balls.forEach((ball, index) => {
      rises[index] = Math.max(rises[index], now(ball).position[1] - 1);
    }),
  );
  expectWithin(rises[4], balls[0].position[1] - 1, 0.05);
  expect(Math.max(...rises.slice(0, 4))).toBeLessThan(0.01);
  const swing = () => world.report().energy.total - 5 * world.stateOf(balls[0].id).mass * GRAVITY;
  const before = swing();
  runFor(world, 28);
  expectWithin(swing(), before, 0.01);
});

test("buoyancy: a block sinks by its density's share of its height", async () => {
  const { world, ofKind, now } = await play("buoyancy");
  const blocks = ofKind("box").filter((box) => !box.static);
  const sums = blocks.map(() => 0);
  runFor(world, 8);
  // The tank still sloshes, about once in this time.
  runFor(world, 4, () =>
    blocks.forEach((block, index) => {
      sums[index] += now(block).position[1] / 480;
    }),
  );
  expectWithin(sums[0] - sums[2], 0.5 * 0.7, 0.1);
  expectWithin(sums[0] - sums[1], 0.25 * 0.7, 0.15);
  expect(sums[3]).toBeLessThan(0.7);
});

test("orbits: a year is 2π·√(r³/μ)", async () => {
  const { world, now } = await play("orbits");
  for (const [name, radius] of [
    ["Planet 1", 1.4],
    ["Planet 3", 3.1],
  ]) {
    const year = periodOf(world, 14, () => now(name).position[1]);
    expectWithin(year, 2 * Math.PI * Math.sqrt(radius ** 3 / 30), 0.01);
  }
});

test("prism: violet is bent more than red, and the lens turns its rays over", async () => {
  const { world, ofKind } = await play("prism");
  world.step();
  const { strokes, spectra } = world.frame().rigid;
  // A stroke is x, y and opacity at each end, and the screen's face is at x = 5.525.
  const spotOf = (beams) => beams[1 + beams.findIndex((x, at) => at % 3 === 0 && Math.abs(x - 5.525) < 0.01)];
  const [white, ...green] = ofKind("laser");
  for (const fan of [spectra[white.id].map(spotOf), green.map(({ id }) => spotOf(strokes[id]))]) {
    expect(fan).toEqual(fan.toSorted((a, b) => b - a));
    expect(fan[0] - fan.at(-1)).toBeGreaterThan(1);
  }
});

test("quickest descent: the cycloid wins in θ·√(r/g), and the straight track is last", async () => {
  const { world, now } = await play("quickest-descent");
  const times = {};
  runFor(world, 3, () => {
    for (const name of ["Straight", "Parabola", "Cycloid"])
      if (now(name).position[0] > 7.3) times[name] ??= world.time;
  });
  expect(Object.keys(times)).toEqual(["Cycloid", "Parabola", "Straight"]);
  // The track is 60 straight pieces. Each corner of δ = 0.033 rad costs δ² of the energy, 6% in all.
  expectWithin(times.Cycloid, 3.9 * Math.sqrt(1.6 / GRAVITY), 0.05);
});

test("double pendulum: the arms agree at first, and later do not", async () => {
  const { world, now } = await play("double-pendulum");
  const gap = () => Math.hypot(...now("Arm 1").position.map((x, axis) => x - now("Arm 3").position[axis]));
  runFor(world, 2, () => expect(gap()).toBeLessThan(0.1));
  let widest = 0;
  runFor(world, 10, () => {
    widest = Math.max(widest, gap());
  });
  expect(widest).toBeGreaterThan(2);
});

test("jelly: the net catches them all, whole", async () => {
  const { world, objects } = await play("jelly");
  runFor(world, 4);
  expect(objects()).toHaveLength(8);
  expect(Math.min(...heightsOf(objects()))).toBeGreaterThan(1);
  expect(Math.max(...heightsOf(objects()))).toBeLessThan(5.6);
});

test.each([
  ["wrecking-ball", 1, 2],
  ["demolition", 0.8, 2],
])("%s: the walls stand until they are struck, and then fall in pieces", async (name, calm, count) => {
  const { world, objects } = await play(name);
  const height = Math.max(...heightsOf(objects()));
  runFor(world, calm);
  expect(objects()).toHaveLength(count);
  expect(Math.max(...heightsOf(objects()))).toBeGreaterThan(0.97 * height);
  const highUp = () => heightsOf(objects()).filter((y) => y > 0.7 * height).length;
  const before = highUp();
  runFor(world, 4);
  expect(objects().length).toBeGreaterThan(count + 2);
  // A few splinters are still in flight.
  expect(highUp()).toBeLessThan(0.1 * before);
});

test("harbour: the hull floats with its jelly, the bomb bursts, and the balloon stays up", async () => {
  const { world } = await play("harbour");
  const [hull, jelly, bomb, balloon] = [106, 107, 109, 101];
  const bombSticks = world.find(bomb).sticks.length;
  runFor(world, 4);
  const [x, y] = stateOf(world, hull).position;
  expect(y).toBeGreaterThan(0.8);
  expect(
    Math.hypot(stateOf(world, jelly).position[0] - x, stateOf(world, jelly).position[1] - y),
  ).toBeLessThan(1.2);
  expect(world.find(bomb).sticks.length).toBeLessThan(bombSticks / 2);
  expect(stateOf(world, balloon).position[1]).toBeGreaterThan(3);
});

test("magnets: the needles lie along the field of the two poles", async () => {
  const { world, all, now } = await play("magnets");
  runFor(world, 8);
  const magnet = now("Magnet").vertices;
  const alignments = all("Needle").map((needle) => {
    const [tailX, tailY, , , x, y, , , tipX, tipY] = now(needle).vertices;
    const field = (axis, place, pole) =>
      (place - magnet[2 * pole + axis]) / Math.hypot(x - magnet[2 * pole], y - magnet[2 * pole + 1]) ** 3;
    const direction = Math.atan2(field(1, y, 31) - field(1, y, 16), field(0, x, 31) - field(0, x, 16));
    return Math.cos(Math.atan2(tipY - tailY, tipX - tailX) - direction);
  });
  expect(Math.min(...alignments)).toBeGreaterThan(0.9);
});

test("truss-bridge: it bears the van with its top pushed and its bottom pulled, and fails under the truck", async () => {
  const { world, all, now } = await play("truss-bridge");
  const [{ vertices, sticks, stickIds }] = all("Truss");
  runFor(world, 3.3);
  expect(Math.abs(now("Van").position[0])).toBeLessThan(0.6);
  for (const [stick, force] of world.frame().vertices.loads.forces.entries()) {
    const [from, to] = [0, 1].map((end) => vertices[2 * sticks[2 * stick + end] + 1]);
    if (from === to) expect(Math.sign(force)).toBe(from === 3 ? 1 : -1);
  }
  runFor(world, 3.5);
  expect(now("Truss").stickIds).toEqual(stickIds);
  runFor(world, 5);
  expect(now("Van").position[0]).toBeGreaterThan(5);
  expect(now("Van").position[1]).toBeGreaterThan(3);
  expect(now("Truck").position[1]).toBeLessThan(2);
});

test("balloons: they lift the basket until the saw bursts some, and the tyres bear their load", async () => {
  const { world, all, now } = await play("balloons");
  const whole = () => all("Balloon").filter((balloon) => now(balloon).pressure > 0).length;
  runFor(world, 3);
  expect(whole()).toBe(5);
  expect(now("Basket").position[1]).toBeGreaterThan(1);
  runFor(world, 11);
  expect([2, 3, 4]).toContain(whole());
  expect(now("Basket").position[1]).toBeLessThan(1);
  expect(now("Plank").position[1]).toBeGreaterThan(0.8);
  for (const tyre of all("Tyre")) expect(now(tyre).pressure).toBeGreaterThan(tyre.pressure);
});
