import type { EditorView } from "codemirror";
import { Check, Download, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../../base/errors.ts";
import { BUILT_IN_PHYSICS, physicsOf } from "../../../sand-rules/index.ts";
import type { Fault } from "../../../sand-rules/physics.ts";
import { Button, showDialog } from "../../controls/index.ts";
import { draftText, dropDraft, setDraft } from "./draft.ts";
import { savePhysics } from "./files.ts";
import { setGrid, source } from "./state.ts";

/** The rest are marked in the text only. */
const MOST_LISTED_FAULTS = 50;

const appliedText = (): string => source.value ?? BUILT_IN_PHYSICS;

function faultsIn(text: string): readonly Fault[] {
  try {
    return physicsOf(text).faults;
  } catch (error) {
    return [{ line: 1, message: messageOf(error), isSkipped: true }];
  }
}

function apply(): void {
  const physics = draftText();
  if (physics !== undefined) void setGrid({ physics }).then((made) => made && dropDraft(physics));
}

function PhysicsEditor(): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const [faults, setFaults] = useState<readonly Fault[]>([]);
  useEffect(() => {
    const made = import("./code-editor.ts").then(({ createEditor }) => {
      editor.current = createEditor(
        host.current ?? document.createElement("div"),
        draftText() ?? appliedText(),
        {
          faultsIn(text) {
            const found = faultsIn(text);
            setFaults(found);
            return found;
          },
          onChange(text) {
            setDraft(text === appliedText() ? undefined : text);
          },
          onApply: apply,
        },
      );
      editor.current.focus();
    });
    return () => void made.then(() => editor.current?.destroy());
  }, []);

  const goTo = (line: number): void => {
    const { current } = editor;
    current?.dispatch({
      selection: { anchor: current.state.doc.line(Math.min(line, current.state.doc.lines)).from },
      scrollIntoView: true,
    });
    current?.focus();
  };
  const revert = (): void => {
    editor.current?.dispatch({
      changes: { from: 0, to: editor.current.state.doc.length, insert: appliedText() },
    });
    setDraft(undefined);
  };
  const isApplied = draftText() === undefined;
  return (
    <div class="sand-editor">
      <div class="sand-code" ref={host} />
      <ul aria-label="Faults">
        {faults.slice(0, MOST_LISTED_FAULTS).map(({ line, message }) => (
          <li key={`${line} ${message}`}>
            <button type="button" onClick={() => goTo(line)}>
              line {line}: {message}
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <Button
          label="Apply"
          icon={Check}
          help="Ctrl+Enter. Cells keep their elements, by name."
          isPrimary
          isDisabled={isApplied}
          onClick={apply}
        />
        <Button label="Revert" icon={Undo2} isDisabled={isApplied} onClick={revert} />
        <Button label="Save as text" icon={Download} onClick={() => savePhysics(draftText())} />
      </div>
    </div>
  );
}

export function editPhysics(): void {
  showDialog("Sand physics", PhysicsEditor, true);
}
