import { X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../controls/index.ts";
import { panels } from "../registry.ts";
import { panel } from "../state.ts";

function toggle(title: string): void {
  panel.value = panel.value === title ? undefined : title;
}

export function PanelButtons(): JSX.Element {
  return (
    <nav class="panel panel-buttons" aria-label="Panels">
      {panels.map(({ title, icon }) => (
        <IconButton
          key={title}
          icon={icon}
          label={title}
          isPressed={panel.value === title}
          onClick={() => toggle(title)}
        />
      ))}
    </nav>
  );
}

export function SideBar(): JSX.Element | null {
  const open = panels.find(({ title }) => title === panel.value);
  if (!open) return null;
  return (
    <aside class="panel side-bar" aria-label={open.title}>
      <header>
        <h2>{open.title}</h2>
        <IconButton icon={X} label="Close the panel" onClick={() => toggle(open.title)} />
      </header>
      <div class="panel-body" key={open.title}>
        <open.Content />
      </div>
    </aside>
  );
}
