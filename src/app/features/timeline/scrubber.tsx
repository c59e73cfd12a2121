import { signal } from "@preact/signals";
import { StepBack } from "lucide-preact";
import type { JSX } from "preact";
import { rangeInSteps } from "../../../scene/time-settings.ts";
import { IconButton } from "../../controls/index.ts";
import { attempt } from "../../notices.tsx";
import { client, settings } from "../../state.ts";

export const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8];

/** The step that has been asked for and not reached yet. */
const wanted = signal<number | undefined>(undefined);

const stepShown = (): number => wanted.value ?? client.frame.value?.step ?? 0;

/** A drag asks for steps faster than they can be reached, so only the newest is gone to. */
async function seek(step: number): Promise<void> {
  const isSeeking = wanted.value !== undefined;
  wanted.value = step;
  if (isSeeking) return;
  await attempt("That moment was not reached", async () => {
    await client.execute({ type: "pause" });
    for (let reached: number | undefined; reached !== wanted.value; ) {
      reached = wanted.value as number;
      await client.execute({ type: "seek", step: reached });
    }
  });
  wanted.value = undefined;
}

export const canStepBack = (): boolean => client.status.value?.canRewind === true && stepShown() > 0;

export const stepBack = (): Promise<void> => seek(Math.max(0, stepShown() - 1));

export function Scrubber(): JSX.Element {
  const { lastStep = 0, canRewind = false } = client.status.value ?? {};
  const [step, speed] = [stepShown(), client.speed.value];
  const end = Math.max(lastStep, (settings.value && rangeInSteps(settings.value)?.[1]) ?? 0, 1);
  const frame = Math.floor(step / ((settings.value?.substeps ?? 0) + 1));
  return (
    <>
      <span class="bar wide-only">
        <IconButton
          icon={StepBack}
          label="Step back"
          shortcut=","
          isDisabled={!canStepBack()}
          onClick={stepBack}
        />
      </span>
      <input
        class="scrubber"
        type="range"
        aria-label="Timeline"
        aria-valuetext={`frame ${frame}`}
        title={
          canRewind
            ? `Frame ${frame}. Drag to rewind.`
            : "Rewind is off: the scene is too large for its memory."
        }
        min={0}
        max={end}
        value={step}
        disabled={!canRewind}
        onInput={({ currentTarget }) => seek(Math.min(currentTarget.valueAsNumber, lastStep))}
      />
      <select
        class="speed wide-only"
        aria-label="Speed"
        title="Slow motion and fast-forward"
        value={speed}
        onChange={({ currentTarget }) => {
          client.speed.value = Number(currentTarget.value);
          currentTarget.blur();
        }}
      >
        {[...new Set([...SPEEDS, speed])].map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </>
  );
}
