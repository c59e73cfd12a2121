import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { cliPath } from "./cli.ts";

/** `jostle --remote` on a free port, for as long as the test lasts. */
export async function startRemote() {
  const server = spawn(process.execPath, [cliPath, "--remote", "--port", "0", "--no-open"]);
  onTestFinished(() => server.kill());
  const urls = [];
  for await (const line of createInterface({ input: server.stdout }))
    if (urls.push(/\w+:\/\/\S+/.exec(line)[0]) === 2) break;
  return { pageUrl: urls[0], socketUrl: urls[1] };
}

export async function connect(url, options) {
  const socket = new WebSocket(url, options);
  await once(socket, "open");
  onTestFinished(() => socket.terminate());
  const waiting = [];
  const updates = [];
  socket.on("message", (data) => {
    const { id, result, error, params } = JSON.parse(data);
    if (params) updates.push(params);
    else if (error) waiting[id].reject(new Error(error.message));
    else waiting[id].resolve(result);
  });
  const call = (method, params) =>
    new Promise((resolve, reject) => {
      socket.send(
        JSON.stringify({ jsonrpc: "2.0", id: waiting.push({ resolve, reject }) - 1, method, params }),
      );
    });
  return { socket, call, updates };
}
