// Finds a size and a place for a picture: near where it was put, in view, and clear of what is there.
import { type Bounds, boundsOf, overlap } from "../base/bounds.ts";
import { clamp } from "../base/math.ts";
import { add, dot, ORIGIN, rotate, scale, subtract, type Vector } from "../base/vector.ts";
import { FEWEST_ACROSS, type PictureOptions, pictureProperties } from "../formats/picture/build.ts";
import { decodePicture, sceneOfPicture } from "../formats/picture/index.ts";
import type { Editable } from "../scene/change.ts";
import type { Entity } from "../scene/kinds/index.ts";
import { isShape } from "../scene/kinds/shapes.ts";
import { isVertexObject } from "../scene/kinds/vertex-object.ts";
import type { Scene } from "../scene/scene.ts";
import { outlineOf, shapeBounds } from "../scene/shape-geometry.ts";
import { intersectionOf } from "./editing/clipping.ts";
import { boundsOfAll, pointsOf } from "./editing/outlines.ts";

/** The share of the view's width and height that a picture may fill. */
const MOST_FILLED: Vector = [0.6, 0.8];
/** Metres that are left between a picture's outer vertices and other things. */
const CLEARANCE = 0.15;
/** Where it does not fit, it is tried again at this share of its size. */
const SHRINKING = 0.85;

export interface PlacedPicture {
  readonly scene: Scene;
  readonly middle: Vector;
}

function sizeOf({ entities }: Scene): Vector {
  const [left, bottom, right, top] = boundsOfAll(entities);
  return [right - left, top - bottom];
}

/** Without a view, it only has to clear the ground. */
export function placePicture(
  bytes: Uint8Array,
  options: PictureOptions,
  at: Vector,
  view: Bounds | undefined,
  world: Editable,
): PlacedPicture {
  const pixels = decodePicture(bytes);
  if (!view) {
    const scene = sceneOfPicture(pixels, options);
    return { scene, middle: clearOfPlanes(at, sizeOf(scene), world) };
  }
  const [left, bottom, right, top] = view;
  const floor = world.settings.groundPlane ? Math.max(bottom, 0) : bottom;
  const largest = sceneOfPicture(pixels, options, [
    MOST_FILLED[0] * (right - left),
    MOST_FILLED[1] * (top - floor),
  ]);
  const things = [...world.declared()].flatMap(({ id, kind }) =>
    kind === "sand" ? [] : (world.find(id) ?? []),
  );
  const placeOf = (size: Vector) => {
    const x = clamp(at[0], left + size[0] / 2, right - size[0] / 2);
    const y = clamp(at[1], bottom + size[1] / 2, top - size[1] / 2);
    const wanted = clearOfPlanes([x, y], size, world);
    // It is never raised by more than the view is high. In a tall heap it is better to overlap than to be lost.
    const free = raisedAbove(things, wanted, size, top - bottom);
    return { middle: free ?? wanted, fits: free !== undefined && free[1] + size[1] / 2 <= top + CLEARANCE };
  };

  const fullSize = sizeOf(largest);
  const shortest = FEWEST_ACROSS * (options.spacing ?? (pictureProperties.spacing.default as number));
  let size = fullSize;
  while (!options.scale && Math.max(...size) > shortest && !placeOf(size).fits) size = scale(size, SHRINKING);
  const scene = size === fullSize ? largest : sceneOfPicture(pixels, options, size);
  return { scene, middle: placeOf(sizeOf(scene)).middle };
}

/** Moves the middle of a rectangle out along the normal of each plane that the rectangle reaches into. */
function clearOfPlanes(middle: Vector, [width, height]: Vector, world: Editable): Vector {
  const planes = [...world.declared()].flatMap((entity): [point: Vector, normal: Vector][] =>
    entity.kind === "plane" && entity.layers & 1 ? [[entity.position, rotate([1, 0], entity.angle)]] : [],
  );
  if (world.settings.groundPlane) planes.push([ORIGIN, [0, 1]]);
  return planes.reduce((moved, [point, normal]) => {
    const reach = (width * Math.abs(normal[0]) + height * Math.abs(normal[1])) / 2 + CLEARANCE;
    return add(moved, scale(normal, Math.max(0, reach - dot(subtract(moved, point), normal))));
  }, middle);
}

/** The bounds of each part of a thing that lies in a region, if a new body would collide with it. */
function partsWithin(thing: Entity, region: Bounds): Bounds[] {
  const [left, bottom, right, top] = region;
  if (isVertexObject(thing) && thing.layers & 1)
    return pointsOf(thing)
      .map((point) => boundsOf([point]))
      .filter((bounds) => overlap(bounds, region));
  if (
    !isShape(thing) ||
    thing.kind === "plane" ||
    !(thing.layers & 1) ||
    !overlap(shapeBounds(thing), region)
  )
    return [];
  const corners: Vector[] = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  return intersectionOf(outlineOf(thing), [corners]).map((ring) => boundsOf(ring));
}

/** The lowest middle for a rectangle, at or over the given one, at which it overlaps nothing. */
function raisedAbove(
  things: readonly Entity[],
  [x, y]: Vector,
  [width, height]: Vector,
  mostRise: number,
): Vector | undefined {
  const reach = height / 2 + CLEARANCE;
  const column: Bounds = [
    x - width / 2 - CLEARANCE,
    y - reach,
    x + width / 2 + CLEARANCE,
    y + mostRise + reach,
  ];
  const parts = things.flatMap((thing) => partsWithin(thing, column)).sort((a, b) => a[1] - b[1]);
  let middle = y;
  for (const [, bottom, , top] of parts) if (bottom < middle + reach) middle = Math.max(middle, top + reach);
  return middle <= y + mostRise ? [x, middle] : undefined;
}
