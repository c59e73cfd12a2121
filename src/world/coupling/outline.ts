// Points along a shape's outline, about a cell apart, at which it feels sand and reacts with it.
import { cos, sin, TAU } from "../../base/math.ts";
import { containsPoint, type Ring } from "../../base/polygon.ts";
import {
  add,
  distance,
  normalize,
  rotate,
  scale,
  subtract,
  toWorld,
  type Vector,
} from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { geometryOf } from "../../scene/shape-geometry.ts";
import type { Body, Part } from "../../solvers/rigid/body.ts";
import { COSINE, SINE, X, Y } from "../../solvers/rigid/body-states.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";

/** A shape that is thousands of cells across gets coarser points. */
const MOST_POINTS = 8192;
/** With fewer, a small circle would roll on cells like a nut. */
const FEWEST_CIRCLE_POINTS = 12;

/** In the frame of the shape's body. */
export interface OutlinePoint {
  readonly x: number;
  readonly y: number;
  /** Outward. */
  readonly normalX: number;
  readonly normalY: number;
  /** Metres of outline that it stands for. A corner stands for none, and only touches. */
  readonly width: number;
}

/** Where a body is: its centre of mass, and its turn. */
export interface BodyPose {
  readonly x: number;
  readonly y: number;
  readonly cosine: number;
  readonly sine: number;
}

export function poseOf({ states }: RigidSolver, body: Body): BodyPose {
  const [{ numbers }, start] = [states, states.start(body)];
  return {
    x: numbers[start + X],
    y: numbers[start + Y],
    cosine: numbers[start + COSINE],
    sine: numbers[start + SINE],
  };
}

const outlines = new WeakMap<Part, { readonly spacing: number; readonly rings: readonly OutlinePoint[][] }>();

/** One list for each ring, in order round it. */
export function outlineOf(part: Part, shape: Shape, spacing: number): readonly OutlinePoint[][] {
  const known = outlines.get(part);
  if (known?.spacing === spacing) return known.rings;
  const point = (place: Vector, normal: Vector, width: number): OutlinePoint => {
    const [[x, y], [normalX, normalY]] = [toWorld(part.pose, place), rotate(normal, part.pose.angle)];
    return { x, y, normalX, normalY, width };
  };
  const rings =
    shape.kind === "circle"
      ? [roundCircle(shape.radius, spacing, point)]
      : roundRings(geometryOf(shape).rings, spacing, point);
  outlines.set(part, { spacing, rings });
  return rings;
}

/** The same for any rings, in their own frame and without the corners. */
export function pointsAlong(rings: readonly Ring[], spacing: number): OutlinePoint[][] {
  const point: MakePoint = ([x, y], [normalX, normalY], width) => ({ x, y, normalX, normalY, width });
  return roundRings(rings, spacing, point).map((ring) => ring.filter(({ width }) => width > 0));
}

type MakePoint = (place: Vector, normal: Vector, width: number) => OutlinePoint;

function roundCircle(radius: number, spacing: number, point: MakePoint): OutlinePoint[] {
  const count = Math.min(
    MOST_POINTS,
    Math.max(FEWEST_CIRCLE_POINTS, 4 * Math.ceil((TAU * radius) / (4 * spacing))),
  );
  return Array.from({ length: count }, (_, index) => {
    const normal: Vector = [cos((TAU * index) / count), sin((TAU * index) / count)];
    return point(scale(normal, radius), normal, (TAU * radius) / count);
  });
}

function roundRings(rings: readonly Ring[], spacing: number, point: MakePoint): OutlinePoint[][] {
  const edges = rings.map((ring) =>
    ring.map((start, index) => [start, ring[(index + 1) % ring.length]] as const),
  );
  const perimeter = edges.flat().reduce((sum, [start, end]) => sum + distance(start, end), 0);
  const step = Math.max(spacing, perimeter / MOST_POINTS);
  const rightOf = ([start, end]: readonly [Vector, Vector]): Vector =>
    normalize([end[1] - start[1], start[0] - end[0]]);
  return edges.map((ring) => {
    const beside = add(scale(add(...ring[0]), 0.5), scale(rightOf(ring[0]), 1e-7));
    const outward = containsPoint(rings, beside) ? -1 : 1;
    const normals = ring.map((edge) => scale(rightOf(edge), outward));
    return ring.flatMap(([start, end], index) => {
      const count = Math.ceil(distance(start, end) / step - 1e-9);
      const along = Array.from({ length: count }, (_, place) =>
        point(
          add(start, scale(subtract(end, start), (place + 0.5) / count)),
          normals[index],
          distance(start, end) / count,
        ),
      );
      return [point(start, normalize(add(normals[index], normals.at(index - 1) as Vector)), 0), ...along];
    });
  });
}
