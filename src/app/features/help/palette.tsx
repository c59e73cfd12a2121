import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { allCommands, isEnabled, perform } from "../../actions.ts";
import type { Action } from "../../feature.ts";
import { panels } from "../../registry.ts";
import { openPanel } from "../../state.ts";

/** Those that have every word in their names, the closest first; and then those that have them in their hints. */
function matching(query: string): Action[] {
  const text = query.trim().toLowerCase();
  const openers = panels.map(
    ({ title, icon }): Action => ({ label: `${title} panel`, icon, run: () => openPanel(title) }),
  );
  const hasAll = (words: string): boolean => text.split(/\s+/).every((word) => words.includes(word));
  const rank = ({ label, hint = "" }: Action): number => {
    const name = label.toLowerCase();
    return [
      name === text,
      name.startsWith(text),
      hasAll(name),
      hasAll(`${name} ${hint.toLowerCase()}`),
    ].indexOf(true);
  };
  return [...allCommands(), ...openers]
    .filter((action) => isEnabled(action) && rank(action) >= 0)
    .sort((a, b) => rank(a) - rank(b));
}

export function Palette({ close }: { close(): void }): JSX.Element {
  const [query, setQuery] = useState("");
  const [place, setPlace] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const found = matching(query);
  useEffect(
    () => void document.getElementById(`command-${place}`)?.scrollIntoView({ block: "nearest" }),
    [place],
  );
  const choose = (action: Action | undefined): void => {
    close();
    if (action) void perform(action);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (move !== undefined) setPlace((place + move) % (found.length || 1));
    else if (event.key === "Enter") choose(matching(input.current?.value ?? "")[place]);
    else return;
    event.preventDefault();
  };
  return (
    <>
      <input
        ref={input}
        type="text"
        role="combobox"
        class="palette-query"
        aria-label="Command"
        aria-expanded="true"
        aria-controls="commands"
        aria-activedescendant={found.length > 0 ? `command-${place}` : undefined}
        placeholder="Type a tool or a command"
        autocomplete="off"
        autofocus
        onInput={({ currentTarget }) => {
          setQuery(currentTarget.value);
          setPlace(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id="commands" role="listbox" aria-label="Commands">
        {found.map((action, index) => (
          <button
            key={action.label}
            id={`command-${index}`}
            type="button"
            role="option"
            class="menu-item"
            tabIndex={-1}
            aria-selected={index === place}
            onClick={() => choose(action)}
          >
            <action.icon size={16} />
            <span>{action.label}</span>
            {action.shortcut && <kbd>{action.shortcut}</kbd>}
          </button>
        ))}
      </div>
      {found.length === 0 && <p class="hint">Nothing by that name can be done now.</p>}
    </>
  );
}
