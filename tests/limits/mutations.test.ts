// A valid file with a few random changes gives a scene that runs and saves, or an InputError. Never anything else.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/base/errors.ts";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { fileIn, fragmentOf } from "../../src/formats/link.ts";
import { encodeBmp } from "../../src/formats/picture/encode.ts";
import { decodePicture } from "../../src/formats/picture/index.ts";
import { writeRun } from "../../src/formats/run/index.ts";
import { kinds } from "../../src/scene/kinds/index.ts";
import { worldProperties } from "../../src/scene/settings.ts";
import { createSimulation } from "../../src/script/simulation.ts";
import { png } from "../support/pictures.ts";
import { PHUN_FILE, PHYSICS_FILE, SCRIPT_FILE, XSPRINGIES_FILE } from "../support/specimens.ts";

/** Set JOSTLE_MUTATIONS to search for longer. */
const RUNS = { seed: 1, numRuns: Number(process.env.JOSTLE_MUTATIONS ?? 100), endOnFailure: true };
const EVERY_KIND = readFileSync(new URL("../scene/versions/1.jostle", import.meta.url), "utf8");
const PICTURE = png(6, 5, (x, y) => (x * y > 3 ? [200, 0, 0] : [255, 255, 255]));

const ODD_WORDS = [
  ..."0 -1 2 0.5 1e999 -1e30 1e-320 4294967296 NaN +inf null true [] {} [[]] constructor __proto__".split(
    " ",
  ),
  ...["", "\0", "\n", ...'"[]{}(),;=#\\'],
];
const ODD_VALUES = [
  ...[
    0,
    -1,
    1,
    2,
    7,
    0.5,
    1e-300,
    1e6,
    -1e30,
    1e300,
    2 ** 32,
    "inf",
    "-inf",
    "nan",
    "",
    "constructor",
    null,
    true,
  ],
  ...[
    [],
    {},
    [[]],
    [0],
    [0, 0],
    [1e7, -1e7],
    [[0, 0]],
    [null],
    { packed: "f64", data: "AA" },
    { toString: 0 },
  ],
];

const changes = (value) => fc.array(fc.tuple(fc.noBias(fc.nat()), value), { minLength: 1, maxLength: 3 });

/** A word is replaced by an odd one, or by another of the same file. */
function mutatedText(text) {
  const words = text.match(/[\w.-]+|\s+|./gs);
  return changes(fc.oneof(fc.constantFrom(...ODD_WORDS), fc.constantFrom(...words))).map((list) =>
    list.reduce((result, [place, word]) => result.with(place % words.length, word), words).join(""),
  );
}

const mutatedBytes = (bytes) =>
  fc
    .tuple(changes(fc.nat(255)), fc.oneof(fc.constant(bytes.length), fc.nat(bytes.length)))
    .map(([list, length]) =>
      list
        .reduce((result, [place, byte]) => result.with(place % bytes.length, byte), new Uint8Array(bytes))
        .subarray(0, length),
    );

/** Sound JSON in which a declared property has an odd value. */
const mutatedScene = fc
  .tuple(fc.noBias(fc.nat()), fc.noBias(fc.nat()), fc.noBias(fc.constantFrom(...ODD_VALUES)))
  .map(([which, property, value]) => {
    const file = JSON.parse(EVERY_KIND);
    const owner = [file.world, ...file.entities][which % (file.entities.length + 1)];
    const names = [...Object.keys(kinds.get(owner.kind)?.properties ?? worldProperties), "kind"];
    owner[names[property % names.length]] = value;
    return JSON.stringify(file);
  });

/** Gives `undefined` for a refusal. */
function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).not.toMatch(/undefined|\[object /);
  }
}

async function expectSceneOrRefusal(contents) {
  const opened = unlessRefused(() => openFile(Buffer.from(contents)));
  if (!opened) return;
  openFile(saveFile(opened.scene).bytes);
  const simulation = await createSimulation(opened.scene);
  try {
    simulation.step(2);
    openFile(saveFile(simulation.toScene()).bytes);
  } finally {
    simulation.dispose();
  }
}

const phunScene = () => openFile(Buffer.from(PHUN_FILE)).scene;

test.each([
  ["the text of a Jostle scene", () => mutatedText(EVERY_KIND)],
  ["the values of a Jostle scene", () => mutatedScene],
  ["a Phun scene", () => mutatedText(PHUN_FILE)],
  ["a Phun archive", () => mutatedBytes(saveFile(phunScene(), ".phz").bytes)],
  ["an XSpringies model", () => mutatedText(XSPRINGIES_FILE)],
  ["a packed XSpringies model", () => mutatedBytes(gzipSync(XSPRINGIES_FILE))],
  ["a physics file", () => mutatedText(PHYSICS_FILE)],
  ["a BMP picture", () => mutatedBytes(encodeBmp(decodePicture(PICTURE)))],
  ["a PNG picture", () => mutatedBytes(PICTURE)],
  [
    "a run",
    () => mutatedText(Buffer.from(writeRun({ scene: phunScene(), inputs: [], steps: 5 })).toString()),
  ],
])("%s", (_, files) => fc.assert(fc.asyncProperty(files(), expectSceneOrRefusal), RUNS));

test("a link", () => {
  const fragments = mutatedBytes(Buffer.from(fragmentOf(Buffer.from(XSPRINGIES_FILE))));
  const check = (bytes) => {
    const file = unlessRefused(() => fileIn(Buffer.from(bytes).toString("latin1")));
    if (file) expect(Buffer.from(file).toString()).toBe(XSPRINGIES_FILE);
  };
  fc.assert(fc.property(fragments, check), RUNS);
});

test("a script gives a value, or faults with their lines", async () => {
  const check = async (source) => {
    const simulation = await createSimulation({});
    for (const { line } of simulation.run(source).faults) expect(line).toBeGreaterThan(0);
    simulation.step(2);
    simulation.dispose();
  };
  await fc.assert(fc.asyncProperty(mutatedText(SCRIPT_FILE), check), RUNS);
});

test.each([
  [{ kind: "sand", fill: [{ element: "Sand" }] }, "sand 1: fill[0].rect is missing"],
  [{ kind: "rope", atA: [1e7, 0], atB: [-1e7, 0] }, "rope 1: length must be a number from 0 to"],
])("%j is refused as it is opened", (entity, message) => {
  expect(() => openFile(Buffer.from(JSON.stringify({ jostle: 1, entities: [entity] })))).toThrow(message);
});

test("a simulation that has run away saves a file that opens", () => {
  const { scene } = openFile(Buffer.from(EVERY_KIND));
  const entities = scene.entities
    .with(0, { ...scene.entities[0], position: [Number.NaN, -1e12], spin: Infinity })
    .with(5, { ...scene.entities[5], particles: Float64Array.of(Number.NaN, 1e12, 3, 1) });
  const reopened = openFile(saveFile({ ...scene, entities }).bytes).scene.entities;
  expect(reopened[0]).toMatchObject({ position: [0, -1e7], spin: 1e6 });
  expect([...reopened[5].particles]).toEqual([0, 1e7, 3, 1]);
});
