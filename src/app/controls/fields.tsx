import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Color } from "../../scene/property.ts";

export interface FieldProps<Value> {
  readonly label: string;
  readonly help?: string;
  /** `undefined` when the things being edited differ. */
  readonly value: Value | undefined;
  onChange(value: Value, continues: boolean): unknown;
}

interface RowProps {
  readonly label: string;
  readonly help?: string;
  readonly children: ComponentChildren;
}

/** A row of a panel. Its controls carry their own names for screen readers. */
export function Field({ label, help, children }: RowProps): JSX.Element {
  return (
    <div class="field" title={help}>
      <span class="field-label">{label}</span>
      <div class="field-controls">{children}</div>
    </div>
  );
}

interface SectionProps {
  readonly title: string;
  readonly isOpen?: boolean;
  readonly children: ComponentChildren;
}

/** What the user has opened or closed stays so for the next selection. */
const sectionStates = new Map<string, boolean>();

export function Section({ title, isOpen = true, children }: SectionProps): JSX.Element {
  const [isShown, setShown] = useState(sectionStates.get(title) ?? isOpen);
  const toggle = (isNowShown: boolean): void => {
    if (isNowShown !== isShown) sectionStates.set(title, isNowShown);
    setShown(isNowShown);
  };
  return (
    <details class="section" open={isShown} onToggle={({ currentTarget }) => toggle(currentTarget.open)}>
      <summary>{title}</summary>
      {isShown && children}
    </details>
  );
}

interface DraftHandlers {
  readonly value: string;
  onInput(event: Event): void;
  onBlur(): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** Holds what is being typed against a value that keeps changing. Enter or leaving commits; Esc gives up. */
export function useDraft(shown: string, commit: (text: string) => unknown): DraftHandlers {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  // Pressing on another thing changes the selection before the field is left. The text is for the old one.
  const pending = useRef<(() => unknown) | undefined>(undefined);
  const finish = (isKept: boolean): void => {
    if (isKept) pending.current?.();
    pending.current = undefined;
    setDraft(undefined);
  };
  return {
    value: draft ?? shown,
    onInput(event) {
      const text = (event.currentTarget as HTMLInputElement).value;
      pending.current = () => commit(text);
      setDraft(text);
    },
    onBlur: () => finish(true),
    onKeyDown({ key, currentTarget }) {
      if (key === "Enter" && currentTarget instanceof HTMLInputElement) finish(true);
      if (key === "Escape") finish(false);
    },
  };
}

export function TextField({
  label,
  help,
  value,
  isMultiline,
  onChange,
}: FieldProps<string> & { readonly isMultiline?: boolean }): JSX.Element {
  const draft = useDraft(value ?? "", (text) => onChange(text, false));
  const common = { ...draft, "aria-label": label, placeholder: value === undefined ? "mixed" : "" };
  return (
    <Field label={label} help={help}>
      {isMultiline ? <textarea rows={3} {...common} /> : <input type="text" autocomplete="off" {...common} />}
    </Field>
  );
}

export function Checkbox({ label, help, value, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="field switch" title={help}>
      <span class="field-label">{label}</span>
      <input
        type="checkbox"
        checked={value === true}
        indeterminate={value === undefined}
        onChange={({ currentTarget }) => onChange(currentTarget.checked, false)}
      />
    </label>
  );
}

interface SelectProps<Value> extends FieldProps<Value> {
  /** Values, or values with the words for them. */
  readonly options: readonly (Value | readonly [value: Value, label: string])[];
  readonly placeholder?: string;
}

export function Select<Value extends string>({
  label,
  help,
  value,
  options,
  placeholder = "mixed",
  onChange,
}: SelectProps<Value>): JSX.Element {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return (
    <Field label={label} help={help}>
      <select
        aria-label={label}
        value={value ?? ""}
        onChange={({ currentTarget }) => onChange(currentTarget.value as Value, false)}
      >
        {value === undefined && (
          <option value="" disabled>
            {placeholder}
          </option>
        )}
        {pairs.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </Field>
  );
}

const toHex = (color: Color): string =>
  `#${color
    .slice(0, 3)
    .map((part) =>
      Math.round(part * 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;

function fromHex(hex: string, opacity: number): Color {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  return [red, green, blue, opacity];
}

export function ColorField({
  label,
  help,
  value = [0.5, 0.5, 0.5, 1],
  onChange,
}: FieldProps<Color>): JSX.Element {
  const isChoosing = useRef(false);
  const choose = (color: Color): void => {
    onChange(color, isChoosing.current);
    isChoosing.current = true;
  };
  const finish = (): void => {
    isChoosing.current = false;
  };
  return (
    <Field label={label} help={help}>
      <input
        type="color"
        aria-label={label}
        value={toHex(value)}
        onInput={({ currentTarget }) => choose(fromHex(currentTarget.value, value[3]))}
        onChange={finish}
      />
      <input
        type="range"
        aria-label={`${label} opacity`}
        title="Opacity"
        min={0}
        max={1}
        step={0.01}
        value={value[3]}
        onInput={({ currentTarget }) => choose([value[0], value[1], value[2], currentTarget.valueAsNumber])}
        onChange={finish}
      />
    </Field>
  );
}

/** Eight layers are enough for most machines. A scene that uses more shows them all. */
const USUAL_LAYERS = 8;

export function MaskField({ label, help, value = 0, onChange }: FieldProps<number>): JSX.Element {
  const count = value >>> USUAL_LAYERS === 0 ? USUAL_LAYERS : 32;
  return (
    <Field label={label} help={help}>
      <div class="mask">
        {Array.from({ length: count }, (_, bit) => (
          <button
            key={bit}
            type="button"
            aria-label={`${label}: ${bit + 1}`}
            aria-pressed={((value >>> bit) & 1) === 1}
            onClick={() => onChange((value ^ (1 << bit)) >>> 0, false)}
          >
            {bit + 1}
          </button>
        ))}
      </div>
    </Field>
  );
}
