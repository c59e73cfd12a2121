// The runtime lives here, so that a heavy step never stalls the page.

import { InputError, messageOf } from "../base/errors.ts";
import { clamp } from "../base/math.ts";
import { COMMAND_TRAITS } from "../runtime/command-traits.ts";
import { FrameSender } from "../runtime/frame-stream.ts";
import { Runtime } from "../runtime/runtime.ts";
import { timeWork } from "../world/probes.ts";
import type { FromWorker, ToWorker } from "./worker-messages.ts";

/** Milliseconds of stepping after which a frame is sent, even if the world is behind. */
const LONGEST_TICK = 25;
/** One core is left for the page. Beyond eight threads, the kernels' serial parts dominate. */
const THREADS = clamp(navigator.hardwareConcurrency - 1, 1, 8);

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
    timeWork(runtime.world, () => performance.now());
    const started = performance.now();
    if ((await runtime.advanceInTurn(message.seconds, () => performance.now() > started + LONGEST_TICK)) > 0)
      hasChanged = true;
    steppingMs += performance.now() - started;
    return sendFrame(runtime, true);
  }
  const { ticket, command } = message;
  try {
    const reply = await runtime.execute(command);
    const { effect, repliesWithFrame } = COMMAND_TRAITS[command.type];
    hasChanged ||= effect !== "none";
    if (repliesWithFrame) sendFrame(runtime, false);
    send({ kind: "reply", ticket, reply, hasChanged, isEdit: effect === "work" || effect === "scene" });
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
