import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Field, type FieldProps, useDraft } from "./fields.tsx";
import { formatNumber, parseNumber } from "./numbers.ts";

interface NumberProps extends FieldProps<number> {
  readonly unit?: string;
  readonly range?: readonly [number, number];
  readonly isInteger?: boolean;
  /** Shown when there is no value. */
  readonly placeholder?: string;
  /** Lets the field be emptied. */
  onClear?(): unknown;
}

function faultIn(value: number, { range, isInteger }: NumberProps): string | undefined {
  const [lowest, highest] = range ?? [-Number.MAX_VALUE, Number.MAX_VALUE];
  if (value < lowest || value > highest)
    return range ? `Use ${formatNumber(lowest)} to ${formatNumber(highest)}.` : "Use a finite number.";
  return isInteger && !Number.isInteger(value) ? "Use a whole number." : undefined;
}

/** The box alone. Text that is refused gives way to the old value, and a line that says why. */
export function NumberInput(props: NumberProps): JSX.Element {
  const { label, value, unit, placeholder = "mixed", range, onChange, onClear } = props;
  const [fault, setFault] = useState<string | undefined>(undefined);
  const draft = useDraft(value === undefined ? "" : formatNumber(value), (text) => {
    if (onClear && text.trim() === "") return onClear();
    const typed = parseNumber(text);
    const refusal = typed === undefined ? `“${text}” is not a number.` : faultIn(typed, props);
    setFault(refusal);
    if (typed !== undefined && !refusal) onChange(typed, false);
  });
  return (
    <>
      <span class="number">
        <input
          type="text"
          // A phone's keypad for decimals has no minus sign.
          inputMode={range && range[0] >= 0 ? "decimal" : "text"}
          autocomplete="off"
          aria-label={label}
          aria-invalid={fault !== undefined}
          placeholder={placeholder}
          onFocus={({ currentTarget }) => currentTarget.select()}
          {...draft}
        />
        {unit && <span class="unit">{unit}</span>}
      </span>
      {fault && (
        <span class="fault" role="alert">
          {fault}
        </span>
      )}
    </>
  );
}

export function NumberField(props: NumberProps): JSX.Element {
  return (
    <Field label={props.label} help={props.help}>
      <NumberInput {...props} />
    </Field>
  );
}

interface SliderProps extends NumberProps {
  /** The ends of the track. A typed number may lie beyond them, within `range`. */
  readonly min: number;
  readonly max: number;
  readonly step?: number;
}

/** `onChange` is told when a value continues the same slide, so that one undo takes all of it back. */
export function Slider(props: SliderProps): JSX.Element {
  const { label, help, value, min, max, step = props.isInteger ? 1 : (max - min) / 100, onChange } = props;
  const isSliding = useRef(false);
  const [held, setHeld] = useState<number | undefined>(undefined);
  const letGo = (): void => {
    isSliding.current = false;
    setHeld(undefined);
  };
  return (
    <Field label={label} help={help}>
      <input
        type="range"
        aria-label={`${label} slider`}
        min={min}
        max={max}
        step={step}
        value={held ?? value ?? min}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          setHeld(valueAsNumber);
          onChange(valueAsNumber, isSliding.current);
          isSliding.current = true;
        }}
        onPointerUp={letGo}
        onBlur={letGo}
      />
      <NumberInput range={[min, max]} {...props} />
    </Field>
  );
}
