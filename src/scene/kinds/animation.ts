import * as v from "valibot";
import { InputError } from "../../base/errors.ts";
import type { Pose } from "../../base/vector.ts";
import { defineKind, type EntityOfKind } from "../kind.ts";
import { boolean, data, LARGEST_COORDINATE, number, REQUIRED, reference } from "../property.ts";
import { FRAME_RANGE } from "../time-settings.ts";

export type Keyframe = readonly [frame: number, x: number, y: number, angle: number];

const isKeyframe = (value: unknown): boolean =>
  Array.isArray(value) &&
  value.length === 4 &&
  value.every(Number.isFinite) &&
  value[0] >= 0 &&
  value.slice(1).every((part) => Math.abs(part) <= LARGEST_COORDINATE);

const keyframesSchema = v.pipe(
  v.array(v.custom<Keyframe>(isKeyframe, "four numbers: a frame from 0 up, x, y and an angle"), "a list"),
  v.minLength(1, "at least one keyframe"),
);

export const animation = defineKind(
  "animation",
  "Moves a shape through keyframes. The shape pushes everything, and nothing pushes it.",
  {
    shape: {
      ...reference({ help: "The shape that it moves, with all that is glued to it." }),
      default: REQUIRED,
    },
    keyframes: data<readonly Keyframe[]>(keyframesSchema, REQUIRED, {
      help: "[frame, x, y, angle] for each.",
    }),
    smooth: boolean(false, { help: "Whether it curves through the keyframes, and eases at both ends." }),
    frame: number(0, {
      range: FRAME_RANGE,
      isState: true,
      isHidden: true,
      help: "The frame that it has reached.",
    }),
  },
  {
    complete(entity, surroundings) {
      if (entity.shape === null) throw new InputError("shape must be the id of a shape");
      surroundings.poseOf(entity.shape);
      const keyframes = entity.keyframes.toSorted((a, b) => a[0] - b[0]);
      const repeat = keyframes.find(([frame], index) => frame === keyframes[index + 1]?.[0]);
      if (repeat) throw new InputError(`two keyframes are at frame ${repeat[0]}`);
      return { ...entity, keyframes };
    },
    sites: [],
    transform: ({ keyframes }, { carry, handedness, angle: turn }) => ({
      keyframes: keyframes.map(
        ([frame, x, y, angle]): Keyframe => [frame, ...carry([x, y]), handedness * angle + turn],
      ),
    }),
  },
);

export type Animation = EntityOfKind<typeof animation>;

/**
 * Before its first keyframe and after its last, a shape holds still. Smooth motion is a cubic Hermite curve, with
 * d the change over a span, and m₀ and m₁ the slopes at its ends, per span:
 *   p(s) = p₀ + s·d + s·(1 − s)·((1 − s)·(m₀ − d) − s·(m₁ − d))
 */
export function poseAt({ keyframes, smooth }: Animation, frame: number): Pose {
  const index = Math.max(
    0,
    keyframes.findLastIndex(([at]) => at <= frame),
  );
  const [start, end = start] = [keyframes[index], keyframes[index + 1]];
  const span = end[0] - start[0];
  const share = span > 0 ? Math.max(0, frame - start[0]) / span : 0;
  const [x, y, angle] = [1, 2, 3].map((part) => {
    const change = end[part] - start[part];
    const straight = start[part] + share * change;
    if (!smooth) return straight;
    const [first, second] = [index, index + 1].map((at) => span * slopeAt(keyframes, at, part) - change);
    return straight + share * (1 - share) * ((1 - share) * first - share * second);
  });
  return { position: [x, y], angle };
}

/** Per frame. It is zero at both ends, and beside a keyframe of the same value, so that a pause stays still. */
function slopeAt(keyframes: readonly Keyframe[], index: number, part: number): number {
  const [before, own, after] = [keyframes[index - 1], keyframes[index], keyframes[index + 1]];
  if (!before || !after || before[part] === own[part] || after[part] === own[part]) return 0;
  return (after[part] - before[part]) / (after[0] - before[0]);
}
