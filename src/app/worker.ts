// The runtime lives here, so that a heavy step never stalls the page.

import { messageOf } from "../base/errors.ts";
import { clamp } from "../base/math.ts";
import { FrameSender } from "../runtime/frame-stream.ts";
import type { CommandName } from "../runtime/protocol.ts";
import { Runtime } from "../runtime/runtime.ts";
import type { FromWorker, ToWorker } from "./worker-messages.ts";

/** Milliseconds of stepping after which a frame is sent, even if the world is behind. */
const LONGEST_TICK = 25;
/** One core is left for the page. Beyond eight threads, the kernels' serial parts dominate. */
const THREADS = clamp(navigator.hardwareConcurrency - 1, 1, 8);

/** The page waits for these with the new world in hand, for instance to fit the view to it. */
const ANSWERED_WITH_FRAME: readonly CommandName[] = [
  "open",
  "load",
  "reset",
  "insert",
  "play",
  "pause",
  "undo",
  "redo",
];
const READ_ONLY: readonly CommandName[] = ["pick", "read", "report", "save", "scene", "query", "boundKeys"];

const starting = Runtime.create({}, { threads: THREADS });
const sender = new FrameSender();
let hasChanged = false;

const send = (message: FromWorker): void => postMessage(message);

function sendFrame(runtime: Runtime, answersTick: boolean): void {
  const frame = hasChanged ? sender.thin(runtime.world.frame()) : undefined;
  hasChanged = false;
  send({ kind: "frame", frame, status: runtime.status, answersTick });
}

async function handle(message: ToWorker): Promise<void> {
  const runtime = await starting;
  if (message.kind === "tick") {
    const deadline = performance.now() + LONGEST_TICK;
    if (runtime.advance(message.seconds, () => performance.now() > deadline) > 0) hasChanged = true;
    return sendFrame(runtime, true);
  }
  const { ticket, command } = message;
  try {
    const reply = await runtime.execute(command);
    if (!READ_ONLY.includes(command.type)) hasChanged = true;
    if (ANSWERED_WITH_FRAME.includes(command.type)) sendFrame(runtime, false);
    send({ kind: "reply", ticket, reply });
  } catch (error) {
    send({ kind: "refusal", ticket, message: messageOf(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  handle(data).catch((error: unknown) => send({ kind: "failure", message: messageOf(error) }));
});
