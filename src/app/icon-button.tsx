import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface IconButtonProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly shortcut?: string;
  readonly isPrimary?: boolean;
  onClick(): void;
}

export function IconButton({
  icon: Icon,
  label,
  shortcut,
  isPrimary,
  onClick,
}: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={isPrimary ? "icon-button primary" : "icon-button"}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={onClick}
    >
      <Icon size={20} />
    </button>
  );
}
