import { computed } from "@preact/signals";
import { Pause } from "lucide-preact";
import type { JSX } from "preact";
import { type Action, actions, perform } from "./actions.ts";
import { openFile } from "./files.ts";
import { IconButton } from "./icon-button.tsx";
import { client, fileName } from "./state.ts";

const title = computed(() => client.frame.value?.scene.layout.settings.title || fileName.value || "Jostle");
const clock = computed(() => `${(client.frame.value?.time ?? 0).toFixed(2)} s`);

function ActionButton({ action, isPrimary }: { action: Action; isPrimary?: boolean }): JSX.Element {
  return <IconButton {...action} isPrimary={isPrimary} onClick={() => void perform(action)} />;
}

function onFileChosen({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  if (input.files?.[0]) void openFile(input.files[0]);
  // Lets the same file be chosen again.
  input.value = "";
}

export function FileBar(): JSX.Element {
  return (
    <header class="panel bar files">
      <ActionButton action={actions.open} />
      <ActionButton action={actions.save} />
      <h1>{title}</h1>
      <input id="file-input" type="file" hidden onChange={onFileChosen} />
    </header>
  );
}

export function TimeBar(): JSX.Element {
  const play = client.status.value?.isPlaying
    ? { ...actions.play, label: "Pause", icon: Pause }
    : actions.play;
  return (
    <nav class="panel bar time" aria-label="Time and view">
      <ActionButton action={actions.reset} />
      <ActionButton action={play} isPrimary />
      <ActionButton action={actions.step} />
      <span class="clock" role="timer">
        {clock}
      </span>
      <ActionButton action={actions.zoomOut} />
      <ActionButton action={actions.zoomIn} />
      <ActionButton action={actions.fit} />
    </nav>
  );
}
