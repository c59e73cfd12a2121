import { Repeat, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { keyOf } from "../../world/keys.ts";
import { keyCapOf, sceneKeyOf } from "../key-names.ts";
import { IconButton } from "./buttons.tsx";
import { Field, type FieldProps } from "./fields.tsx";

/** A key binding, chosen by pressing the key. */
export function KeyField({ label, help, value, onChange }: FieldProps<string>): JSX.Element {
  const [isListening, setListening] = useState(false);
  const key = keyOf(value ?? "");
  const toggles = value?.startsWith("toggle ") ?? false;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isListening) return;
    event.preventDefault();
    event.stopPropagation();
    setListening(false);
    if (event.key !== "Escape") onChange((toggles ? "toggle " : "") + sceneKeyOf(event), false);
    (event.currentTarget as HTMLElement).blur();
  };
  return (
    <Field label={label} help={help}>
      <button
        type="button"
        class="button key-button"
        aria-label={label}
        aria-pressed={isListening}
        onClick={({ currentTarget }) => {
          currentTarget.focus();
          setListening(true);
        }}
        onBlur={() => setListening(false)}
        onKeyDown={onKeyDown}
      >
        {isListening ? "Press a key" : value === undefined ? "mixed" : keyCapOf(key) || "None"}
      </button>
      {key && (
        <IconButton
          icon={Repeat}
          label="Each press switches it on or off"
          isPressed={toggles}
          onClick={() => onChange(toggles ? key : `toggle ${key}`, false)}
        />
      )}
      {key && (
        <IconButton icon={X} label={`Clear ${label.toLowerCase()}`} onClick={() => onChange("", false)} />
      )}
    </Field>
  );
}
