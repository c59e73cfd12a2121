import { effect, signal } from "@preact/signals";
import { Volume2 } from "lucide-preact";
import { visibleBounds } from "../../../render/view.ts";
import { view } from "../../camera.ts";
import type { Feature } from "../../feature.ts";
import { client } from "../../state.ts";
import { isPaceBorrowed } from "../timeline/lockstep.ts";
import { Synthesiser } from "./synthesiser.ts";

/** While sound is on. It starts off, since a browser allows none before the user has asked. */
const speaker = signal<{ readonly context: AudioContext; readonly synthesiser: Synthesiser } | undefined>(
  undefined,
);

function toggle(): void {
  void speaker.value?.context.close();
  const context = speaker.value ? undefined : new AudioContext();
  speaker.value = context && { context, synthesiser: new Synthesiser(context) };
}

// A recording needs the noises too.
effect(() => {
  void client.execute({ type: "hear", isOn: speaker.value !== undefined || isPaceBorrowed.value });
});

let heardFrames = 0;

client.status.subscribe((status) => {
  if (!status || status.playedFrames === heardFrames) return;
  heardFrames = status.playedFrames;
  for (const noise of status.noises) speaker.peek()?.synthesiser.play(noise, visibleBounds(view.peek()));
});

export const feature: Feature = {
  actions: [
    {
      label: "Sound",
      icon: Volume2,
      menu: "Simulation",
      section: "sound",
      isChecked: () => speaker.value !== undefined,
      run: toggle,
    },
  ],
};
