import { X } from "lucide-preact";
import { type ComponentChildren, type ComponentType, type JSX, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./buttons.tsx";

interface DialogProps {
  readonly title: string;
  readonly isWide?: boolean;
  readonly children: ComponentChildren;
  onClose(): void;
}

/** A modal box, open for as long as it is mounted. */
function Dialog({ title, isWide, children, onClose }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current as HTMLDialogElement;
    dialog.showModal();
    if (!dialog.querySelector("[autofocus]")) dialog.focus();
    // The backdrop counts as the dialog itself; its contents do not.
    dialog.onpointerdown = ({ target }) => target === dialog && onClose();
    return () => dialog.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={isWide ? "panel wide" : "panel"}
      aria-label={title}
      tabIndex={-1}
      onCancel={onClose}
    >
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

export function showDialog(title: string, Content: ComponentType<{ close(): void }>, isWide = false): void {
  const host = document.body.appendChild(document.createElement("div"));
  const close = (): void => {
    render(null, host);
    host.remove();
  };
  render(
    <Dialog title={title} isWide={isWide} onClose={close}>
      <Content close={close} />
    </Dialog>,
    host,
  );
}
