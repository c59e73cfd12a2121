// A picture as vertex objects, the way Dax Phyz imports one: a vertex for each cell that is not background, an
// object for each connected patch of one colour, and one more for the cells that stand alone.
import { DisjointSets } from "../../base/disjoint-sets.ts";
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import { VERTEX_DIAMETER } from "../../scene/kinds/vertex-object.ts";
import { DENSE, forEachRod, type Lattice } from "../../scene/vertex-lattice.ts";
import { CLEAR, channelsOf, tally } from "./flat-colors.ts";

export interface Meshing {
  readonly spacing: number;
  readonly autoConnect: number;
}

/** Cells in rows from the top, each with a colour or `CLEAR`. */
export interface Cells extends Lattice {
  readonly labels: Uint32Array;
}

const SINGLES = -1;
/** A patch of fewer cells, in a picture that has been scaled down, is what is left of a detail. */
const SMALLEST_PATCH = 4;

interface Patch {
  readonly colors: number[];
  readonly vertices: number[];
  readonly rods: number[];
}

/** For each cell, one cell that stands for its patch, and how many cells that has. */
function patchesOf(lattice: Lattice): { roots: Int32Array; sizes: Int32Array } {
  const sets = new DisjointSets(lattice.labels.length);
  forEachRod(lattice, DENSE, (earlier, cell) => sets.join(earlier, cell));
  const roots = Int32Array.from(lattice.labels, (_, cell) => sets.find(cell));
  const counts = new Int32Array(roots.length);
  for (const root of roots) counts[root]++;
  return { roots, sizes: roots.map((root) => counts[root]) };
}

/** Each crumb joins the commonest patch around it, or else the background. `share` is how much of the subject they were. */
export function withoutCrumbs(cells: Cells): { cells: Cells; share: number } {
  const { columns, labels } = cells;
  const { sizes } = patchesOf(cells);
  const isSolid = (cell: number): boolean => labels[cell] !== CLEAR && sizes[cell] >= SMALLEST_PATCH;
  let crumbs = 0;
  const swept = labels.map((color, cell) => {
    if (color === CLEAR || isSolid(cell)) return color;
    crumbs++;
    const sides = [cell - columns, cell + columns];
    if (cell % columns > 0) sides.push(cell - 1);
    if (cell % columns < columns - 1) sides.push(cell + 1);
    return tally(sides.filter(isSolid).map((side) => labels[side]))[0]?.[0] ?? CLEAR;
  });
  return {
    cells: { columns, labels: swept },
    share: crumbs / labels.filter((color) => color !== CLEAR).length,
  };
}

/** The middle of the picture's lower edge is at the origin. With `isOneBody`, all cells are one object. */
export function objectsOf(
  { columns, labels: colors }: Cells,
  { spacing, autoConnect }: Meshing,
  isOneBody = false,
) {
  const count = colors.reduce((sum, color) => sum + Number(color !== CLEAR), 0);
  if (count === 0) throw new InputError("the picture is all background: it has only the colour of its edge");
  checkLimit(count, limits.vertices, "vertices");

  // Separate objects whose vertices overlap would burst apart, so a dense picture is all one.
  const isJoined = isOneBody || spacing < VERTEX_DIAMETER;
  const lattice = { columns, labels: isJoined ? colors.map((color) => Number(color !== CLEAR)) : colors };
  const { roots, sizes } = patchesOf(lattice);
  const keyOf = (cell: number): number => (isOneBody || sizes[cell] === 1 ? SINGLES : roots[cell]);
  const rows = colors.length / columns;
  const patches = new Map<number, Patch>();
  const vertexOf = new Int32Array(colors.length);
  colors.forEach((color, cell) => {
    if (color === CLEAR) return;
    const patch = patches.get(keyOf(cell)) ?? { colors: [], vertices: [], rods: [] };
    patches.set(keyOf(cell), patch);
    vertexOf[cell] = patch.colors.push(color) - 1;
    const [x, y] = [(cell % columns) - (columns - 1) / 2, rows - 0.5 - Math.floor(cell / columns)];
    patch.vertices.push(x * spacing, y * spacing);
  });
  forEachRod(lattice, autoConnect, (earlier, cell) =>
    patches.get(keyOf(cell))?.rods.push(vertexOf[earlier], vertexOf[cell]),
  );

  return [...patches.values()].map((patch) => ({
    kind: "vertexObject",
    color: channelsOf(tally(patch.colors)[0][0]).map((channel) => channel / 255),
    skin: true,
    vertices: new Float64Array(patch.vertices),
    rods: new Uint32Array(patch.rods),
  }));
}
