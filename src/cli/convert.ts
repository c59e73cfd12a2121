import type { Command } from "commander";
import { savedEndings } from "../formats/index.ts";
import { openPath, printWarnings, savePath } from "./files.ts";
import { pathEndingIn } from "./options.ts";

export function addConvert(program: Command): void {
  program
    .command("convert")
    .description("save a file in another format")
    .argument("<in>")
    .argument("<out>", `a name that ends in ${savedEndings.join(", ")}`, pathEndingIn(savedEndings))
    .action((source: string, target: string) => {
      const { scene, warnings } = openPath(source);
      printWarnings(source, warnings);
      savePath(target, scene);
    });
}
