// The contents of a sand grid as plain data. They name their elements and know their own size, so they
// survive a change of physics or of the grid's size.
import * as v from "valibot";
import { limits } from "../base/limits.ts";
import { elementIn, heatIn, PLACED, withElement } from "../sand-rules/cell.ts";
import { HOTTEST, needsSupport, type Physics, VACUUM } from "../sand-rules/physics.ts";
import { pack, unpack } from "./packed-property.ts";
import type { Json, Property, PropertyNotes } from "./property.ts";

/** The velocities and pressures of flowing cells, as solvers/sand/flow.ts lays them out for one size of grid. */
export interface SandMotion {
  readonly marks: Uint32Array;
  readonly values: Float32Array;
}

export interface SandCells {
  readonly size: readonly [number, number];
  /** The first is the vacuum, whatever it is called. */
  readonly elements: readonly string[];
  /** In rows from the bottom, laid out as in sand-rules/cell.ts. */
  readonly words: Int32Array;
  /** Without it, flowing cells start from rest. */
  readonly motion?: SandMotion | undefined;
}

/** No velocity or pressure that a grid can hold is larger, and none that is smaller overflows in a step. */
const LARGEST_MOTION = 1e15;

/** In a file, each byte of the words has its own list, which packs better. One that is all zeros is left out. */
const PLANES = ["element", "heat", "speedX", "speedY"] as const;

const side = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(limits.sandSide));
const headSchema = v.looseObject({ size: v.strictTuple([side, side]), elements: v.array(v.string()) });

function loadMotion(value: unknown): SandMotion | undefined {
  if (!v.is(v.object({ marks: v.unknown(), values: v.unknown() }), value)) return undefined;
  const marks = unpack(value.marks);
  const values = unpack(value.values);
  if (!(marks instanceof Uint32Array && values instanceof Float32Array)) return undefined;
  return values.every((each) => Math.abs(each) <= LARGEST_MOTION) ? { marks, values } : undefined;
}

function load(value: unknown): SandCells | undefined {
  if (!v.is(headSchema, value)) return undefined;
  const { size, elements } = value;
  const count = size[0] * size[1];
  const words = value.words instanceof Int32Array ? value.words : new Int32Array(count);
  for (const [byte, name] of PLANES.entries()) {
    if (value[name] === undefined) continue;
    const plane = unpack(value[name]);
    if (!(plane instanceof Uint8Array) || plane.length !== count) return undefined;
    for (let index = 0; index < count; index++) words[index] |= plane[index] << (8 * byte);
  }
  if (words.length !== count) return undefined;
  for (let index = 0; index < count; index++) {
    const word = words[index];
    if (elementIn(word) >= elements.length || heatIn(word) > HOTTEST) return undefined;
  }
  if (value.motion === undefined) return { size, elements, words };
  const motion = loadMotion(value.motion);
  return motion && { size, elements, words, motion };
}

function save({ size, elements, words, motion }: SandCells): Json {
  const saved: Record<string, Json> = { size, elements };
  const plane = new Uint8Array(words.length);
  for (const [byte, name] of PLANES.entries()) {
    let bits = 0;
    for (let index = 0; index < words.length; index++) {
      plane[index] = words[index] >> (8 * byte);
      bits |= plane[index];
    }
    if (bits !== 0) saved[name] = pack("u8", plane);
  }
  if (motion) saved.motion = { marks: pack("u32", motion.marks), values: pack("f32", motion.values) };
  return saved;
}

export function sandCells(notes: PropertyNotes): Property<SandCells> {
  const schema = v.pipe(
    v.unknown(),
    v.transform((value): unknown => load(value)),
    v.custom<SandCells>(
      (cells) => cells !== undefined,
      "a size, a list of elements, and packed bytes that fit them",
    ),
  );
  return { ...notes, type: "data", default: undefined, schema, save };
}

/** A new copy for a grid of this size and physics. The lower left corner stays, and unknown elements vanish. */
export function fitCells(cells: SandCells | null, size: SandCells["size"], physics: Physics): SandCells {
  const words = new Int32Array(size[0] * size[1]);
  if (cells) {
    const renamed = cells.elements.map((name, index) =>
      index === VACUUM ? VACUUM : (physics.indexOf.get(name) ?? VACUUM),
    );
    const [width, height] = [Math.min(size[0], cells.size[0]), Math.min(size[1], cells.size[1])];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const word = cells.words[y * cells.size[0] + x];
        const element = renamed[elementIn(word)];
        if (element !== VACUUM) words[y * size[0] + x] = withElement(word, element);
      }
    }
  }
  const fitted = { size, elements: physics.elements.map(({ name }) => name), words };
  const keepsMotion = cells?.motion && cells.size[0] === size[0] && cells.size[1] === size[1];
  return keepsMotion ? { ...fitted, motion: cells.motion } : fitted;
}

/** The word for a cell of an element that a person puts in a grid. */
export const placedCell = (physics: Physics, element: number): number =>
  element !== VACUUM && needsSupport(physics.elements[element]) ? element | PLACED : element;
