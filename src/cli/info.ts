import type { Command } from "commander";
import { countEntities } from "../scene/entities.ts";
import { openPath, printWarnings } from "./files.ts";

export function addInfo(program: Command): void {
  program
    .command("info")
    .description("say what a file is, and what it holds")
    .argument("<file>")
    .option("--json", "print JSON")
    .action((path: string, options: { json?: boolean }) => {
      const { format, scene, warnings } = openPath(path);
      const counts = countEntities(scene.entities);
      printWarnings(path, warnings);
      if (options.json) return console.log(JSON.stringify({ format, counts, warnings }));
      const { title, author } = scene.world;
      for (const [name, value] of Object.entries({ format, title, author, ...counts }))
        if (value) console.log(`${name}: ${value}`);
    });
}
