import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { saveFile } from "../formats/index.ts";
import { packPage } from "../formats/packed-page.ts";
import { printWarnings, writeWhole } from "./files.ts";
import { pathEndingIn } from "./options.ts";
import { openScene, withSceneOptions } from "./scene-source.ts";

const PLAYER = "jostle-player.js";

export function addPack(program: Command): void {
  withSceneOptions(program.command("pack"))
    .description("make one HTML file that plays a scene, offline")
    .argument("<file>")
    .requiredOption("-o, --output <out>", "a name that ends in .html", pathEndingIn([".html", ".htm"]))
    .action((path: string, options: { output: string }) => {
      const { scene, warnings } = openScene(path, options);
      printWarnings(path, warnings);
      const player = readFileSync(new URL(PLAYER, import.meta.url), "utf8");
      const saved = saveFile(scene);
      writeWhole(options.output, packPage(saved.bytes, scene.world.title, player));
      printWarnings(options.output, saved.warnings);
    });
}
