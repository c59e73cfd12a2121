import type { Bounds } from "../base/bounds.ts";
import { clamp } from "../base/math.ts";
import { add, dot, ORIGIN, rotate, scale, subtract, type Vector } from "../base/vector.ts";
import { openFile } from "../formats/index.ts";
import type { PictureOptions } from "../formats/picture/build.ts";
import { pictureFormat, readPicture } from "../formats/picture/index.ts";
import type { Editable } from "../scene/change.ts";
import type { Edit } from "../scene/edits.ts";
import type { Scene } from "../scene/scene.ts";
import { shifted } from "../scene/transform.ts";
import { isViewGroup, selfContained } from "./editing/links.ts";
import { boundsOfAll, middleOf } from "./editing/outlines.ts";

export interface Insertion {
  readonly bytes: Uint8Array;
  readonly at: Vector;
  /** How a picture is built. */
  readonly picture?: PictureOptions;
  /** The part of the world in which a picture should lie. */
  readonly within?: Bounds;
}

/** The share of the width and of the height of its place that a picture may fill. */
const MOST_FILLED: Vector = [0.6, 0.8];
/** Metres that are left between a picture's outer vertices and a floor or a wall. */
const CLEARANCE = 0.15;

const EVERYWHERE: Bounds = [-Infinity, -Infinity, Infinity, Infinity];

export function planInsertion(
  { bytes, at, picture, within = EVERYWHERE }: Insertion,
  world: Editable,
): { readonly edit: Edit; readonly warnings: readonly string[] } {
  if (!pictureFormat.recognizes(bytes, "")) {
    const { scene, warnings } = openFile(bytes);
    return { edit: insertion(scene, at), warnings };
  }
  const [left, bottom, right, top] = within;
  const floor = world.settings.groundPlane ? Math.max(bottom, 0) : bottom;
  const scene = readPicture(bytes, picture, [
    MOST_FILLED[0] * (right - left),
    MOST_FILLED[1] * (top - floor),
  ]);
  const bounds = boundsOfAll(scene.entities);
  const half: Vector = [(bounds[2] - bounds[0]) / 2, (bounds[3] - bounds[1]) / 2];
  const inView: Vector = [
    clamp(at[0], left + half[0], right - half[0]),
    clamp(at[1], bottom + half[1], top - half[1]),
  ];
  return { edit: insertion(scene, clearOfPlanes(inView, half, world)), warnings: [] };
}

/** Moves the middle of a rectangle out along the normal of each plane that the rectangle reaches into. */
function clearOfPlanes(middle: Vector, half: Vector, world: Editable): Vector {
  const planes = [...world.declared()].flatMap((entity): [point: Vector, normal: Vector][] =>
    entity.kind === "plane" ? [[entity.position, rotate([1, 0], entity.angle)]] : [],
  );
  if (world.settings.groundPlane) planes.push([ORIGIN, [0, 1]]);
  return planes.reduce((moved, [point, normal]) => {
    const reach = half[0] * Math.abs(normal[0]) + half[1] * Math.abs(normal[1]) + CLEARANCE;
    return add(moved, scale(normal, Math.max(0, reach - dot(subtract(moved, point), normal))));
  }, middle);
}

/**
 * The edit that adds a scene's entities to a world, with their middle at a point. Planes are scenery, and stay
 * behind unless there is nothing else.
 */
function insertion(scene: Scene, at: Vector): Edit {
  const movable = selfContained(
    scene.entities.filter((entity) => entity.kind !== "plane" && !isViewGroup(entity)),
  );
  const entities = movable.length > 0 ? movable : scene.entities;
  const offset = subtract(at, middleOf(entities) ?? ORIGIN);
  return { type: "add", entities: shifted(entities, offset), textures: scene.textures };
}
