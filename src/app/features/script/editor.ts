// CodeMirror, set up for Thyme. It is loaded when the first script is shown.
import {
  autocompletion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, linter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { parseOrReport, type ScriptFault } from "../../../thyme/faults.ts";
import { client } from "../../state.ts";

export interface EditorOptions {
  readonly label: string;
  readonly hint?: string;
  /** The entity whose names are offered. */
  readonly entity?: number;
  /** Ctrl+Enter was pressed. */
  onRun(text: string): void;
  onBlur?(text: string): void;
  /** Up was pressed on the first line, or Down on the last. Gives the text to show instead, if any. */
  recall?(direction: -1 | 1, text: string): string | undefined;
}

export interface Editor {
  text: string;
  readonly hasFocus: boolean;
  showFaults(faults: readonly ScriptFault[]): void;
  focus(): void;
  destroy(): void;
}

const WORDS: readonly (readonly [RegExp, string])[] = [
  [/^\/\/.*/, "comment"],
  [/^(0x[\da-f]+|0b[01]+|(\d+(\.(?!\.)\d*)?|\.\d+)(e[+-]?\d+)?)/i, "number"],
  [/^(true|false|null|undefined|inf|nan)\b/i, "atom"],
  [/^(scene|sim|app|keys|math|string|rand|for|if|eval|geval|print|alloc|infix)\b/i, "keyword"],
  [/^[\p{L}_][\p{L}\p{N}_]*/u, "variableName"],
];

const thyme = StreamLanguage.define<{ within?: "comment" | "string" }>({
  startState: () => ({}),
  token(stream, state) {
    state.within ??= stream.match("/*") ? "comment" : stream.match('"') ? "string" : undefined;
    const { within } = state;
    if (within) {
      if (stream.match(within === "comment" ? /^.*?\*\// : /^(\\.|[^"\\])*"/)) state.within = undefined;
      else stream.skipToEnd();
      return within;
    }
    const word = WORDS.find(([pattern]) => stream.match(pattern));
    if (!word) stream.next();
    return word?.[1] ?? null;
  },
  languageData: { commentTokens: { line: "//" } },
});

const colors = HighlightStyle.define(
  (["comment", "string", "number", "atom", "keyword"] as const).map((name) => ({
    tag: tags[name],
    class: `thyme-${name}`,
  })),
);

function diagnosticsOf(faults: readonly ScriptFault[], text: Text): Diagnostic[] {
  return faults.map(({ line, message }) => {
    const { from, to } = text.line(Math.min(Math.max(line, 1), text.lines));
    return { from, to, message, severity: "error" };
  });
}

const completing =
  (id: number | undefined): CompletionSource =>
  async (context) => {
    const typed = context.matchBefore(/([A-Za-z_]\w*\.)*([A-Za-z_]\w*)?/);
    if (!typed || (typed.text === "" && !context.explicit)) return null;
    const path = typed.text.split(".");
    const from = context.pos - (path.pop() as string).length;
    const names = await client.execute({ type: "complete", path, id });
    return { from, options: names.map((label) => ({ label })), validFor: /^\w*$/ };
  };

export function createEditor(parent: HTMLElement, text: string, options: EditorOptions): Editor {
  const recall = (direction: -1 | 1) => (): boolean => {
    const { doc, selection } = view.state;
    const isAtEnd = doc.lineAt(selection.main.head).number === (direction < 0 ? 1 : doc.lines);
    const recalled = isAtEnd ? options.recall?.(direction, editor.text) : undefined;
    if (recalled !== undefined) editor.text = recalled;
    return recalled !== undefined;
  };
  const run = (): boolean => {
    options.onRun(editor.text);
    return true;
  };
  /** They hold until the text is changed. */
  const faultsOfRun = new WeakMap<Text, readonly ScriptFault[]>();
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      ...[thyme, syntaxHighlighting(colors), lineNumbers(), history(), bracketMatching(), closeBrackets()],
      ...[EditorView.lineWrapping, placeholder(options.hint ?? ""), tooltips({ parent: document.body })],
      autocompletion({ override: [completing(options.entity)], icons: false }),
      linter(({ state: { doc } }) => {
        const faults = [...(faultsOfRun.get(doc) ?? [])];
        if (faults.length === 0) parseOrReport(String(doc), (fault) => faults.push(fault));
        return diagnosticsOf(faults, doc);
      }),
      keymap.of([
        ...["Ctrl-Enter", "Mod-Enter"].map((key) => ({ key, run })),
        { key: "ArrowUp", run: recall(-1) },
        { key: "ArrowDown", run: recall(1) },
        ...[...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap],
      ]),
      EditorView.contentAttributes.of({ tabindex: "0", "aria-label": options.label }),
      EditorView.domEventHandlers({ blur: () => void options.onBlur?.(editor.text) }),
    ],
  });
  const editor: Editor = {
    get text() {
      return String(view.state.doc);
    },
    set text(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      view.dispatch({ selection: { anchor: view.state.doc.length } });
    },
    get hasFocus() {
      return view.hasFocus;
    },
    showFaults(faults) {
      faultsOfRun.set(view.state.doc, faults);
      view.dispatch(setDiagnostics(view.state, diagnosticsOf(faults, view.state.doc)));
    },
    focus: () => view.focus(),
    destroy: () => view.destroy(),
  };
  return editor;
}
