import { expect, test } from "vitest";
import { add, distance, length, rotate, scale } from "../../src/base/vector.ts";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { csvOf } from "../../src/runtime/csv.ts";
import { expectWithin, FREE_SPACE, GRAVITY, runFor, stateOf, worldOf } from "../support/measure.ts";
import { boxOfMass, lattice } from "../support/scenes.ts";
import { everything, start } from "./support.ts";

const ARROWS = { id: 99, kind: "arrows", subject: 1, velocity: false, forces: true };
const arrowsIn = (world) => world.frame().instruments.arrows[99].arrows;
const sumOf = (arrows) => arrows.reduce((sum, { value }) => add(sum, value), [0, 0]);
const sizeOf = (world, cause) => length(sumOf(arrowsIn(world).filter(({ meaning }) => meaning === cause)));

/** Runs, and checks in every step that the arrows, all of known causes, add up to m·a. */
function runBalanced(world, seconds, causes, afterStep = () => {}) {
  let before = stateOf(world, 1).velocity;
  runFor(world, seconds, () => {
    const { velocity, mass } = stateOf(world, 1);
    const needed = scale(add(velocity, scale(before, -1)), mass * 120);
    before = velocity;
    expect(distance(sumOf(arrowsIn(world)), needed)).toBeLessThan(
      0.02 * Math.max(length(needed), 0.5 * mass * GRAVITY),
    );
    for (const { meaning, value } of arrowsIn(world))
      if (length(value) > 0) expect(causes).toContain(meaning);
    afterStep();
  });
}

test.each([0.2, 0.9])(
  "on a slope with friction %f, the arrows are m·g, m·g·cos θ and the lesser of μ·N and m·g·sin θ",
  async (friction) => {
    const angle = 0.5;
    const world = await worldOf(
      [
        boxOfMass(3, [1, 0.4], rotate([0, 0.2], angle), { id: 1, angle, friction, restitution: 0 }),
        { kind: "plane", angle: angle + Math.PI / 2, friction, restitution: 0 },
        ARROWS,
      ],
      { groundPlane: false },
    );
    runBalanced(world, 1.5, ["weight", "normal", "friction"]);
    const weight = 3 * GRAVITY;
    expectWithin(sizeOf(world, "weight"), weight, 1e-6);
    expectWithin(sizeOf(world, "normal"), weight * Math.cos(angle), 0.02);
    expectWithin(
      sizeOf(world, "friction"),
      weight * Math.min(friction * Math.cos(angle), Math.sin(angle)),
      0.02,
    );
  },
);

test("a pendulum's tension is m·(g·cos θ + v²/L)", async () => {
  const at = [2 * Math.sin(1), 5 - 2 * Math.cos(1)];
  const world = await worldOf([
    boxOfMass(2, [0.1, 0.1], at, { id: 1 }),
    { kind: "rope", a: 1, atA: at, atB: [0, 5] },
    ARROWS,
  ]);
  runFor(world, 0.1);
  runBalanced(world, 2, ["weight", "tension"], () => {
    const { position, velocity } = stateOf(world, 1);
    expectWithin(
      sizeOf(world, "tension"),
      2 * ((GRAVITY * (5 - position[1])) / 2 + length(velocity) ** 2 / 2),
      0.02,
    );
  });
});

test("at terminal speed, drag and buoyancy bear the weight", async () => {
  const air = { air: true, airDensity: 0.5, quadraticDrag: 1, groundPlane: false };
  const world = await worldOf([{ id: 1, kind: "circle" }, ARROWS], air);
  runBalanced(world, 4, ["weight", "drag", "buoyancy"]);
  expectWithin(sizeOf(world, "buoyancy"), sizeOf(world, "weight") / 4, 0.001);
  expectWithin(sizeOf(world, "drag"), (3 * sizeOf(world, "weight")) / 4, 0.02);
});

test("a bounce shows as normal force, and a ladder has one for the wall and one for the floor", async () => {
  const ball = await worldOf([{ id: 1, kind: "circle", position: [0, 1.5], velocity: [1, 0] }, ARROWS]);
  let hardest = 0;
  runBalanced(ball, 2, ["weight", "normal", "friction"], () => {
    hardest = Math.max(hardest, sizeOf(ball, "normal") / sizeOf(ball, "weight"));
  });
  expect(hardest).toBeGreaterThan(30);

  const angle = 1.2;
  const ladder = await worldOf([
    boxOfMass(1, [2, 0.02], [-Math.cos(angle) - 0.01, Math.sin(angle) + 0.004], {
      id: 1,
      angle,
      friction: 1,
      restitution: 0,
    }),
    { kind: "plane", angle: Math.PI, friction: 0, restitution: 0 },
    ARROWS,
  ]);
  runFor(ladder, 1);
  const normals = arrowsIn(ladder)
    .filter(({ meaning }) => meaning === "normal")
    .map(({ value }) => length(value));
  expectWithin(Math.max(...normals), GRAVITY, 0.02);
  expectWithin(Math.min(...normals), GRAVITY / (2 * Math.tan(angle)), 0.04);
});

