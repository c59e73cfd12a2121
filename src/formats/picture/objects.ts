// A picture as vertex objects, the way Dax Phyz imports one: a vertex for each pixel that is not background, an
// object for each connected patch of one colour, and one more for the pixels that stand alone.
import { DisjointSets } from "../../base/disjoint-sets.ts";
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import type { Vector } from "../../base/vector.ts";
import { VERTEX_DIAMETER } from "../../scene/kinds/vertex-object.ts";
import { number, type ValuesOf } from "../../scene/property.ts";
import { readValues } from "../../scene/values.ts";
import { builderProperties } from "../../scene/vertex-builders.ts";
import { DENSE, forEachRod } from "../../scene/vertex-lattice.ts";
import { CLEAR, channelsOf, flatColors, tally } from "./flat-colors.ts";
import { checkDimensions, type Pixels } from "./pixels.ts";

export const pictureProperties = {
  scale: number(1, { range: [0.001, 100], help: "Vertices across each pixel. 0.1 takes every tenth pixel." }),
  spacing: builderProperties.spacing,
  autoConnect: builderProperties.autoConnect,
};

export type PictureOptions = Partial<ValuesOf<typeof pictureProperties>>;

const SINGLES = -1;

interface Patch {
  readonly colors: number[];
  readonly vertices: number[];
  readonly rods: number[];
}

/** `bottomMiddle` is where the middle of the picture's lower edge goes. */
export function pictureObjects(pixels: Pixels, bottomMiddle: Vector, options: PictureOptions = {}): object[] {
  const { scale, spacing, autoConnect } = readValues(pictureProperties, options, "the picture");
  const [columns, rows] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));
  checkDimensions(columns, rows);
  const flat = flatColors(pixels);
  const colors = new Uint32Array(columns * rows).map((_, cell) => {
    const x = Math.floor((((cell % columns) + 0.5) * pixels.width) / columns);
    return flat[Math.floor(((Math.floor(cell / columns) + 0.5) * pixels.height) / rows) * pixels.width + x];
  });
  const count = colors.reduce((sum, color) => sum + Number(color !== CLEAR), 0);
  if (count === 0) throw new InputError("the picture is all background: it has only the colour of its edge");
  checkLimit(count, limits.vertices, "vertices");

  // Separate objects whose vertices overlap would burst apart, so a dense picture is all one.
  const isDense = spacing < VERTEX_DIAMETER;
  const lattice = { columns, labels: isDense ? colors.map((color) => Number(color !== CLEAR)) : colors };
  const sets = new DisjointSets(colors.length);
  const hasNeighbour = new Uint8Array(colors.length);
  forEachRod(lattice, DENSE, (earlier, cell) => {
    sets.join(earlier, cell);
    hasNeighbour[earlier] = hasNeighbour[cell] = 1;
  });

  const keyOf = (cell: number): number => (hasNeighbour[cell] ? sets.find(cell) : SINGLES);
  const patches = new Map<number, Patch>();
  const vertexOf = new Int32Array(colors.length);
  colors.forEach((color, cell) => {
    if (color === CLEAR) return;
    const patch = patches.get(keyOf(cell)) ?? { colors: [], vertices: [], rods: [] };
    patches.set(keyOf(cell), patch);
    vertexOf[cell] = patch.colors.push(color) - 1;
    const [x, y] = [(cell % columns) - (columns - 1) / 2, rows - 0.5 - Math.floor(cell / columns)];
    patch.vertices.push(bottomMiddle[0] + x * spacing, bottomMiddle[1] + y * spacing);
  });
  forEachRod(lattice, autoConnect, (earlier, cell) =>
    patches.get(keyOf(cell))?.rods.push(vertexOf[earlier], vertexOf[cell]),
  );

  return [...patches.values()].map((patch) => ({
    kind: "vertexObject",
    color: channelsOf(tally(patch.colors)[0][0]).map((channel) => channel / 255),
    vertices: new Float64Array(patch.vertices),
    rods: new Uint32Array(patch.rods),
  }));
}
