// The runtime lives here, so that a heavy step never stalls the page.

import { InputError, messageOf } from "../base/errors.ts";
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
  "returnToStart",
  "seek",
  "open",
  "load",
  "reset",
  "insert",
  "play",
  "pause",
  "undo",
  "redo",
];
/** Any other command brings a new frame. */
const READ_ONLY: readonly CommandName[] = [
  "mark",
  "thingsAt",
  "thingsWithin",
  "groups",
  "extend",
  "copy",
  "saveStart",
  "savedEndings",
  "totals",
  "log",
  "complete",
  "castRay",
  "state",
  "status",
  "updates",
  "subscribe",
  "unsubscribe",
  "pick",
  "read",
  "report",
  "save",
  "scene",
  "query",
  "boundKeys",
  "samples",
  "quantities",
  "saveRun",
  "hear",
  "pace",
];
/** These change the moment, and not the user's work. */
const PASSING: readonly CommandName[] = [
  "returnToStart",
  "point",
  "applyForce",
  "play",
  "pause",
  "step",
  "seek",
  "grab",
  "drag",
  "pull",
  "release",
  "key",
];

const starting = Runtime.create({}, { threads: THREADS });
const sender = new FrameSender();
let hasChanged = false;
let steppingMs = 0;

const send = (message: FromWorker): void => postMessage(message);

function sendFrame(runtime: Runtime, answersTick: boolean): void {
  const frame = hasChanged ? sender.thin(runtime.world.frame()) : undefined;
  hasChanged = false;
  send({ kind: "frame", frame, status: runtime.status, answersTick, steppingMs });
}

async function handle(message: ToWorker): Promise<void> {
  const runtime = await starting;
  if (message.kind === "tick") {
    runtime.world.matters.vertices.clock = () => performance.now();
    const started = performance.now();
    if ((await runtime.advanceInTurn(message.seconds, () => performance.now() > started + LONGEST_TICK)) > 0)
      hasChanged = true;
    steppingMs += performance.now() - started;
    return sendFrame(runtime, true);
  }
  const { ticket, command } = message;
  try {
    const reply = await runtime.execute(command);
    const isReading = READ_ONLY.includes(command.type);
    hasChanged ||= !isReading;
    if (ANSWERED_WITH_FRAME.includes(command.type)) sendFrame(runtime, false);
    send({ kind: "reply", ticket, reply, hasChanged, isEdit: !isReading && !PASSING.includes(command.type) });
  } catch (error) {
    // A trap leaves a solver's memory in no known state.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    send({ kind: "refusal", ticket, message: messageOf(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  handle(data).catch((error: unknown) =>
    send({ kind: "failure", message: messageOf(error), isFatal: !(error instanceof InputError) }),
  );
});
