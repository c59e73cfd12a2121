// Runs one TypeScript file of the project under Node, which cannot yet do so itself in version 20:
// `node tools/run.js FILE [ARGUMENTS]`. It is bundled first, so that imports cost what they do when shipped.
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { root } from "./files.js";

const [file] = process.argv.splice(2, 1);
const outDir = join(root, "out", `run-${process.pid}`);
process.on("exit", () => rmSync(outDir, { recursive: true, force: true }));
await build({
  configFile: false,
  root,
  logLevel: "error",
  build: {
    ssr: resolve(file),
    outDir,
    sourcemap: true,
    rolldownOptions: { output: { entryFileNames: "main.js" } },
  },
});
process.setSourceMapsEnabled(true);
await import(pathToFileURL(join(outDir, "main.js")));
