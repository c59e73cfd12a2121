import type { Bounds } from "../base/bounds.ts";
import { ORIGIN, subtract, type Vector } from "../base/vector.ts";
import { openFile } from "../formats/index.ts";
import type { PictureOptions } from "../formats/picture/build.ts";
import { pictureFormat } from "../formats/picture/index.ts";
import type { Editable } from "../scene/change.ts";
import type { Edit } from "../scene/edits.ts";
import { isViewGroup, selfContained } from "../scene/links.ts";
import type { Scene } from "../scene/scene.ts";
import { shifted } from "../scene/transform.ts";
import { middleOf } from "./editing/outlines.ts";
import { placePicture } from "./picture-placing.ts";

export interface Insertion {
  readonly bytes: Uint8Array;
  readonly at: Vector;
  /** How a picture is built. */
  readonly picture?: PictureOptions;
  /** The part of the world in which a picture should lie. */
  readonly within?: Bounds;
}

export function planInsertion(
  { bytes, at, picture = {}, within }: Insertion,
  world: Editable,
): { readonly edit: Edit; readonly warnings: readonly string[] } {
  if (pictureFormat.recognizes(bytes, "")) {
    const { scene, middle } = placePicture(bytes, picture, at, within, world);
    return { edit: insertion(scene, middle), warnings: [] };
  }
  const { scene, warnings } = openFile(bytes);
  return { edit: insertion(scene, at), warnings };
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
