import { Option } from "commander";
import { readDrawing } from "../../formats/wxsand/drawing.ts";
import { readScene } from "../../scene/scene.ts";
import { about, readBytes } from "../files.ts";
import type { SceneOption } from "../scene-source.ts";

/** The drawing goes into the first sand grid. A scene with none gets one, with the built-in physics. */
export const sceneOption: SceneOption = {
  options: () => [
    new Option("--drawing <file>", "fill the sand grid from a PNG or BMP picture, by nearest colour"),
  ],
  apply(opened, { drawing: path }) {
    if (typeof path !== "string") return opened;
    const { entities } = opened.scene;
    const grid = entities.find((entity) => entity.kind === "sand");
    const file = readBytes(path);
    const drawn = { kind: "sand", ...grid, ...about(path, () => readDrawing(file, grid?.physics ?? null)) };
    const changed = grid
      ? entities.map((entity) => (entity === grid ? drawn : entity))
      : [...entities, drawn];
    return { ...opened, scene: readScene({ ...opened.scene, entities: changed }) };
  },
};