const ENERGY = { id: 99, kind: "plot", y: "world.energy, world.kineticEnergy", seconds: 100 };

test.each([
  [
    "a pendulum on a hinge",
    {},
    [
      { id: 1, kind: "box", size: [2, 0.2], position: [1, 0] },
      { kind: "hinge", a: 1, at: [0, 0] },
    ],
  ],
  [
    "a pendulum on a rope",
    {},
    [
      { id: 1, kind: "circle", radius: 0.1, position: [1, -1.5] },
      { kind: "rope", a: 1, atA: [1, -1.5], atB: [0, 0] },
    ],
  ],
  [
    "an orbit",
    FREE_SPACE,
    [
      { kind: "circle", static: true, attraction: 10 },
      { kind: "circle", radius: 0.1, position: [3, 0], velocity: [0, 1.9], spin: 5 },
    ],
  ],
])("%s keeps its plotted energy within one percent for 60 s", async (_name, settings, entities) => {
  const { send } = await start({
    world: { groundPlane: false, ...settings },
    entities: [...entities, ENERGY],
  });
  await send("step", { count: 7200 });
  const { numbers } = await send("samples", { id: 99 });
  const [totals, kinetic] = [1, 2].map((column) => numbers.filter((_, index) => index % 3 === column));
  expect(totals).toHaveLength(7201);
  expect(Math.max(...kinetic)).toBeGreaterThan(2 * Math.min(...kinetic));
  // Potential energy has no natural zero, so the measure is the most that is ever in motion.
  expect(Math.max(...totals.map((total) => Math.abs(total - totals[0])))).toBeLessThan(
    0.01 * Math.max(...kinetic),
  );
});

test("energy counts a spring: its ½·k·x² becomes motion", async () => {
  const spring = { kind: "spring", a: 1, atA: [2, 0], atB: [0, 0], length: 1.5, stiffness: 20 };
  const { send } = await start({
    world: FREE_SPACE,
    entities: [{ id: 1, kind: "box", position: [2, 0] }, spring, ENERGY],
  });
  await send("step", { count: 7200 });
  const { numbers } = await send("samples", { id: 99 });
  for (const total of numbers.filter((_, index) => index % 3 === 1)) expectWithin(total, 2.5, 0.01);
  expectWithin(Math.max(...numbers.filter((_, index) => index % 3 === 2)), 2.5, 0.01);
});

test("a plot draws one quantity against another for each subject, and keeps only its seconds", async () => {
  const balls = [1, 2].map((id) => ({ id, kind: "circle", position: [0, 5 * id], velocity: [id, 0] }));
  const plot = { id: 3, kind: "plot", subjects: [1, 2], x: "position.x", y: "kineticEnergy", seconds: 1 };
  const { send } = await start({ world: FREE_SPACE, entities: [...balls, plot] });
  await send("step", { count: 1200 });
  const { columns, curves, numbers } = await send("samples", { id: 3 });
  expect(curves.map((curve) => curve.map((column) => columns[column].label))).toEqual([
    ["circle 1 position x", "circle 1 kinetic energy"],
    ["circle 2 position x", "circle 2 kinetic energy"],
  ]);
  expect(numbers).toHaveLength(121 * 5);
  expect([...numbers.slice(-5)]).toEqual(
    [10, 10, Math.PI / 4, 20, Math.PI].map((value) => expect.closeTo(value, 2)),
  );
});

test("a plot keeps the curve of a subject that is destroyed", async () => {
  const { send, runtime } = await start({
    entities: [
      { id: 1, kind: "circle", position: [0, 9], timeToLive: 0.5 },
      { id: 2, kind: "plot", subjects: [1] },
    ],
  });
  await send("step", { count: 120 });
  const { numbers } = await send("samples", { id: 2 });
  expect([numbers[2 * 30 + 1], numbers.at(-1), runtime.world.warnings]).toEqual([
    expect.closeTo(GRAVITY / 4, 3),
    Number.NaN,
    [],
  ]);
});

