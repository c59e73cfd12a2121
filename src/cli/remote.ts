// Passes JSON-RPC between other programs and the open app. The server itself simulates nothing.
import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { limits } from "../base/limits.ts";
import { failure, RPC_ERRORS } from "../runtime/rpc.ts";
import { isAddressedLocally } from "./server.ts";

const [PROGRAM_PATH, APP_PATH] = ["/remote", "/remote/app"];
/** The WebSocket protocol's code for a peer that has gone away. */
const GOING_AWAY = 1001;

/** A browser says which site a connection comes from, and another program says nothing. Only our own page may connect. */
function isAllowed(request: IncomingMessage, path: string, query: string, token: string): boolean {
  const { origin, host } = request.headers;
  const [given, expected] = [Buffer.from(new URLSearchParams(query).get("token") ?? ""), Buffer.from(token)];
  return (
    isAddressedLocally(request) &&
    (origin === undefined ? path === PROGRAM_PATH : origin === `http://${host}`) &&
    (path === PROGRAM_PATH || path === APP_PATH) &&
    given.length === expected.length &&
    timingSafeEqual(given, expected)
  );
}

function refusalOf(text: string): string | undefined {
  const refusal = (id: unknown): object => failure(id, RPC_ERRORS.noApp, "the app is not open in a browser");
  try {
    const message = JSON.parse(text);
    const refusals = [message]
      .flat()
      .flatMap((request) => (request?.id === undefined ? [] : refusal(request.id)));
    return refusals.length === 0
      ? undefined
      : JSON.stringify(Array.isArray(message) ? refusals : refusals[0]);
  } catch {
    return JSON.stringify(refusal(null));
  }
}

/**
 * Returns the token that every connection must bring. Between the server and the app, each message is a program's
 * number, a space and its text; the number alone says that the program has gone.
 */
export function offerRemoteControl(server: Server): string {
  const token = randomBytes(24).toString("hex");
  // A file in base64 is a third longer.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 2 * limits.fileBytes });
  const programs = new Map<string, WebSocket>();
  let app: WebSocket | undefined;
  let count = 0;

  function dropApp(): void {
    // Their requests and subscriptions were with that page.
    if (app) for (const program of programs.values()) program.close(GOING_AWAY, "the app was closed");
    app?.close(GOING_AWAY, "another page has taken over");
    app = undefined;
  }

  function acceptApp(socket: WebSocket): void {
    dropApp();
    app = socket;
    socket.on("close", () => app === socket && dropApp());
    socket.on("message", (data) => {
      const message = String(data);
      const space = message.indexOf(" ");
      programs.get(message.slice(0, space))?.send(message.slice(space + 1));
    });
  }

  function acceptProgram(socket: WebSocket): void {
    const number = String(++count);
    programs.set(number, socket);
    socket.on("close", () => programs.delete(number) && app?.send(number));
    socket.on("message", (data) => {
      const refusal = app ? undefined : refusalOf(String(data));
      if (refusal) socket.send(refusal);
      app?.send(`${number} ${data}`);
    });
  }

  server.on("upgrade", (request, stream, head) => {
    const [path, query = ""] = (request.url ?? "").split("?");
    if (!isAllowed(request, path, query, token)) {
      stream.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // A broken frame closes its own connection, and must not end the server.
      socket.on("error", () => {});
      if (path === APP_PATH) acceptApp(socket);
      else acceptProgram(socket);
    });
  });
  return token;
}
