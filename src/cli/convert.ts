import type { Command } from "commander";
import { savedEndings } from "../formats/index.ts";
import { printWarnings, savePath } from "./files.ts";
import { pathEndingIn } from "./options.ts";
import { openScene, withSceneOptions } from "./scene-source.ts";

export function addConvert(program: Command): void {
  withSceneOptions(program.command("convert"))
    .description("save a file in another format")
    .argument("<in>")
    .argument("<out>", `a name that ends in ${savedEndings.join(", ")}`, pathEndingIn(savedEndings))
    .action((source: string, target: string, options: object) => {
      const { scene, warnings } = openScene(source, options);
      printWarnings(source, warnings);
      printWarnings(target, savePath(target, scene));
    });
}
