import { boundsOf, overlap } from "../base/bounds.ts";
import { areaOf, intersectionOf, type Region } from "../runtime/editing/clipping.ts";
import { type PlacedShape, placedShapes } from "../runtime/editing/picking.ts";
import { outlineOf, shapeBounds } from "../scene/shape-geometry.ts";
import { client } from "./state.ts";

/** The share of a region's area that must lie in a shape for it to be drawn on that, and not resting against it. */
const LEAST_OVERLAP = 0.01;

/** The shapes, other than planes, that a region lies on, from back to front. */
export function shapesUnder(region: Region): PlacedShape[] {
  const [picture, bounds] = [client.frame.peek()?.rigid, boundsOf(region.flat())];
  return (picture ? placedShapes(picture, ({ kind }) => kind !== "plane") : []).filter(
    ({ shape, pose }) =>
      overlap(bounds, shapeBounds(shape, pose)) &&
      areaOf(intersectionOf(region, outlineOf(shape, pose))) > LEAST_OVERLAP * areaOf(region),
  );
}
