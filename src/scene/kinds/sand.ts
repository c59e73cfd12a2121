import * as v from "valibot";
import { type Bounds, boundsOf } from "../../base/bounds.ts";
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import { add, ORIGIN, scale, subtract, type Vector } from "../../base/vector.ts";
import { elementNamed, physicsOf } from "../../sand-rules/index.ts";
import { HOTTEST } from "../../sand-rules/physics.ts";
import { defineKind, type EntityOfKind } from "../kind.ts";
import { inTwoStages, type Mapping } from "../mapping.ts";
import { boolean, choice, data, integer, mask, number, optional, text, vector } from "../property.ts";
import { fitCells, placedCell, type SandCells, sandCells } from "../sand-cells.ts";

const fillSchema = v.array(
  v.strictObject(
    {
      element: v.string("a name"),
      rect: v.pipe(v.array(v.number("a number"), "a list"), v.length(4, "four numbers")),
    },
    ({ expected }) => (expected === "never" ? "left out" : "an element and a rect"),
  ),
  "a list",
);

/** Where a grid lies in the world. */
export interface SandPlace {
  readonly origin: Vector;
  readonly cellSize: number;
  readonly size: Vector;
}

export function boundsOfSand({ origin: [left, bottom], cellSize, size }: SandPlace): Bounds {
  return [left, bottom, left + size[0] * cellSize, bottom + size[1] * cellSize];
}

/** A point of the world, in cells from the lower left corner. */
export function inCells({ origin, cellSize }: SandPlace, [x, y]: Vector): Vector {
  return [(x - origin[0]) / cellSize, (y - origin[1]) / cellSize];
}

/** The first cell, and the one after the last, whose centres lie between two coordinates. */
export function cellsBetween(a: number, b: number, count: number): [first: number, end: number] {
  const edge = (value: number): number => Math.max(0, Math.min(count, Math.round(value)));
  return [edge(Math.min(a, b)), edge(Math.max(a, b))];
}

/** Starting on a row takes as long as filling this many of its cells. */
export const COST_OF_ROW = 128;

function cellsUnder(place: SandPlace, rect: readonly number[]): Bounds {
  const [from, to] = [inCells(place, [rect[0], rect[1]]), inCells(place, [rect[2], rect[3]])];
  const [left, right] = cellsBetween(from[0], to[0], place.size[0]);
  const [bottom, top] = cellsBetween(from[1], to[1], place.size[1]);
  return [left, bottom, right, top];
}

/** The work that completing a grid will take. */
export function cellsToFill(grid: Sand): number {
  return grid.fill.reduce((sum, { rect }) => {
    const [left, bottom, right, top] = cellsUnder(grid, rect);
    return sum + Math.ceil(Math.max(right - left, COST_OF_ROW) * (top - bottom));
  }, 0);
}

/** Cells keep their size, so the grid gains or loses some. Each takes after the old cell that its middle came from. */
function scaledGrid(grid: SandPlace & { readonly cells: SandCells | null }, { scale, carry }: Mapping) {
  const bounds = boundsOfSand(grid);
  const [left, bottom] = boundsOf([carry([bounds[0], bounds[1]]), carry([bounds[2], bounds[3]])]);
  const [width, height] = grid.size.map((count, axis) =>
    Math.max(1, Math.round(count * Math.abs(scale[axis]))),
  );
  const size: Vector = [width, height];
  const origin: Vector = [left, bottom];
  checkLimit(Math.max(...size), limits.sandSide, "cells along a side");
  if (!grid.cells) return { origin, size };
  const [columns, rows] = [0, 1].map((axis) =>
    Array.from({ length: size[axis] }, (_, cell) => {
      const share = (cell + 0.5) / size[axis];
      return Math.floor((scale[axis] < 0 ? 1 - share : share) * grid.size[axis]);
    }),
  );
  const words = new Int32Array(size[0] * size[1]);
  for (const [y, row] of rows.entries())
    for (let x = 0; x < columns.length; x++)
      words[y * size[0] + x] = grid.cells.words[row * grid.size[0] + columns[x]];
  // The two high bytes of a cell are its signed speeds along the axes.
  const bytes = new Int8Array(words.buffer);
  for (const axis of [0, 1].filter((each) => scale[each] < 0))
    for (let at = 2 + axis; at < bytes.length; at += 4) bytes[at] = -bytes[at];
  return { origin, size, cells: { size, elements: grid.cells.elements, words } };
}

