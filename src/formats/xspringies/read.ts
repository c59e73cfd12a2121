import { InputError } from "../../base/errors.ts";
import { clamp } from "../../base/math.ts";
import { didYouMean } from "../../base/suggest.ts";
import { springModel } from "../../scene/kinds/spring-model.ts";
import type { Properties } from "../../scene/property.ts";
import { readScene, type Scene, type Warn } from "../../scene/scene.ts";
import { type Input, quote, readValue } from "../../scene/values.ts";
import { type Line, splitLines } from "./lines.ts";
import { EDITOR_LINES, SETTING_LINES } from "./settings.ts";

const properties: Properties = springModel.properties;

const KEYWORDS = ["mass", "spng", "cent", "frce", ...SETTING_LINES.keys(), ...Object.keys(EDITOR_LINES)];

/** Where the original's defaults differ from a new model's. */
const ORIGINAL_DEFAULTS = {
  gravity: "off",
  coefficients: "xspringies",
  wallTop: true,
  wallLeft: true,
  wallRight: true,
  wallBottom: true,
};

/** Steps a second. Fewer would look jerky, and more would cost too much in the rest of the world. */
const [SLOWEST_RATE, FASTEST_RATE] = [60, 2400];
const FRAME_RATE = 60;
/** Steps a second. An adaptive step has no set length, and is mostly several times the usual fixed one. */
const ADAPTIVE_RATE = 120;

export function readXspringies(text: string, warn: Warn): Scene {
  const lines = splitLines(text);
  const linesOf = (keyword: string): Line[] => lines.filter((line) => line.keyword === keyword);
  const settings = readSettings(lines, warn);
  const { places, ...masses } = readMasses(linesOf("mass"), warn);
  const springs = readSprings(linesOf("spng"), places, warn);
  const centerMass = readCenter(linesOf("cent").at(-1), masses.masses.length, warn);
  const { stepsPerSecond, ...pace } = paceOf(settings);
  const stepsPerFrame = Math.round(stepsPerSecond / FRAME_RATE);
  return readScene({
    world: { groundPlane: false, frameRate: stepsPerSecond / stepsPerFrame, substeps: stepsPerFrame - 1 },
    entities: [{ kind: springModel.name, ...settings, ...masses, ...springs, ...pace, centerMass }],
  });
}

/** The world steps at the model's own rate, so that each of its steps is one of the model's. */
function paceOf(settings: Input): { stepsPerSecond: number; stepRate?: number; secondsPerUnit?: number } {
  if (settings.adaptive) return { stepsPerSecond: ADAPTIVE_RATE, stepRate: ADAPTIVE_RATE };
  const timeStep = (settings.timeStep ?? properties.timeStep.default) as number;
  const natural = 1 / (properties.secondsPerUnit.default as number) / timeStep;
  const stepsPerSecond = clamp(natural, SLOWEST_RATE, FASTEST_RATE);
  if (stepsPerSecond === natural) return { stepsPerSecond };
  return { stepsPerSecond, secondsPerUnit: 1 / (stepsPerSecond * timeStep) };
}

function checked(name: string, value: number, line: Line): unknown {
  if (name === "gravity") return value === 0 ? "off" : "own";
  if (properties[name].type === "boolean") return value !== 0;
  return readValue(properties[name].schema, value, name, `line ${line.number}`);
}

function readSettings(lines: readonly Line[], warn: Warn): Input {
  const imported: Record<string, string> = {};
  const settings: Record<string, unknown> = { ...ORIGINAL_DEFAULTS, imported };
  for (const line of lines) {
    const isForce = line.keyword === "frce";
    const keyword = isForce ? `frce ${line.numbers(1)[0]}` : line.keyword;
    const names = SETTING_LINES.get(keyword);
    if (names) {
      const values = line.numbers(names.length + Number(isForce)).slice(Number(isForce));
      // As on a mass's own line, a size of 0 means 1.
      if (keyword === "cmas") values[0] = Math.abs(values[0]) || 1;
      for (const [index, name] of names.entries()) settings[name] = checked(name, values[index], line);
    } else if (Object.hasOwn(EDITOR_LINES, keyword)) {
      imported[keyword] = line.numbers(EDITOR_LINES[keyword].split(" ").length).join(" ");
    } else if (!KEYWORDS.includes(keyword)) {
      warn(
        `line ${line.number}: unknown keyword ${quote(keyword)} is skipped${didYouMean(keyword, KEYWORDS)}`,
      );
    }
  }
  return settings;
}

/** `mass id x y vx vy m e`, where a negative m means fixed. */
function readMasses(lines: readonly Line[], warn: Warn) {
  const rows = lines.map((line) => line.numbers(7));
  const places = new Map<number, number>();
  let lastId = rows.reduce((largest, [id]) => Math.max(largest, id), 0);
  const massIds = rows.map(([id], index) => {
    const { number } = lines[index];
    if (!Number.isSafeInteger(id))
      throw new InputError(`a mass's id must be a whole number, not ${id}`, number);
    if (!places.has(id)) {
      places.set(id, index);
      return id;
    }
    warn(
      `line ${number}: an earlier mass has the id ${id} and takes its springs; this one is now ${++lastId}`,
    );
    return lastId;
  });
  return {
    places,
    massIds,
    positions: rows.map(([, x, y]) => [x, y]),
    velocities: rows.map(([, , , vx, vy]) => [vx, vy]),
    masses: rows.map((row, index) => checked("mass", Math.abs(row[5]) || 1, lines[index])),
    elasticities: rows.map((row) => row[6]),
    fixed: [...rows.keys()].filter((index) => rows[index][5] < 0),
  };
}

/** `spng id a b k c L` */
function readSprings(lines: readonly Line[], places: ReadonlyMap<number, number>, warn: Warn): Input {
  const rows = lines.flatMap((line) => {
    const [id, a, b, stiffness, damping, restLength] = line.numbers(6);
    const missing = [...new Set([a, b])].filter((end) => !places.has(end));
    if (missing.length === 0)
      return [{ ends: [places.get(a), places.get(b)], stiffness, damping, restLength }];
    warn(`line ${line.number}: spring ${id} is left out, because there is no mass ${missing.join(" or ")}`);
    return [];
  });
  return {
    springs: rows.map(({ ends }) => ends),
    stiffnesses: rows.map(({ stiffness }) => stiffness),
    dampings: rows.map(({ damping }) => damping),
    restLengths: rows.map(({ restLength }) => restLength),
  };
}

/** `cent n` means the nth mass line, and not the mass with that id. */
function readCenter(line: Line | undefined, massCount: number, warn: Warn): number | null {
  const place = line?.numbers(1)[0] ?? -1;
  if (place < 0) return null;
  if (Number.isInteger(place) && place >= 1 && place <= massCount) return place - 1;
  warn(`line ${line?.number}: there is no mass ${place}, so the middle of the box is the centre`);
  return null;
}
