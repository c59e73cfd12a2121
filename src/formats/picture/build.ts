// Decides what a picture becomes, and how large.
import { boundsOf } from "../../base/bounds.ts";
import type { Vector } from "../../base/vector.ts";
import { choice, number, optional, type ValuesOf } from "../../scene/property.ts";
import { readValues } from "../../scene/values.ts";
import { builderProperties } from "../../scene/vertex-builders.ts";
import { type Built, rigidBody, skinnedBody } from "./bodies.ts";
import { flatColors } from "./flat-colors.ts";
import { objectsOf, withoutCrumbs } from "./objects.ts";
import { checkDimensions, type Pixels } from "./pixels.ts";
import { sampled, sizeAt, thinned } from "./resample.ts";
import { isShaded, subjectOf } from "./subject.ts";

export const pictureProperties = {
  body: choice(["automatic", "colors", "skin", "rigid"], "automatic", {
    help: "An object for each colour, one soft body with the picture as its skin, or a rigid shape.",
  }),
  scale: optional(
    number(1, {
      range: [0.001, 100],
      help: "Vertices across each pixel. If it is unset, a large picture is scaled down.",
    }),
  ),
  spacing: builderProperties.spacing,
  autoConnect: builderProperties.autoConnect,
};

export type PictureOptions = Partial<ValuesOf<typeof pictureProperties>>;

/** A large picture gets about this many vertices. One that has up to a tenth more keeps a vertex for each pixel. */
const USUAL_VERTICES = 5000;
const MOST_UNSCALED = 1.1 * USUAL_VERTICES;
/** Vertices along its longer side, however little room there is. With fewer it would not be recognised. */
export const FEWEST_ACROSS = 32;
/** One that is scaled down has at most this many, or a drawing of thin lines would be vast. */
const MOST_ACROSS = 160;
/** Pixels that are looked at to judge a picture. */
const JUDGED_PIXELS = 512 * 512;
/** If more of its cells than this are crumbs, a picture is too fine to be divided by colour. */
const MOST_CRUMBS = 0.1;

/** Vertices across each pixel of the sample, for those of its pixels that are not 0. */
function fittingScale(shown: Uint32Array, width: number, mostAcross: Vector, largest: number): number {
  const points: Vector[] = [];
  for (const [pixel, value] of shown.entries())
    if (value) points.push([pixel % width, Math.floor(pixel / width)]);
  if (points.length === 0) return 1;
  const [left, top, right, bottom] = boundsOf(points, 0.5);
  const longer = Math.max(right - left, bottom - top);
  const fitting = Math.min(mostAcross[0] / (right - left), mostAcross[1] / (bottom - top));
  return Math.min(
    points.length * largest * largest > MOST_UNSCALED
      ? Math.min(Math.sqrt(USUAL_VERTICES / points.length), MOST_ACROSS / longer)
      : largest,
    Math.max(fitting, FEWEST_ACROSS / longer),
  );
}

/**
 * The middle of the picture's lower edge is at the origin. Unless a scale is given, its subject is kept within the
 * width and height of `room`, in metres.
 */
export function buildPicture(
  pixels: Pixels,
  options: PictureOptions = {},
  room: Vector = [Infinity, Infinity],
): Built {
  const { body, scale: givenScale, ...meshing } = readValues(pictureProperties, options, "the picture");
  const sampleScale = Math.min(1, Math.sqrt(JUDGED_PIXELS / (pixels.width * pixels.height)));
  const sample = thinned(pixels, ...sizeAt(pixels, sampleScale));
  const mostAcross: Vector = [room[0] / meshing.spacing, room[1] / meshing.spacing];
  const scaleFor = (shown: Uint32Array): number =>
    givenScale ?? sampleScale * fittingScale(shown, sample.width, mostAcross, 1 / sampleScale);
  const cellsAt = (scale: number): Vector => {
    const size = sizeAt(pixels, scale);
    checkDimensions(...size);
    return size;
  };
  const subject = subjectOf(sample);
  if (body === "colors" || (body === "automatic" && !isShaded(sample, subject))) {
    const colors = flatColors(sample);
    const scale = scaleFor(colors);
    const [columns, rows] = cellsAt(scale);
    const labels =
      scale <= sampleScale || sampleScale === 1
        ? sampled(colors, sample.width, columns, rows)
        : flatColors(thinned(pixels, columns, rows));
    const { cells, share } =
      scale < 1 ? withoutCrumbs({ columns, labels }) : { cells: { columns, labels }, share: 0 };
    if (body === "colors" || share <= MOST_CRUMBS)
      return { entities: objectsOf(cells, meshing), textures: {} };
  }
  return (body === "rigid" ? rigidBody : skinnedBody)(pixels, cellsAt(scaleFor(subject)), meshing);
}
