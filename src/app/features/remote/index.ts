// The app's end of `jostle --remote`.
import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Command } from "../../../runtime/protocol.ts";
import { RpcConnection } from "../../../runtime/rpc.ts";
import { openCamera } from "../../camera.ts";
import type { Feature } from "../../feature.ts";
import { replacingScene } from "../../files.ts";
import { notify } from "../../notices.tsx";
import { client, isPlaying } from "../../state.ts";

const TOKEN_KEY = "jostle-remote-token";

/** It comes in the address, and is kept for as long as the tab lasts, out of sight and out of shared links. */
function takeToken(): string | null {
  const [, token] = /^#remote=(\w+)$/.exec(location.hash) ?? [];
  if (token) history.replaceState(null, "", location.pathname + location.search);
  try {
    if (token) sessionStorage.setItem(TOKEN_KEY, token);
    return sessionStorage.getItem(TOKEN_KEY);
  } catch {
    return token ?? null;
  }
}

async function execute(command: Command): Promise<unknown> {
  if (command.type !== "open" && command.type !== "load") return client.execute(command as Command<"report">);
  const wasPlaying = isPlaying.value;
  const opened = await replacingScene(() => client.execute(command as Command<"open">));
  openCamera(opened.camera);
  if (wasPlaying) await client.execute({ type: "play" });
  return opened;
}

function connect(token: string): void {
  const socket = new WebSocket(`ws://${location.host}/remote/app?token=${token}`);
  const connections = new Map<string, RpcConnection>();
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const [program] = data.split(" ", 1);
    const connection =
      connections.get(program) ?? new RpcConnection(execute, (text) => socket.send(`${program} ${text}`));
    connections.set(program, connection);
    if (data !== program) void connection.receive(data.slice(program.length + 1));
    else if (connections.delete(program)) void connection.close();
  };
  const stopFlushing = effect(() => {
    if (client.frame.value) for (const connection of connections.values()) void connection.flush();
  });
  socket.onclose = () => {
    stopFlushing();
    for (const connection of connections.values()) void connection.close();
    notify("note", "Remote control of this page has ended.");
  };
}

const token = takeToken();

function RemoteControl(): null {
  useEffect(() => {
    if (!token) return;
    // The first scene would replace whatever a program had loaded before it, so programs wait until it plays.
    const stop = effect(() => {
      if (!client.status.value?.isPlaying) return;
      queueMicrotask(() => stop());
      connect(token);
    });
  }, []);
  return null;
}

export const feature: Feature = { Overlay: RemoteControl };
