import { spawn } from "node:child_process";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { InputError, messageOf } from "../base/errors.ts";
import { openFile } from "../formats/index.ts";
import { about, printWarnings, readBytes } from "./files.ts";
import { wholeNumber } from "./options.ts";
import { filesIn, LOOPBACK, serveFiles } from "./server.ts";

/** A browser keeps what a page saves by port, so the same one is used whenever it is free. */
const USUAL_PORT = 5678;

interface ServeOptions {
  readonly port?: number;
  readonly open: boolean;
}

export function addServe(program: Command): void {
  program
    .argument("[file]", "a scene or picture to open in the app")
    .option(
      "--port <N>",
      `the port to serve on (default: ${USUAL_PORT}, or any free one)`,
      wholeNumber(0, 65_535),
    )
    .option("--no-open", "do not open a browser")
    .action(serve);
}

async function serve(path: string | undefined, options: ServeOptions): Promise<void> {
  const files = filesIn(join(dirname(fileURLToPath(import.meta.url)), "app"));
  if (path !== undefined) {
    const bytes = readBytes(path);
    printWarnings(path, about(path, () => openFile(bytes)).warnings);
    // The page opens the file that this tag names.
    const tag = `<meta name="jostle-file" content="${encodeURIComponent(basename(path))}">`;
    files.set(
      "/index.html",
      Buffer.from(String(files.get("/index.html")).replace("</head>", () => `${tag}</head>`)),
    );
    files.set("/file", bytes);
  }
  const server = await listen(files, options.port);
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  console.log(`Jostle is at ${url} (Ctrl+C stops it)`);
  if (options.open) openBrowser(url);
}

async function listen(files: ReadonlyMap<string, Uint8Array>, port: number | undefined): Promise<Server> {
  try {
    return await serveFiles(files, port ?? USUAL_PORT);
  } catch (error) {
    if (port === undefined) return listen(files, 0);
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw new InputError(
      `port ${port} ${isTaken ? "is in use; choose another with --port" : `cannot be used: ${messageOf(error)}`}`,
    );
  }
}

function openBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };
  spawn(openers[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => console.error("No browser could be started; open that address yourself."))
    .unref();
}
