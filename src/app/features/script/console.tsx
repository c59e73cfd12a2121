import { signal } from "@preact/signals";
import { Eraser, Play, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ScriptFault } from "../../../thyme/faults.ts";
import { IconButton } from "../../controls/index.ts";
import { attempt, notify } from "../../notices.tsx";
import { client } from "../../state.ts";
import { CodeField } from "./code-field.tsx";
import { CommandHistory } from "./command-history.ts";
import type { Editor } from "./editor.ts";

interface Line {
  readonly type: "input" | "result" | "print" | "error";
  readonly text: string;
}

const MOST_LINES = 300;

export const isConsoleOpen = signal(false);
const lines = signal<readonly Line[]>([]);
const history = new CommandHistory();
/** What was typed and not run, kept while the console is closed. */
let draft = "";
let logged = 0;
let reading: Promise<void> = Promise.resolve();

function show(...added: Line[]): void {
  lines.value = [...lines.value, ...added].slice(-MOST_LINES);
}

/** Fetches what the scene's scripts have printed or reported since the last time. */
export function readLog(): Promise<void> {
  reading = reading.then(async () => {
    const log = await client.execute({ type: "log", from: logged });
    logged = log.count;
    show(...log.lines);
    const fault = log.lines.findLast(({ type }) => type === "error");
    if (fault && !isConsoleOpen.value) notify("note", fault.text);
  });
  return reading;
}

/** `shown` stands for the source in the console's list. */
export async function runScript(source: string, shown = source): Promise<readonly ScriptFault[]> {
  show({ type: "input", text: shown });
  const { value, faults } = await client.execute({ type: "script", source });
  await readLog();
  show(...faults.map(({ line, message }): Line => ({ type: "error", text: `line ${line}: ${message}` })));
  if (value !== "") show({ type: "result", text: value });
  return faults;
}

export function Console(): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor | undefined>(undefined);
  useEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [lines.value]);
  const close = (): void => {
    isConsoleOpen.value = false;
  };
  const run = (source: string) =>
    attempt("The script was not run", async () => {
      if (source.trim() === "") return;
      history.add(source);
      const faults = await runScript(source);
      if (editor.current?.text !== source) return;
      // A command with a fault stays, to be put right.
      if (faults.length > 0) editor.current.showFaults(faults);
      else editor.current.text = draft = "";
    });
  return (
    <section
      class="panel console"
      aria-label="Console"
      onKeyDown={(event) => event.key === "Escape" && !event.defaultPrevented && close()}
    >
      <header>
        <h2>Console</h2>
        <IconButton icon={Play} label="Run (Ctrl+Enter)" onClick={() => run(editor.current?.text ?? "")} />
        <IconButton icon={Eraser} label="Clear the console" onClick={() => (lines.value = [])} />
        <IconButton icon={X} label="Close the console" onClick={close} />
      </header>
      <div ref={list} class="console-lines" role="log">
        {lines.value.map((line) => (
          <pre key={line} class={`console-${line.type}`}>
            {line.text}
          </pre>
        ))}
      </div>
      <CodeField
        label="Thyme command"
        hint="Thyme, such as Scene.addCircle { pos := [0, 4] }. Ctrl+Enter runs it."
        value={draft}
        onRun={run}
        onChange={(text) => (draft = text)}
        recall={(direction, text) => history.recall(direction, text)}
        onReady={(ready) => {
          editor.current = ready;
          ready.focus();
        }}
      />
    </section>
  );
}
