import { choice, integer, optional } from "./property.ts";
import { inSection } from "./sections.ts";

export const FRAME_RANGE = [0, 1e9] as const;

export const timeSettings = inSection("Frame range", {
  firstFrame: integer(0, { range: FRAME_RANGE, help: "The frame at which a loop or a film starts." }),
  lastFrame: optional(
    integer(0, { range: FRAME_RANGE, help: "The frame at which it ends, if it has an end." }),
  ),
  onLastFrame: choice(["continue", "stop", "loopAndReset", "loopAnimation"], "continue", {
    help: "What happens then. With “loop animation”, the keyframes start again and the simulation goes on.",
  }),
});

/** The first and last frame, or `undefined` if the range has no end or no length. */
export function frameRangeOf(settings: {
  readonly firstFrame: number;
  readonly lastFrame: number | null;
}): readonly [first: number, last: number] | undefined {
  const { firstFrame, lastFrame } = settings;
  return lastFrame !== null && lastFrame > firstFrame ? [firstFrame, lastFrame] : undefined;
}

/** The same, in steps. */
export function rangeInSteps(
  settings: Parameters<typeof frameRangeOf>[0] & { readonly substeps: number },
): readonly [first: number, last: number] | undefined {
  const [range, steps] = [frameRangeOf(settings), settings.substeps + 1];
  return range && [range[0] * steps, range[1] * steps];
}
