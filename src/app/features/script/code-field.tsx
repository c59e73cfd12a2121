import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { attempt } from "../../notices.tsx";
import type { Editor, EditorOptions } from "./editor.ts";

interface CodeFieldProps extends Omit<EditorOptions, "onBlur"> {
  /** Shown whenever the user is not typing in it. */
  readonly value: string;
  /** The field was left, with a text that the user has changed. */
  onChange(text: string): void;
  onReady?(editor: Editor): void;
}

export function CodeField(props: CodeFieldProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  /** The text that was last shown or handed over. A variable's value moves on, and must not be set back to this. */
  const settled = useRef(props.value);
  const leave = (text: string): void => {
    if (text !== settled.current) latest.current.onChange(text);
    settled.current = text;
  };
  useEffect(() => {
    void attempt("The script editor could not be loaded", async () => {
      const { createEditor } = await import("./editor.ts");
      if (!holder.current) return;
      settled.current = latest.current.value;
      editor.current = createEditor(holder.current, settled.current, {
        ...props,
        onRun(text) {
          settled.current = text;
          latest.current.onRun(text);
        },
        onBlur: leave,
      });
      latest.current.onReady?.(editor.current);
    });
    return () => {
      // Pressing on another thing changes the selection before the field is left.
      if (editor.current) leave(editor.current.text);
      editor.current?.destroy();
    };
  }, []);
  useEffect(() => {
    if (editor.current && !editor.current.hasFocus) editor.current.text = settled.current = props.value;
  }, [props.value]);
  return <div ref={holder} class="code-field" />;
}
