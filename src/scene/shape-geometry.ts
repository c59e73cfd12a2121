import { type Bounds, boundsOf } from "../base/bounds.ts";
import { type ConvexPiece, convexPieces } from "../base/convex-pieces.ts";
import {
  type AreaMoments,
  areaMoments,
  containsPoint,
  ellipseRing,
  type Ring,
  rectangleRing,
  tidyRings,
} from "../base/polygon.ts";
import { length, ORIGIN, type Pose, toWorld, type Vector } from "../base/vector.ts";
import { polygon, type Shape } from "./kinds/shapes.ts";
import type { Settings } from "./settings.ts";

/** Metres. To other matter than shapes, a plane is a slab. Its middle reaches this far each way, since a longer piece would round coarsely. */
const PLANE_MIDDLE = 1000;
/** Metres. A further piece at each end takes it to twice the range of shapes, */
const PLANE_FLANK = 20_000;
/** and a last one to where 32 bits no longer tell one vertex from the next. */
const PLANE_REACH = 2_000_000;
/** Metres: the thickness of that slab. */
const PLANE_DEPTH = 100;

/** A shape's form in its own frame. A circle has no rings and no pieces. */
export interface Geometry extends AreaMoments {
  readonly rings: readonly Ring[];
  readonly pieces: readonly ConvexPiece[];
  /** No point of the shape is farther from its position. */
  readonly reach: number;
}

/** Keyed by the rings or the size, which stay the same object while a shape moves or changes colour. */
const cache = new WeakMap<object, Geometry>();

function cached(key: object, make: () => Geometry): Geometry {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Geometry;
}

function outlined(rings: readonly Ring[], split: () => readonly ConvexPiece[]): Geometry {
  const reach = rings.flat().reduce((farthest, corner) => Math.max(farthest, length(corner)), 0);
  let pieces: readonly ConvexPiece[] | undefined;
  return {
    ...areaMoments(rings),
    rings,
    reach,
    get pieces() {
      pieces ??= split();
      return pieces;
    },
  };
}

const convex = (corners: Ring): Geometry => outlined([corners], () => [{ corners, seams: 0 }]);

/** Its edges run along the lower end, the surface, the upper end and the back. */
const slab = (from: number, to: number): Ring => [
  [-PLANE_DEPTH, from],
  [0, from],
  [0, to],
  [-PLANE_DEPTH, to],
];

const LOWER_SEAM = 0b001;
const UPPER_SEAM = 0b100;

const PLANE: Geometry = {
  ...convex(slab(-PLANE_MIDDLE, PLANE_MIDDLE)),
  reach: PLANE_REACH + PLANE_DEPTH,
  pieces: [
    { corners: slab(-PLANE_MIDDLE, PLANE_MIDDLE), seams: LOWER_SEAM | UPPER_SEAM },
    { corners: slab(-PLANE_FLANK, -PLANE_MIDDLE), seams: LOWER_SEAM | UPPER_SEAM },
    { corners: slab(PLANE_MIDDLE, PLANE_FLANK), seams: LOWER_SEAM | UPPER_SEAM },
    { corners: slab(-PLANE_REACH, -PLANE_FLANK), seams: UPPER_SEAM },
    { corners: slab(PLANE_FLANK, PLANE_REACH), seams: LOWER_SEAM },
  ],
};

/** All the pieces of a plane as one, for what works in doubles. */
export const WHOLE_PLANE: Geometry = convex(slab(-PLANE_REACH, PLANE_REACH));

export function geometryOf(shape: Shape): Geometry {
  switch (shape.kind) {
    case "circle": {
      // A = π·r²      J = A·r²/2
      const squared = shape.radius * shape.radius;
      const area = Math.PI * squared;
      return {
        area,
        centroid: ORIGIN,
        polarMoment: (area * squared) / 2,
        rings: [],
        pieces: [],
        reach: shape.radius,
      };
    }
    case "box":
      return cached(shape.size, () => convex(rectangleRing(...shape.size)));
    case "plane":
      return PLANE;
    case "polygon":
      return cached(shape.rings, () => {
        const rings = tidyRings(shape.rings);
        return outlined(rings, () => convexPieces(rings));
      });
  }
}

/** Metres: about the least width of a shape. */
export function thicknessOf(shape: Shape): number {
  if (shape.kind === "plane") return PLANE_DEPTH;
  const { area, reach } = geometryOf(shape);
  return area / (2 * reach);
}

/** In kg; infinite for a plane. */
export function massOf(shape: Shape): number {
  return shape.kind === "plane" ? Infinity : shape.density * geometryOf(shape).area;
}

/** `point` is in the shape's own frame. */
export function shapeContains(shape: Shape, point: Vector): boolean {
  if (shape.kind === "circle") return length(point) <= shape.radius;
  return shape.kind === "plane" ? point[0] <= 0 : containsPoint(geometryOf(shape).rings, point);
}

export function shapeBounds(shape: Shape, pose: Pose = shape): Bounds {
  if (shape.kind === "circle") return boundsOf([pose.position], shape.radius);
  return boundsOf(geometryOf(shape).rings.flatMap((ring) => ring.map((corner) => toWorld(pose, corner))));
}

/** In its own frame. A circle is given corners. */
export function ringsOf(shape: Shape): readonly Ring[] {
  if (shape.kind !== "circle") return geometryOf(shape).rings;
  return [ellipseRing(ORIGIN, [2 * shape.radius, 2 * shape.radius])];
}

/** In the world. */
export function outlineOf(shape: Shape, pose: Pose = shape): Ring[] {
  return ringsOf(shape).map((ring) => ring.map((corner) => toWorld(pose, corner)));
}

/** The same shape with another outline, which is in its own frame. */
export function asPolygon(shape: Shape, rings: readonly Ring[]): Shape {
  const kept = Object.entries(shape).filter(([name]) => name in polygon.properties || name === "unknown");
  return { ...Object.fromEntries(kept), id: shape.id, kind: "polygon", rings } as Shape;
}

/** kg of air whose weight lifts a shape. */
export function displacedAir(shape: Shape, settings: Settings): number {
  return settings.air && shape.usesGravity ? settings.airDensity * geometryOf(shape).area : 0;
}
