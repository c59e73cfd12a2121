import { InputError } from "../../../base/errors.ts";
import { distance, toLocal, type Vector } from "../../../base/vector.ts";
import { type PlacedShape, rigidMarks, shapesAt } from "../../../runtime/editing/picking.ts";
import { massOf, outlineOf } from "../../../scene/shape-geometry.ts";
import { view } from "../../camera.ts";
import { headingOf } from "../../marks.ts";
import { shapesUnder } from "../../overlap.ts";
import type { Spot } from "../../spots.ts";
import { backgroundAt, partSpotsAt, spotOnShape } from "../../spots.ts";
import { client } from "../../state.ts";
import { frontDepth } from "../../substances.ts";

/** The share of a circle's radius within which a press means its centre. A wheel that is off centre limps. */
const HUB = 0.4;
/** Pixels across a new joint's mark. */
const MARK_PIXELS = 16;
/** Pixels by which a press may miss a vertex or a mass. */
const SPOT_PIXELS = 6;

export interface Target {
  readonly point: Vector;
  /** From front to back, as they are on the screen. */
  readonly shapes: readonly PlacedShape[];
  /** Of every sort of matter, likewise. The last is on the background. */
  readonly spots: readonly Spot[];
}

/** `aim` is where the pointer is, if `point` has been snapped to the grid. */
export function targetAt(point: Vector, aim = point, tolerance = SPOT_PIXELS / view.value.zoom): Target {
  const picture = client.frame.peek()?.rigid;
  const shapes = picture ? shapesAt(picture, point) : [];
  const hub = shapes
    .slice(0, 2)
    .find(
      ({ shape, pose }) => shape.kind === "circle" && distance(pose.position, point) < HUB * shape.radius,
    );
  const centred = hub?.pose.position ?? point;
  const parts = partSpotsAt(aim, tolerance);
  return {
    point: centred,
    shapes,
    spots: [...parts, ...shapes.map((placed) => spotOnShape(placed, centred)), backgroundAt(centred)],
  };
}

export function frontSpot({ spots }: Target): Spot {
  if (spots.length === 1) throw new InputError("put it on a shape, a vertex or a mass");
  return spots[0];
}

/** A wheel may hang below its car. With nothing behind its hub, an axle takes the shape that the wheel overlaps. */
export function withAxleHolder(target: Target): Target {
  const [wheel] = target.shapes;
  if (target.shapes.length !== 1 || target.point !== wheel.pose.position) return target;
  const holder = shapesUnder(outlineOf(wheel.shape, wheel.pose)).findLast(
    ({ shape }) => shape.id !== wheel.shape.id,
  );
  return holder ? { ...target, shapes: [wheel, holder] } : target;
}

/** A hinge of the front shape that is at or near the target. A second one beside it would lock the shape. */
export function hingeAt(target: Target): { readonly id: number; readonly target: Target } | undefined {
  const [picture, front] = [client.frame.peek()?.rigid, idOf(target.shapes[0])];
  if (!picture || front === null) return undefined;
  const hinges = new Set(
    picture.layout
      .filter((item) => item.kind === "hinge" && (item.a === front || item.b === front))
      .map(({ id }) => id),
  );
  const mark = rigidMarks(picture).findLast(
    ({ id, path }) => hinges.has(id) && distance(path[0], target.point) < MARK_PIXELS / view.value.zoom,
  );
  return mark && { id: mark.id, target: { ...target, point: mark.path[0] } };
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

/** The values of a thing that rides on the frontmost shape at a target, or on the background. */
export function mount({ shapes: [holder], point }: Target): object {
  return { shape: idOf(holder), anchor: holder ? toLocal(holder.pose, point) : point, ...markValues() };
}

/** The same for one that points from one target to another, or the usual way after a click. */
export function aimedMount(from: Target, to: Target, isClick: boolean, usualAngle: number): object {
  const angle = (isClick ? usualAngle : headingOf(from.point, to.point)) - (from.shapes[0]?.pose.angle ?? 0);
  return { ...mount(from), angle };
}
