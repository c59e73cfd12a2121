import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";

export const LOOPBACK = "127.0.0.1";

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webp": "image/webp",
};

/** Cross-origin isolation gives the page shared memory, and with it threads. It also keeps other sites out. */
const HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-cache",
};

/** Every file under a folder, by its URL path. Only these are ever served, so no request can name another. */
export function filesIn(folder: string): Map<string, Uint8Array> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return new Map(names.map((name) => [`/${name.split(sep).join("/")}`, readFileSync(join(folder, name))]));
}

/** A site can point its own name at this machine; its requests still carry that name. */
export function isAddressedLocally(request: IncomingMessage): boolean {
  return /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(request.headers.host ?? "");
}

function answer(
  files: ReadonlyMap<string, Uint8Array>,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  const path = (request.url ?? "/").replace(/\?.*/, "").replace(/^\/$/, "/index.html");
  const file = files.get(path);
  if (!isAddressedLocally(request)) response.writeHead(403).end("Forbidden");
  else if (request.method !== "GET" && request.method !== "HEAD")
    response.writeHead(405).end("Method not allowed");
  else if (!file) response.writeHead(404).end("Not found");
  else
    response
      .writeHead(200, {
        ...HEADERS,
        "Content-Type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream",
      })
      .end(file);
}

export function serveFiles(files: ReadonlyMap<string, Uint8Array>, port: number): Promise<Server> {
  return new Promise((resolve, reject) => {
    const server = createServer((request, response) => answer(files, request, response));
    server.once("error", reject).listen(port, LOOPBACK, () => resolve(server));
  });
}
