import { Diamond, FastForward, Footprints, History, Rewind, StepBack } from "lucide-preact";
import { RUN_ENDING } from "../../../formats/run/index.ts";
import type { Action, Feature } from "../../feature.ts";
import { download, nameWith } from "../../files.ts";
import { client } from "../../state.ts";
import { addKeyframe, Keyframes, paintKeyframes, selectedShape } from "./keyframes.tsx";
import { lockstep } from "./lockstep.ts";
import { canStepBack, Scrubber, SPEEDS, stepBack } from "./scrubber.tsx";
import "./timeline.css";

const LOCKSTEPS = [1, 2, 5];

function setSpeed(speed: number | undefined): void {
  client.speed.value = speed ?? client.speed.value;
}

const lockstepAction = (steps: number): Action => ({
  label: `Lockstep: ${steps} ${steps === 1 ? "step" : "steps"} a frame`,
  icon: Footprints,
  menu: "Simulation",
  section: "lockstep",
  isChecked: () => lockstep.value === steps,
  run() {
    lockstep.value = lockstep.value === steps ? 0 : steps;
  },
});

const pacing = { menu: "Simulation", section: "pace" } as const;

export const feature: Feature = {
  TimeBarItem: Scrubber,
  InspectorSection: Keyframes,
  paint: paintKeyframes,
  actions: [
    {
      ...pacing,
      label: "Step back",
      icon: StepBack,
      shortcut: ",",
      isRepeated: true,
      isEnabled: canStepBack,
      run: stepBack,
    },
    {
      ...pacing,
      label: "Slower",
      icon: Rewind,
      shortcut: "[",
      run: () => setSpeed(SPEEDS.findLast((speed) => speed < client.speed.value)),
    },
    {
      ...pacing,
      label: "Faster",
      icon: FastForward,
      shortcut: "]",
      run: () => setSpeed(SPEEDS.find((speed) => speed > client.speed.value)),
    },
    ...LOCKSTEPS.map(lockstepAction),
    {
      label: "Add a keyframe",
      icon: Diamond,
      menu: "Simulation",
      section: "keyframes",
      shortcut: "Shift+K",
      isEnabled: () => selectedShape() !== undefined,
      run: addKeyframe,
    },
    {
      label: "Save the run",
      icon: History,
      menu: "File",
      section: "saving",
      run: async () => download(nameWith(RUN_ENDING), await client.execute({ type: "saveRun" })),
    },
  ],
};
