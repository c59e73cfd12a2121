import { ORIGIN, subtract, type Vector } from "../base/vector.ts";
import { openFile } from "../formats/index.ts";
import { decodePicture, pictureFormat } from "../formats/picture/index.ts";
import { type PictureOptions, pictureObjects } from "../formats/picture/objects.ts";
import type { Edit } from "../scene/edits.ts";
import type { Entity } from "../scene/kinds/index.ts";
import { mappingOf } from "../scene/mapping.ts";
import { readScene, type Scene } from "../scene/scene.ts";
import { carried } from "../scene/transform.ts";
import { isViewGroup, selfContained } from "./editing/links.ts";
import { middleOf } from "./editing/outlines.ts";

/** Like `openFile`, with a say in how a picture becomes vertices. */
export function openForInsertion(
  bytes: Uint8Array,
  picture?: PictureOptions,
): { readonly scene: Scene; readonly warnings: readonly string[] } {
  if (!picture || !pictureFormat.recognizes(bytes, "")) return openFile(bytes);
  return {
    scene: readScene({ entities: pictureObjects(decodePicture(bytes), ORIGIN, picture) }),
    warnings: [],
  };
}

export function shifted(entities: readonly Entity[], offset: Vector): Entity[] {
  const mapping = mappingOf({ offset });
  return entities.map((entity) => ({ ...entity, ...carried(entity, mapping) }) as Entity);
}

/**
 * The edit that adds a scene's entities to a world, with their middle at a point. Planes are scenery, and stay
 * behind unless there is nothing else.
 */
export function insertion(scene: Scene, at: Vector): Edit {
  const movable = selfContained(
    scene.entities.filter((entity) => entity.kind !== "plane" && !isViewGroup(entity)),
  );
  const entities = movable.length > 0 ? movable : scene.entities;
  const offset = subtract(at, middleOf(entities) ?? ORIGIN);
  return { type: "add", entities: shifted(entities, offset), textures: scene.textures };
}
