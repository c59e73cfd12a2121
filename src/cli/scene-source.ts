import { type Command, Option } from "commander";
import type { OpenedFile } from "../formats/index.ts";
import { pictureProperties } from "../formats/picture/build.ts";
import { openPath } from "./files.ts";
import { positiveNumber } from "./options.ts";

/** Something that changes a scene between its file and its world, such as `--insert`. */
export interface SceneOption {
  options(): Option[];
  /** `values` are all of the command's options. Returns `opened` itself if there is nothing to do. */
  apply(opened: OpenedFile, values: Readonly<Record<string, unknown>>, path: string): OpenedFile;
}

/** Each file in scene-options/ exports one. They apply in the order of their names. */
const sceneOptions = Object.values(
  import.meta.glob<SceneOption>("./scene-options/*.ts", { eager: true, import: "sceneOption" }),
);

export function withSceneOptions(command: Command): Command {
  for (const option of sceneOptions.flatMap((each) => each.options())) command.addOption(option);
  return command
    .addOption(
      new Option("--picture-body <body>", "what a picture becomes").choices(
        pictureProperties.body.choices ?? [],
      ),
    )
    .option("--picture-scale <N>", "vertices across each pixel of a picture", positiveNumber);
}

export function applySceneOptions(opened: OpenedFile, values: object, path: string): OpenedFile {
  return sceneOptions.reduce((current, each) => each.apply(current, { ...values }, path), opened);
}

export function openScene(path: string, values: object): OpenedFile {
  return applySceneOptions(openPath(path, values), values, path);
}
