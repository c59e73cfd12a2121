import { boundsOf, overlap } from "../../../base/bounds.ts";
import { InputError } from "../../../base/errors.ts";
import { distance, type Vector } from "../../../base/vector.ts";
import { areaOf, intersectionOf } from "../../../runtime/editing/clipping.ts";
import { outlineOf } from "../../../runtime/editing/outlines.ts";
import { type PlacedShape, placedShapes, shapesAt } from "../../../runtime/editing/picking.ts";
import { massOf, shapeBounds } from "../../../scene/shape-geometry.ts";
import { view } from "../../camera.ts";
import { client } from "../../state.ts";
import { frontDepth } from "../../substances.ts";

/** The share of a circle's radius within which a press means its centre. A wheel that is off centre limps. */
const HUB = 0.4;
/** The share of a wheel's area by which it must overlap a shape to count as drawn on it, and not resting against it. */
const LEAST_OVERLAP = 0.01;
/** Pixels across a new joint's mark. */
const MARK_PIXELS = 16;

export interface Target {
  readonly point: Vector;
  /** From front to back, as they are on the screen. */
  readonly shapes: readonly PlacedShape[];
}

export function targetAt(point: Vector): Target {
  const picture = client.frame.peek()?.rigid;
  const shapes = picture ? shapesAt(picture, point) : [];
  const hub = shapes
    .slice(0, 2)
    .find(
      ({ shape, pose }) => shape.kind === "circle" && distance(pose.position, point) < HUB * shape.radius,
    );
  return { point: hub?.pose.position ?? point, shapes };
}

/** A wheel may hang below its car. With nothing behind its hub, an axle takes the shape that the wheel overlaps. */
export function withAxleHolder(target: Target): Target {
  const [picture, [wheel]] = [client.frame.peek()?.rigid, target.shapes];
  if (
    !picture ||
    target.shapes.length !== 1 ||
    wheel.shape.kind !== "circle" ||
    target.point !== wheel.pose.position
  )
    return target;
  const disc = outlineOf(wheel.shape, wheel.pose);
  const holder = placedShapes(picture, ({ id, kind }) => id !== wheel.shape.id && kind !== "plane").findLast(
    ({ shape, pose }) =>
      overlap(boundsOf(disc[0]), shapeBounds(shape, pose)) &&
      areaOf(intersectionOf(disc, outlineOf(shape, pose))) > LEAST_OVERLAP * areaOf(disc),
  );
  return holder ? { ...target, shapes: [wheel, holder] } : target;
}

export function frontShape({ shapes }: Target): PlacedShape {
  if (shapes.length === 0) throw new InputError("put it on a solid shape");
  return shapes[0];
}

export const idOf = (placed: PlacedShape | undefined): number | null => placed?.shape.id ?? null;

/** In kg; infinite for the background and for what is fixed to it. */
export const massAt = (placed: PlacedShape | undefined): number =>
  !placed || placed.shape.static ? Infinity : massOf(placed.shape);

export const markValues = (): object => ({
  size: Number((MARK_PIXELS / view.value.zoom).toPrecision(2)),
  depth: frontDepth(),
});

/** Two significant digits: a suggested value should look like one that a person chose. */
export const rounded = (value: number): number => Number(value.toPrecision(2));
