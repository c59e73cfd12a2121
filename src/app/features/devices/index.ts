// Tools for the parts that need no script.
import {
  AudioWaveform,
  Droplets,
  Hash,
  type LucideIcon,
  Orbit,
  ScanLine,
  Timer,
  Trophy,
} from "lucide-preact";
import type { Score } from "../../../scene/kinds/scores.ts";
import type { Feature, Tool } from "../../feature.ts";
import { spanning } from "../../sketch.ts";
import { client, make } from "../../state.ts";
import { DeviceFields, EmitterOptions } from "./fields.tsx";
import { addDriver, addEmitter, addScore, addTeleporter } from "./making.ts";
import { drawingSensor, sensorBetween } from "./sensors.ts";

const group = "devices";

const scoreTool = (kind: Score["kind"], label: string, icon: LucideIcon, hint: string): Tool => ({
  group,
  label,
  icon,
  hint,
  ...drawingSensor((sensor, isClick) => addScore(kind, sensor, isClick)),
});

export const feature: Feature = {
  InspectorBasics: DeviceFields,
  tools: [
    {
      group,
      label: "Sensor",
      icon: ScanLine,
      hint: "Drag a rectangle that notices what passes through it.",
      ...drawingSensor((sensor) => make([sensor])),
    },
    scoreTool("counter", "Counter", Hash, "Drag a sensor, or click one, to count what enters it."),
    scoreTool(
      "timer",
      "Timer",
      Timer,
      "Drag or click the sensor that stops it. Choose one to start it in the inspector.",
    ),
    scoreTool(
      "leaderboard",
      "Leaderboard",
      Trophy,
      "Drag or click the finish line. Everything that has a name and can move races.",
    ),
    {
      group,
      label: "Emitter",
      icon: Droplets,
      hint: "Drag the way that it is to point. Its model is whatever is selected, or else a ball.",
      Options: EmitterOptions,
      ...spanning({
        preview: (from, to) => [[from, to]],
        finish: (from, to, { isClick }) => addEmitter(from, to, isClick),
      }),
    },
    {
      group,
      label: "Teleporter",
      icon: Orbit,
      hint: "Drag from the entrance, which may be a sensor of yours, to the exit.",
      ...spanning({
        preview: (from, to) => [[from, to]],
        finish: (from, to, { isClick }) => !isClick && addTeleporter(sensorBetween(from, from, true), to),
      }),
    },
    {
      group,
      label: "Driver",
      icon: AudioWaveform,
      hint: "Click a thing, or the sky for the world, to make one of its numbers change with time.",
      async release({ exactPoint, point, tolerance }) {
        const [thing] = await client.execute({ type: "thingsAt", point: exactPoint, tolerance });
        await addDriver(thing?.ids[0] ?? null, point);
      },
    },
  ],
};
