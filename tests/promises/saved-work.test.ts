// Files of format version 1 open in every later release, and mean the same. The files that this reads are frozen.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { kinds } from "../../src/scene/kinds/index.ts";
import { migrate } from "../../src/scene/migrations.ts";
import { cameraProperties, worldProperties } from "../../src/scene/settings.ts";
import { readValue } from "../../src/scene/values.ts";
import { jostle } from "../support/cli.ts";
import { runFor, stateOf } from "../support/measure.ts";
import { simulationOf } from "../support/scripts.ts";
import { idInSample, presentKind } from "./support.ts";

const read = (name) => readFileSync(new URL(`../scene/versions/${name}`, import.meta.url));
/** For each kind, each property's default as a file holds it. A file leaves defaults out, so they are part of the format. */
const DEFAULTS = JSON.parse(read("1-defaults.json"));
/** A scene that never asked for an edge to its universe had an invisible one. */
const CORRECTED = { world: { universeSize: null } };
const FILE = JSON.parse(read("1.jostle"));
const SETTINGS = { world: worldProperties, camera: cameraProperties };

/** A property's value when a file of version 1 leaves it out, as a file would hold it. */
function defaultOf(kind, name) {
  const [entity] = migrate({ jostle: 1, entities: [{ kind }] }).entities;
  const { default: own, save } = propertiesOf(kind)[name];
  if (name in entity) return entity[name];
  return own === undefined ? "required" : save(own);
}

const propertiesOf = (kind) => SETTINGS[kind] ?? kinds.get(presentKind(kind)).properties;

test("the sample has every kind of version 1", () => {
  const used = new Set([...Object.keys(SETTINGS), ...FILE.entities.map(({ kind }) => kind)]);
  expect([...used].sort()).toEqual(Object.keys(DEFAULTS).sort());
});

test("every property keeps its name and its default", () => {
  for (const [kind, defaults] of Object.entries(DEFAULTS)) {
    const now = Object.keys(propertiesOf(kind)).map((name) => [name, defaultOf(kind, name)]);
    expect(Object.fromEntries(now), kind).toMatchObject({ ...defaults, ...CORRECTED[kind] });
  }
});

test("every property takes all that it did", () => {
  for (const [kind, allowed] of Object.entries(JSON.parse(read("1-allowed.json")))) {
    const properties = propertiesOf(kind);
    for (const [name, values] of Object.entries(allowed))
      for (const value of values) readValue(properties[name].schema, value, name, kind);
    expect(Object.keys(DEFAULTS[kind])).toEqual(expect.arrayContaining(Object.keys(allowed)));
  }
});

test("every kind reports what it did", async () => {
  const { simulation } = await simulationOf(openFile(read("1.jostle")).scene);
  const { entities } = simulation.report();
  for (const [kind, names] of Object.entries(JSON.parse(read("1-reports.json"))))
    expect(Object.keys(entities.find(({ id }) => id === idInSample(kind))), kind).toEqual(
      expect.arrayContaining(names),
    );
});

test("a saved run opens, and its inputs still come in", () => {
  const path = fileURLToPath(new URL("../scene/versions/1.jostlerun", import.meta.url));
  expect(JSON.parse(jostle("run", path, "--json").stdout)).toMatchObject({
    steps: 12,
    entities: [{ kind: "circle", velocity: [expect.closeTo(2), expect.closeTo(-0.981)] }, { kind: "water" }],
  });
});

test("a run that adds the first release's joints, by edits and by scripts, goes as it did", () => {
  const path = fileURLToPath(new URL("../scene/versions/1-joints.jostlerun", import.meta.url));
  const near = (number) => expect.closeTo(number, 3);
  // The figures are those that the first release printed.
  expect(JSON.parse(jostle("run", path, "--json").stdout)).toMatchObject({
    warnings: [],
    entities: [
      { position: [0, near(4.9729)] },
      { position: [2, near(4.7021)] },
      {
        masses: [
          [1, 400, 500],
          [2, 600, near(497.5786)],
          [3, 800, near(487.0647)],
        ],
      },
      { kind: "pin", gap: 0 },
      { kind: "spring", load: near(0.2024) },
      { kind: "spring", length: near(0.0164) },
      { kind: "spring", load: near(4.6377) },
      { kind: "spring", length: near(1.1294) },
    ],
  });
});

test("the sample opens without a warning, and its parts do their work", async () => {
  const { scene, warnings } = openFile(read("1.jostle"));
  expect(warnings).toEqual([]);
  const { world, simulation } = await simulationOf(scene);
  expect([...world.find(24).vertices]).toEqual([-3, 6, -3, 6.5]);
  const grains = stateOf(world, 7).counts.Sand;
  runFor(world, 0.5);
  const near = (number) => expect.closeTo(number, 1);
  expect(world.stepCount).toBe(75);
  expect(stateOf(world, 4).gap).toBeLessThan(0.002);
  expect([grains, stateOf(world, 7).counts.Sand]).toEqual([400, 400]);
  // The lamp hangs from its rope, and its bulb is glued on.
  expect([world.find(11).position, world.find(12).position]).toEqual([
    [near(8), near(4)],
    [near(8), near(4.4)],
  ]);
  // Over the pulley, a mass and twice that mass accelerate at g/3.
  expect([world.find(15).position, world.find(16).position]).toEqual([
    [near(10), near(3.41)],
    [near(11), near(2.59)],
  ]);
  expect([...world.find(24).vertices.slice(2)]).toEqual([near(-3), near(6.5)]);
  expect(world.find(5).vertices[1]).toEqual(near(5));
  expect(world.find(42)).toMatchObject({ position: [near(7), near(7)], angle: near(0.5) });
  simulation.step();
  expect(simulation.find(35).v).toEqual(near(world.find(2).position[1]));
  expect(world.warnings).toEqual([]);
});
