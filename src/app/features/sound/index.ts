import { signal } from "@preact/signals";
import { Volume2 } from "lucide-preact";
import { clamp } from "../../../base/math.ts";
import { view } from "../../camera.ts";
import type { Feature } from "../../feature.ts";
import { client } from "../../state.ts";
import { Synthesiser } from "./synthesiser.ts";

/** While sound is on. It starts off, since a browser allows none before the user has asked. */
const speaker = signal<{ readonly context: AudioContext; readonly synthesiser: Synthesiser } | undefined>(
  undefined,
);

async function toggle(): Promise<void> {
  void speaker.value?.context.close();
  const context = speaker.value ? undefined : new AudioContext();
  speaker.value = context && { context, synthesiser: new Synthesiser(context) };
  await client.execute({ type: "hear", isOn: context !== undefined });
}

let heardFrames = 0;

client.status.subscribe((status) => {
  if (!status || status.playedFrames === heardFrames) return;
  heardFrames = status.playedFrames;
  const { center, zoom, width } = view.peek();
  for (const noise of status.noises)
    speaker
      .peek()
      ?.synthesiser.play(noise, clamp(((noise.point[0] - center[0]) * zoom) / (width / 2), -1, 1));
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
