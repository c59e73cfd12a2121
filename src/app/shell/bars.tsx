import { computed } from "@preact/signals";
import { Pause } from "lucide-preact";
import type { JSX } from "preact";
import { actionNamed, isEnabled, perform } from "../actions.ts";
import { sceneName } from "../autosave.ts";
import { IconButton } from "../controls/index.ts";
import type { Action } from "../feature.ts";
import { openFile } from "../files.ts";
import { features } from "../registry.ts";
import { client, isPlaying } from "../state.ts";
import { MenuTitles } from "./menus.tsx";

const title = computed(sceneName);
const clock = computed(() => `${(client.frame.value?.time ?? 0).toFixed(2)} s`);

function ActionButton({
  action,
  isPrimary,
}: {
  readonly action: Action;
  readonly isPrimary?: boolean;
}): JSX.Element {
  return (
    <IconButton
      icon={action.icon}
      label={action.label}
      shortcut={action.shortcut}
      isPrimary={isPrimary}
      isPressed={action.isChecked?.()}
      isDisabled={!isEnabled(action)}
      onClick={() => perform(action)}
    />
  );
}

const buttonsFor = (labels: readonly string[]): JSX.Element[] =>
  labels.map((label) => <ActionButton key={label} action={actionNamed(label)} />);

function onFileChosen({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  if (input.files?.[0]) void openFile(input.files[0]);
  // Lets the same file be chosen again.
  input.value = "";
}

export function TopBar(): JSX.Element {
  return (
    <header class="panel bar top-bar">
      <MenuTitles />
      <h1>{title}</h1>
      {buttonsFor(["New scene", "Undo", "Redo", "Delete"])}
      <input id="file-input" type="file" hidden onChange={onFileChosen} />
    </header>
  );
}

export function TimeBar(): JSX.Element {
  const play = actionNamed("Play or pause");
  return (
    <nav class="panel bar time-bar" aria-label="Time and view">
      {buttonsFor(["Reset"])}
      <ActionButton
        action={isPlaying.value ? { ...play, label: "Pause", icon: Pause } : { ...play, label: "Play" }}
        isPrimary
      />
      {buttonsFor(["Step"])}
      <span class="clock" role="timer">
        {clock}
      </span>
      {features.map(({ TimeBarItem }) => TimeBarItem && <TimeBarItem key={TimeBarItem} />)}
      <span class="divider" />
      <span class="bar wide-only">{buttonsFor(["Zoom out", "Zoom in"])}</span>
      {buttonsFor(["Fit the scene", "Snap to grid"])}
    </nav>
  );
}
