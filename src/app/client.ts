import { signal } from "@preact/signals";
import { FrameReceiver } from "../runtime/frame-stream.ts";
import type { Arguments, Command, CommandName, Reply, Status } from "../runtime/protocol.ts";
import type { Frame } from "../world/frame.ts";
import RuntimeWorker from "./worker.ts?worker&inline";
import type { FromWorker, ToWorker } from "./worker-messages.ts";

/** The page's end of the runtime in the worker. */
export class Client {
  readonly frame = signal<Frame | undefined>(undefined);
  readonly status = signal<Status | undefined>(undefined);
  private readonly worker = new RuntimeWorker();
  private readonly receiver = new FrameReceiver();
  private readonly waiting = new Map<number, { resolve(reply: unknown): void; reject(error: Error): void }>();
  private tickets = 0;
  private isTicking = false;
  /** A command has run since the last tick was sent, and may have changed the picture. */
  private isStale = true;
  private request = 0;
  private lastTick: number | undefined;

  constructor(private readonly onFailure: (message: string) => void) {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    this.worker.onerror = (event) => onFailure(event.message);
    this.wake();
  }

  execute<Name extends CommandName>(
    command: { readonly type: Name } & Arguments<Name>,
  ): Promise<Reply<Name>> {
    return new Promise((resolve, reject) => {
      const ticket = this.tickets++;
      this.waiting.set(ticket, { resolve, reject });
      this.send({ kind: "command", ticket, command: command as Command });
    });
  }

  private wake(): void {
    this.request ||= requestAnimationFrame(this.tick);
  }

  /** Only one tick is ever on its way, so neither side can fall behind the other. A paused world gets none. */
  private readonly tick = (now: number): void => {
    this.request = 0;
    const isPlaying = this.status.peek()?.isPlaying;
    if (!isPlaying) this.lastTick = undefined;
    if (!isPlaying && !this.isStale) return;
    this.wake();
    if (this.isTicking) return;
    [this.isTicking, this.isStale] = [true, false];
    this.send({ kind: "tick", seconds: Math.max(0, now - (this.lastTick ?? now)) / 1000 });
    this.lastTick = now;
  };

  private send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if (message.kind === "frame") {
      if (message.answersTick) this.isTicking = false;
      if (message.frame) this.frame.value = this.receiver.complete(message.frame);
      if (JSON.stringify(message.status) !== JSON.stringify(this.status.peek()))
        this.status.value = message.status;
      this.wake();
    } else if (message.kind === "failure") {
      this.send({ kind: "command", ticket: this.tickets++, command: { type: "pause" } });
      // With no status the runtime never started, and another tick would only fail again.
      this.isTicking = this.status.peek() === undefined;
      this.onFailure(message.message);
    } else {
      const waiter = this.waiting.get(message.ticket);
      this.waiting.delete(message.ticket);
      this.isStale = true;
      this.wake();
      if (message.kind === "reply") waiter?.resolve(message.reply);
      else waiter?.reject(new Error(message.message));
    }
  }
}
