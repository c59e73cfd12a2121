import { Option } from "commander";
import type { OpenedFile } from "../../formats/index.ts";
import { planEdit } from "../../scene/edits.ts";
import { isSpringModel } from "../../scene/kinds/spring-model.ts";
import { readScene, type Scene } from "../../scene/scene.ts";
import { mergeModels } from "../../scene/spring-model-parts.ts";
import { about, openPath } from "../files.ts";
import type { SceneOption } from "../scene-source.ts";

/** An XSpringies model joins the scene's first spring model, if there is one, and takes on its settings. */
function withInserted(scene: Scene, { format, scene: other }: OpenedFile): Scene {
  const host = scene.entities.find(isSpringModel);
  if (host && format === "xspringies") {
    const merged = other.entities.filter(isSpringModel).reduce(mergeModels, host);
    return readScene({
      ...scene,
      entities: scene.entities.map((entity) => (entity === host ? merged : entity)),
    });
  }
  const { put, nextId, textures } = planEdit(
    { type: "add", entities: other.entities, textures: other.textures },
    { settings: scene.world, nextId: scene.nextId, find: () => undefined, declared: () => scene.entities },
  );
  const entities = [...scene.entities, ...put];
  return readScene({ ...scene, entities, nextId, textures: { ...textures, ...scene.textures } });
}

export const sceneOption: SceneOption = {
  options: () => [
    new Option(
      "--insert <file>",
      "add a file's contents to the scene, where they were saved; may be repeated",
    ).argParser((path, earlier: string[] = []) => [...earlier, path]),
  ],
  apply(opened, values) {
    const { insert } = values;
    if (insert === undefined) return opened;
    let { scene } = opened;
    const warnings = [...opened.warnings];
    for (const path of insert as string[]) {
      const inserted = openPath(path, values);
      scene = about(path, () => withInserted(scene, inserted));
      warnings.push(...inserted.warnings.map((warning) => `${path}: ${warning}`));
    }
    return { ...opened, scene, warnings };
  },
};
