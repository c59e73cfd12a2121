import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface ButtonProps {
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly help?: string;
  readonly isPrimary?: boolean;
  readonly isPressed?: boolean;
  readonly isDisabled?: boolean;
  onClick(): unknown;
}

export function Button({
  label,
  icon: Icon,
  help,
  isPrimary,
  isPressed,
  isDisabled,
  onClick,
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={isPrimary ? "button primary" : "button"}
      title={help}
      aria-pressed={isPressed}
      disabled={isDisabled}
      onClick={() => onClick()}
    >
      {Icon && <Icon size={16} />}
      {label}
    </button>
  );
}

type IconButtonProps = Omit<ButtonProps, "help"> & { readonly icon: LucideIcon; readonly shortcut?: string };

export function IconButton({
  icon: Icon,
  label,
  shortcut,
  isPrimary,
  isPressed,
  isDisabled,
  onClick,
}: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={isPrimary ? "icon-button primary" : "icon-button"}
      aria-label={label}
      aria-pressed={isPressed}
      data-tip={label}
      data-shortcut={shortcut}
      disabled={isDisabled}
      onClick={() => onClick()}
    >
      <Icon size={20} strokeWidth={1.75} />
    </button>
  );
}

interface SegmentedProps<Option> {
  readonly label: string;
  readonly options: readonly Option[];
  readonly value: Option | undefined;
  onChange(option: Option): unknown;
}

/** One choice out of a few, all in view. */
export function Segmented<Option extends { readonly label: string; readonly icon?: LucideIcon }>({
  label,
  options,
  value,
  onChange,
}: SegmentedProps<Option>): JSX.Element {
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map((option) => (
        <Button
          key={option.label}
          label={option.label}
          icon={option.icon}
          isPressed={option === value}
          onClick={() => onChange(option)}
        />
      ))}
    </fieldset>
  );
}
