// A picture's subject as one body that shows the picture: a vertex object with a skin, or a rigid shape.
import { outlineOfCells, type Run } from "../../base/cell-outline.ts";
import { crc32 } from "../../base/compression.ts";
import { InputError } from "../../base/errors.ts";
import { areaMoments, rectangleRing, signedArea, simplified, tidyRings } from "../../base/polygon.ts";
import { subtract, type Vector } from "../../base/vector.ts";
import type { Textures } from "../../scene/scene.ts";
import { encodePng } from "./encode.ts";
import { CLEAR, colorsOf } from "./flat-colors.ts";
import { type Meshing, objectsOf, withoutCrumbs } from "./objects.ts";
import type { Pixels } from "./pixels.ts";
import { averaged, sizeAt } from "./resample.ts";
import { subjectOf } from "./subject.ts";

export interface Built {
  readonly entities: readonly object[];
  readonly textures: Textures;
}

/** Pixels along the longer side of the picture that the scene keeps. It is saved with the scene, at up to 2 MB. */
const LONGEST_TEXTURE = 768;
/** Of 255. A cell with this much of the subject in it gets a vertex, so that thin parts stay joined on. */
const LEAST_COVER = 32;
/** Cells along the longer side of the grid on which a shape's outline is traced. */
const OUTLINE_CELLS = 192;
/** In those cells: how far the outline may stray, and the area of the smallest island or hole that is kept. */
const OUTLINE_TOLERANCE = 0.6;
const SMALLEST_RING = 12;

/** The picture at the size that is kept, with its backdrop made clear. */
function cutOut(pixels: Pixels) {
  const scale = Math.min(1, LONGEST_TEXTURE / Math.max(pixels.width, pixels.height));
  const kept = averaged(pixels, ...sizeAt(pixels, scale));
  const subject = subjectOf(kept);
  for (let pixel = 0; pixel < subject.length; pixel++)
    if (subject[pixel] === 0 && kept.rgba[4 * pixel + 3] === 255) kept.rgba[4 * pixel + 3] = 0;
  const file = encodePng(kept);
  // Two pictures in one scene must not share a name.
  const texture = `picture-${crc32(file).toString(16)}.png`;
  return { kept, texture, textures: { [texture]: file } };
}

/** Both take the picture's size in cells, and put the middle of its lower edge at the origin. */
export function skinnedBody(pixels: Pixels, [columns, rows]: Vector, meshing: Meshing): Built {
  const { kept, texture, textures } = cutOut(pixels);
  const { rgba } = averaged(kept, columns, rows);
  const mean = averaged(kept, 1, 1).rgba.with(3, 255);
  const [color] = colorsOf({ width: 1, height: 1, rgba: mean });
  const labels = new Uint32Array(columns * rows).map((_, cell) =>
    rgba[4 * cell + 3] < LEAST_COVER ? CLEAR : color,
  );
  const swept = withoutCrumbs({ columns, labels });
  const [object] = objectsOf(swept.share < 1 ? swept.cells : { columns, labels }, meshing, true);
  const texturePoints = object.vertices.map((value, index) =>
    index % 2 === 0 ? 0.5 + value / (columns * meshing.spacing) : value / (rows * meshing.spacing),
  );
  return { entities: [{ ...object, texture, texturePoints }], textures };
}

export function rigidBody(pixels: Pixels, [columns, rows]: Vector, { spacing }: Meshing): Built {
  const { kept, texture, textures } = cutOut(pixels);
  const size: Vector = [columns * spacing, rows * spacing];
  const coarse = averaged(kept, ...sizeAt(kept, OUTLINE_CELLS / Math.max(kept.width, kept.height)));
  const colors = colorsOf(coarse);
  const isWhole = !colors.includes(CLEAR);
  const rings = isWhole
    ? [rectangleRing(...size).map(([x, y]): Vector => [x, y + size[1] / 2])]
    : tidyRings(
        outlineOfCells(runsOf(colors, coarse.width))
          .filter((ring) => Math.abs(signedArea(ring)) >= SMALLEST_RING)
          .map((ring) =>
            simplified([...ring, ring[0]], OUTLINE_TOLERANCE)
              .slice(1)
              .map(([x, y]): Vector => [(x / coarse.width - 0.5) * size[0], (y / coarse.height) * size[1]]),
          ),
      );
  if (rings.length === 0) throw new InputError("nothing in the picture is large enough to be a shape");
  const position = areaMoments(rings).centroid;
  const form = isWhole
    ? { kind: "box", size }
    : { kind: "polygon", rings: rings.map((ring) => ring.map((corner) => subtract(corner, position))) };
  const textureMatrix = [1 / size[0], 0, 0.5 + position[0] / size[0], 0, 1 / size[1], position[1] / size[1]];
  return {
    entities: [{ ...form, position, color: [1, 1, 1, 1], border: false, texture, textureMatrix }],
    textures,
  };
}

/** With y counted from the bottom. */
function runsOf(colors: Uint32Array, width: number): Run[] {
  const height = colors.length / width;
  const runs: Run[] = [];
  for (let y = 0; y < height; y++) {
    const row = colors.subarray((height - 1 - y) * width, (height - y) * width);
    for (let x = 0; x < width; x++) {
      const first = x;
      while (x < width && row[x] !== CLEAR) x++;
      if (x > first) runs.push([y, first, x]);
    }
  }
  return runs;
}