/** A grid cannot turn, so its centre is carried. */
function movedGrid({ origin, cellSize, size }: SandPlace, { angle, carry }: Mapping) {
  if (angle === 0) return { origin: carry(origin) };
  const half = scale(size, cellSize / 2);
  return { origin: subtract(carry(add(origin, half)), half) };
}

/** Flow takes five times the memory of the cells themselves, so a larger grid than this must ask for it. */
const MOST_FLOWING_UNASKED = 2048 * 2048;

const flowsUnasked = ({
  physics,
  size,
}: {
  readonly physics: string | null;
  readonly size: Vector;
}): boolean => physics === null && size[0] * size[1] <= MOST_FLOWING_UNASKED;

const GRID = "Grid";
const RULES = "Rules";

export const sand = defineKind(
  "sand",
  "A grid of falling-sand cells.",
  {
    origin: vector(ORIGIN, { unit: "m", section: GRID, help: "The grid's lower left corner." }),
    cellSize: number(0.025, { unit: "m", range: [1e-4, 100], section: GRID, help: "The width of a cell." }),
    size: vector([640, 480], { range: [1, limits.sandSide], section: GRID, help: "Cells across and up." }),
    tickRate: number(120, {
      unit: "1/s",
      range: [0, 10_000],
      section: GRID,
      help: "Ticks in a second. Without flow, a grain falls at most one cell in each.",
    }),
    layers: mask(-1, { section: GRID, help: "The collision layers of the things that meet its cells." }),
    view: choice(["elements", "flat", "heat"], "elements", {
      section: GRID,
      help: "Shaded elements, one flat colour for each as in wxSand, or heat.",
    }),
    walls: boolean(true, {
      section: RULES,
      help: "Whether the edges hold things in. If not, what leaves is lost.",
    }),
    sources: boolean(false, { section: RULES, help: "Whether the physics' sources pour from the top." }),
    gravity: boolean(true, { section: RULES, help: "Whether cells fall, rise and spread." }),
    flow: optional(
      boolean(true, {
        section: RULES,
        help: "Whether liquids have pressure and momentum, and unsupported solids fall. Left unset, it is on for the built-in physics only.",
      }),
    ),
    heat: boolean(true, { section: RULES, help: "Whether heat is made and flows." }),
    reactions: boolean(true, { section: RULES, help: "Whether elements change into others." }),
    ambientHeat: integer(22, {
      range: [0, HOTTEST],
      section: RULES,
      help: "The heat toward which exposed cells drift.",
    }),
    physics: optional(
      text("", {
        isHidden: true,
        help: "The text of a wxSand physics file. Without one, the built-in physics is used.",
      }),
    ),
    fill: data(fillSchema, [], {
      isHidden: true,
      isState: true,
      help: "Rectangles of the world, [x0, y0, x1, y1], to fill with an element.",
    }),
    cells: optional(
      sandCells({ isHidden: true, isState: true, help: "The element, heat and speed of every cell." }),
    ),
    tickProgress: number(0, {
      range: [0, 1],
      isHidden: true,
      isState: true,
      help: "How much of the wait for the next tick has passed.",
    }),
  },
  {
    countParts: ({ physics }) => ({ element: physicsOf(physics).elementCount }),
    sites: [],
    transform(grid, mapping) {
      if (mapping.isRigid) return movedGrid(grid, mapping);
      const [stretch, motion] = inTwoStages(mapping);
      const scaled = scaledGrid(grid, stretch);
      return { ...scaled, ...movedGrid({ ...grid, ...scaled }, motion) };
    },
    complete(given) {
      const entity = given.flow === null ? { ...given, flow: flowsUnasked(given) } : given;
      const { size, fill } = entity;
      if (!size.every(Number.isInteger)) throw new InputError("size must be two whole numbers");
      const physics = physicsOf(entity.physics);
      if (fill.length === 0) return entity;
      const cells = fitCells(entity.cells, size, physics);
      for (const { element: name, rect } of fill) {
        const cell = placedCell(physics, elementNamed(physics, name));
        const [left, bottom, right, top] = cellsUnder(entity, rect);
        for (let y = bottom; y < top; y++) cells.words.fill(cell, y * size[0] + left, y * size[0] + right);
      }
      return { ...entity, cells, fill: [] };
    },
  },
);

export type Sand = EntityOfKind<typeof sand>;

export const sandKinds = [sand] as const;
