// A picture as vertex objects, the way Dax Phyz imports one: a vertex for each pixel that is not background,
// and an object for each connected patch of one colour.
import { DisjointSets } from "../../base/disjoint-sets.ts";
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import type { Vector } from "../../base/vector.ts";
import type { Pixels } from "./pixels.ts";

/** Metres from pixel to pixel: ten Phyz units, which leaves a little room between vertices. */
export const PIXEL_SPACING = 0.125;

/** No colour is this, since colours are stored with full opacity. */
const CLEAR = 0;
const [HALF_OPAQUE, OPAQUE] = [128, 0xff00_0000];

/** The neighbours that come earlier in reading order: left, up-left, up and up-right. */
const EARLIER_NEIGHBOURS: readonly Vector[] = [
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];

interface Patch {
  readonly color: number;
  readonly vertices: number[];
  readonly rods: number[];
}

/** `bottomMiddle` is where the middle of the picture's lower edge goes. */
export function pictureObjects(pixels: Pixels, bottomMiddle: Vector, spacing = PIXEL_SPACING): object[] {
  const { width, height } = pixels;
  const colors = colorsWithoutBackground(pixels);
  const count = colors.reduce((sum, color) => sum + Number(color !== CLEAR), 0);
  if (count === 0) throw new InputError("the picture is all background: it has only the colour of its edge");
  checkLimit(count, limits.vertices, "vertices");

  const forEachRod = (visit: (earlier: number, pixel: number) => void): void => {
    colors.forEach((color, pixel) => {
      if (color === CLEAR) return;
      for (const [dx, dy] of EARLIER_NEIGHBOURS) {
        const [x, earlier] = [(pixel % width) + dx, pixel + dy * width + dx];
        if (x >= 0 && x < width && colors[earlier] === color) visit(earlier, pixel);
      }
    });
  };
  const sets = new DisjointSets(colors.length);
  const hasRod = new Uint8Array(colors.length);
  forEachRod((earlier, pixel) => {
    sets.join(earlier, pixel);
    hasRod[earlier] = hasRod[pixel] = 1;
  });

  // Lone pixels of one colour share an object, or a photograph would make one for each pixel.
  const keyOf = (pixel: number): number => (hasRod[pixel] ? sets.find(pixel) : -colors[pixel]);
  const patches = new Map<number, Patch>();
  const vertexOf = new Int32Array(colors.length);
  colors.forEach((color, pixel) => {
    if (color === CLEAR) return;
    const patch = patches.get(keyOf(pixel)) ?? { color, vertices: [], rods: [] };
    patches.set(keyOf(pixel), patch);
    vertexOf[pixel] = patch.vertices.length / 2;
    const [x, y] = [(pixel % width) - (width - 1) / 2, height - 0.5 - Math.floor(pixel / width)];
    patch.vertices.push(bottomMiddle[0] + x * spacing, bottomMiddle[1] + y * spacing);
  });
  forEachRod((earlier, pixel) => patches.get(keyOf(pixel))?.rods.push(vertexOf[earlier], vertexOf[pixel]));

  return [...patches.values()].map(({ color, vertices, rods }) => ({
    kind: "vertexObject",
    color: [16, 8, 0].map((shift) => ((color >> shift) & 0xff) / 255),
    vertices: new Float64Array(vertices),
    rods: new Uint32Array(rods),
  }));
}

/** The background is whatever is clear; in a picture with nothing clear, the commonest colour of its edge. */
function colorsWithoutBackground({ width, height, rgba }: Pixels): Uint32Array {
  const colors = new Uint32Array(width * height).map((_, pixel) => {
    const at = 4 * pixel;
    return rgba[at + 3] < HALF_OPAQUE
      ? CLEAR
      : OPAQUE | (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2];
  });
  if (colors.includes(CLEAR)) return colors;
  const tally = new Map<number, number>();
  const count = (pixel: number) => tally.set(colors[pixel], (tally.get(colors[pixel]) ?? 0) + 1);
  for (let x = 0; x < width; x++) for (const y of [0, height - 1]) count(y * width + x);
  for (let y = 1; y < height - 1; y++) for (const x of [0, width - 1]) count(y * width + x);
  const [background] = [...tally].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
  return colors.map((color) => (color === background ? CLEAR : color));
}
