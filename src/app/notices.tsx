import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { messageOf } from "../base/errors.ts";
import { Button, IconButton } from "./controls/buttons.tsx";

interface Notice {
  readonly level: "error" | "note";
  readonly text: string;
  readonly offer?: { readonly label: string; run(): unknown };
  /** It says why a gesture did nothing, which the next gesture makes stale. */
  readonly isRefusal?: boolean;
  /** It answers nothing that the user did, and so must not get in the way. */
  readonly isAside?: boolean;
}

/** Milliseconds for which a note stays. An error stays until it is closed or replaced. */
const NOTE_TIME = 12_000;

/** Milliseconds after which work that is still going on is shown. */
const SLOW_TIME = 250;

const slowWork = signal<readonly { readonly text: string }[]>([]);
const notices = signal<readonly Notice[]>([]);

function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((each) => each !== notice);
}

function accept(notice: Notice): void {
  dismiss(notice);
  void attempt(notice.offer?.label ?? "", () => notice.offer?.run());
}

function show(notice: Notice): void {
  const isReplaced = ({ level, isRefusal }: Notice): boolean =>
    level === notice.level && (isRefusal || !notice.isRefusal);
  notices.value = [...notices.value.filter((each) => !isReplaced(each)), notice];
  if (notice.level === "note") setTimeout(() => dismiss(notice), NOTE_TIME);
}

/** Shows a message in place of the last one of its level. */
export function notify(level: Notice["level"], text: string, offer?: Notice["offer"]): void {
  show({ level, text, offer });
}

/** Shows a note that can wait, unless it would replace or crowd another. Returns whether it did. */
export function notifyIfQuiet(text: string): boolean {
  if (notices.value.length > 0) return false;
  show({ level: "note", text, isAside: true });
  return true;
}

export function dismissRefusals(): void {
  for (const notice of notices.value) if (notice.isRefusal) dismiss(notice);
}

/** Runs work that the user asked for. If it fails, says so and gives `undefined`. */
export async function attempt<Result>(
  what: string,
  work: () => Result,
): Promise<Awaited<Result> | undefined> {
  try {
    return await work();
  } catch (error) {
    show({ level: "error", text: `${what}: ${messageOf(error)}`, isRefusal: true });
    return undefined;
  }
}

/** Shows what is being done, if it takes a while. */
export async function withProgress<Result>(text: string, work: () => Promise<Result>): Promise<Result> {
  const entry = { text };
  const timer = setTimeout(() => {
    slowWork.value = [...slowWork.value, entry];
  }, SLOW_TIME);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    slowWork.value = slowWork.value.filter((each) => each !== entry);
  }
}

export function clearNotices(): void {
  notices.value = [];
}

export function Notices(): JSX.Element {
  return (
    <div class="notices">
      {slowWork.value.map((entry) => (
        <div key={entry} class="panel notice is-aside" role="status">
          <p>{entry.text}</p>
          <progress aria-label={entry.text} />
        </div>
      ))}
      {notices.value.map((notice) => (
        <div
          key={notice}
          class={`panel notice ${notice.level}${notice.isAside ? " is-aside" : ""}`}
          role={notice.level === "error" ? "alert" : "status"}
        >
          <p>{notice.text}</p>
          {notice.offer && <Button label={notice.offer.label} onClick={() => accept(notice)} />}
          <IconButton icon={X} label="Close" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