test("every quantity that is offered for any kind can be plotted", async () => {
  const { send, runtime } = await start(everything());
  const meter = runtime.world.subsystems.instruments.meter(runtime.world);
  for (const id of [null, ...runtime.world.entities.keys()])
    for (const name of await send("quantities", { id }))
      expect(meter.find(`${id ?? "world"}.${name}`).length).toBeGreaterThan(0);
  const read = (name) => meter.read(meter.find(name)[0]);
  expect([
    read("11.counts.Sand"),
    read("11.counts.Fire"),
    read("3.velocity.length"),
    read("10.particles.1.x"),
  ]).toEqual([40 * 28, 0, 1, expect.closeTo(3.1, 5)]);
});

test("a plot of something unknown says so, and instruments never change a run", async () => {
  const { entities } = everything();
  const bare = await start({ entities: entities.slice(0, -2) });
  const measured = await start({ entities: [...entities.slice(0, -1), { ...ARROWS, id: 18, subject: 8 }] });
  await measured.send("edit", { edit: { type: "set", ids: [17], values: { y: "sped" } } });
  for (const { send } of [bare, measured]) await send("step", { count: 120 });
  expect(measured.runtime.world.warnings).toEqual([
    'plot 17: circle 13 has no number "sped"; did you mean "speed"?',
  ]);
  expect(measured.hash()).toBe(bare.hash());
});

test("a vertex object at rest is borne by a force equal to its weight", async () => {
  const world = await worldOf([lattice(4, 4, [0, 0.05], { id: 1 }), ARROWS]);
  runFor(world, 2);
  expectWithin(sizeOf(world, "other"), 16 * 0.02 * GRAVITY, 0.02);
});

test("a name that looks like a formula stays text in a spreadsheet", async () => {
  const names = ['=HYPERLINK("x","y")', "+1", "-2", "@a", "plain"];
  const balls = names.map((name, id) => ({ id, name, kind: "circle" }));
  const { send } = await start({
    entities: [...balls, { id: 9, kind: "plot", subjects: [0, 1, 2, 3, 4], y: "mass" }],
  });
  expect(csvOf(await send("samples", { id: 9 })).split("\n")[0]).toBe(
    `time (s),"'=HYPERLINK(""x"",""y"") mass (kg)",'+1 mass (kg),'-2 mass (kg),'@a mass (kg),plain mass (kg)`,
  );
});

test("a slider sets its property, as one gesture that a reset keeps and an undo takes back", async () => {
  const control = {
    kind: "control",
    property: "gravity.y",
    lowest: -20,
    highest: 0,
    increment: 0.5,
    position: [0, 5],
  };
  const { runtime, send } = await start({ entities: [control] });
  await send("step", { count: 5 });
  const slide = async () => {
    await send("grab", { point: [-1.4, 5] });
    expect(runtime.world.settings.gravity).toEqual([0, -20]);
    await send("drag", { point: [0.66, 9] });
    await send("release");
  };
  await slide();
  expect(runtime.world.frame().instruments.settings[1]).toEqual({
    label: "gravity.y",
    unit: "m/s²",
    value: -5,
  });
  await send("undo");
  expect(runtime.world.settings.gravity).toEqual([0, -9.81]);
  await slide();
  await send("reset");
  expect(runtime.world.settings.gravity).toEqual([0, -5]);
});

test("instruments outlast a reset even if they were made while it ran, and are saved", async () => {
  const { runtime, send } = await start({
    entities: [
      { id: 1, kind: "circle", position: [0, 2], timeToLive: 0.1 },
      { id: 2, kind: "circle", position: [3, 2] },
      { id: 3, kind: "arrows", subject: 1 },
      { id: 4, kind: "plot", subjects: [1, 2] },
      { id: 5, kind: "ruler" },
    ],
  });
  await send("step", { count: 30 });
  const made = [
    { kind: "note", text: "Look" },
    { kind: "control", subject: 2, property: "density" },
    { id: 0, kind: "box" },
    { kind: "arrows", subject: 0 },
  ];
  await send("edit", { edit: { type: "add", entities: made } });
  await send("edit", { edit: { type: "remove", ids: [5] } });
  await send("reset");
  const { entities } = openFile(saveFile(runtime.simulation.toScene()).bytes).scene;
  expect(entities.map(({ kind }) => kind)).toEqual([
    "circle",
    "circle",
    "arrows",
    "plot",
    "note",
    "control",
    "box",
    "arrows",
  ]);
  expect(entities[3].subjects.toSorted()).toEqual([1, 2]);
});
