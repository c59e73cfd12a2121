import { signal } from "@preact/signals";
import { Check, Menu as MenuIcon } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../base/math.ts";
import type { Vector } from "../../base/vector.ts";
import { isEnabled, perform } from "../actions.ts";
import type { Action, ToolEvent } from "../feature.ts";
import { selectUnder } from "../features/select/choosing.ts";
import { actions } from "../registry.ts";
import { client, selectedEntities, selection } from "../state.ts";

export const MENUS = ["File", "Edit", "Selection", "View", "Simulation", "Help"] as const;

/** Pixels that a menu keeps from the edge of the window. */
const MARGIN = 8;

interface OpenMenu {
  readonly title: string;
  readonly items: readonly Action[];
  readonly at: Vector;
  readonly opener?: HTMLElement;
}

const openMenu = signal<OpenMenu | undefined>(undefined);

function actionsIn(menu: string): Action[] {
  const items = actions.filter((action) => action.menu === menu);
  const sections = items.map(({ section }) => section);
  return items.toSorted((a, b) => sections.indexOf(a.section) - sections.indexOf(b.section));
}

function close(): void {
  openMenu.value?.opener?.focus();
  openMenu.value = undefined;
}

function openBelow(opener: HTMLElement, title: string, items: readonly Action[]): void {
  const { left, bottom } = opener.getBoundingClientRect();
  openMenu.value = { title, items, at: [left, bottom + MARGIN], opener };
}

/** Selects what is under the pointer, unless it is selected already, and offers what can be done with it. */
export async function openContextMenu(event: ToolEvent): Promise<void> {
  const hasThing = await selectUnder(event);
  selectedEntities.value = await client.execute({ type: "read", ids: selection.value });
  const [first, ...rest] = hasThing ? actionsIn("Selection") : [];
  const editing = actionsIn("Edit").filter(({ section }) => !hasThing || section === "clipboard");
  const items = (hasThing ? [first, ...editing, ...rest] : [...editing, ...actionsIn("View")]).filter(
    isEnabled,
  );
  openMenu.value = { title: "Actions", items, at: [event.original.clientX, event.original.clientY] };
}

function onMenuKey(event: KeyboardEvent): void {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("button:enabled")];
  const at = items.indexOf(document.activeElement as HTMLElement);
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[
    event.key
  ];
  const opener = openMenu.value?.opener;
  const neighbour = { ArrowLeft: opener?.previousElementSibling, ArrowRight: opener?.nextElementSibling }[
    event.key
  ];
  if (next !== undefined) items.at(next)?.focus();
  else if (neighbour instanceof HTMLElement && neighbour.checkVisibility()) neighbour.click();
  else if (event.key === "Escape" || event.key === "Tab") close();
  else return;
  event.preventDefault();
}

function MenuItem({ action }: { readonly action: Action }): JSX.Element {
  const isChecked = action.isChecked?.();
  const Icon = isChecked ? Check : action.icon;
  const role =
    isChecked === undefined
      ? ({ role: "menuitem" } as const)
      : ({ role: "menuitemcheckbox", "aria-checked": isChecked } as const);
  const choose = (): void => {
    close();
    void perform(action);
  };
  return (
    <button
      type="button"
      class="menu-item"
      {...role}
      aria-label={action.label}
      disabled={!isEnabled(action)}
      onClick={choose}
    >
      <Icon size={16} />
      <span>{action.label}</span>
      {action.shortcut && <kbd>{action.shortcut}</kbd>}
    </button>
  );
}

export function Menu(): JSX.Element | null {
  const element = useRef<HTMLDivElement>(null);
  const menu = openMenu.value;
  useLayoutEffect(() => {
    const box = element.current;
    if (!menu || !box) return;
    box.style.left = `${clamp(menu.at[0], MARGIN, innerWidth - box.offsetWidth - MARGIN)}px`;
    box.style.top = `${clamp(menu.at[1], MARGIN, innerHeight - box.offsetHeight - MARGIN)}px`;
    box.focus();
    const onPress = (event: PointerEvent): void => {
      const target = event.target as Element;
      if (target.closest("[role=menu], .menu-titles")) return;
      // The press that dismisses a menu must not also draw.
      if (target.matches(".stage")) event.stopPropagation();
      openMenu.value = undefined;
    };
    addEventListener("pointerdown", onPress, true);
    return () => removeEventListener("pointerdown", onPress, true);
  }, [menu]);
  if (!menu) return null;
  return (
    <div
      ref={element}
      class="panel menu"
      role="menu"
      aria-label={menu.title}
      tabIndex={-1}
      onKeyDown={onMenuKey}
      onContextMenu={(event) => event.preventDefault()}
    >
      {menu.items.map((action, index) => (
        <Fragment key={action.label}>
          {index > 0 && action.section !== menu.items[index - 1].section && <hr />}
          <MenuItem action={action} />
        </Fragment>
      ))}
    </div>
  );
}

/** A title for each menu, or on a narrow screen one button that leads to them all. */
export function MenuTitles(): JSX.Element {
  const open = openMenu.value;
  const openAll = (opener: HTMLElement): void =>
    openBelow(
      opener,
      "Menu",
      MENUS.map((label) => ({
        label,
        icon: actionsIn(label)[0]?.icon ?? MenuIcon,
        run: () => openBelow(opener, label, actionsIn(label)),
      })),
    );
  return (
    <div class="menu-titles">
      <button
        type="button"
        class="icon-button narrow-only"
        aria-label="Menu"
        aria-haspopup="menu"
        onClick={({ currentTarget }) => (open ? close() : openAll(currentTarget))}
      >
        <MenuIcon size={20} />
      </button>
      {MENUS.map((title) => (
        <button
          key={title}
          type="button"
          class="menu-title wide-only"
          aria-haspopup="menu"
          aria-expanded={open?.title === title}
          onClick={({ currentTarget }) => openBelow(currentTarget, title, actionsIn(title))}
          onPointerEnter={({ currentTarget }) =>
            open?.opener && openBelow(currentTarget, title, actionsIn(title))
          }
        >
          {title}
        </button>
      ))}
    </div>
  );
}
