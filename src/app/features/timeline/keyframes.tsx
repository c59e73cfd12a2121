import { signal } from "@preact/signals";
import { Diamond, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Brush } from "../../../render/brush.ts";
import { type Animation, animation, type Keyframe, poseAt } from "../../../scene/kinds/animation.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isShape, type Shape } from "../../../scene/kinds/shapes.ts";
import { FRAME_RANGE } from "../../../scene/time-settings.ts";
import { Button, Checkbox, formatNumber, IconButton, NumberField, Section } from "../../controls/index.ts";
import { paintHandles, paintPaths } from "../../marks.ts";
import { client, edit, selectedEntities, selection, settings } from "../../state.ts";

/** Points along a path as it is drawn. */
const PATH_POINTS = 200;

/** The frame typed for the next keyframe. */
const typedFrame = signal<number | undefined>(undefined);

const presentFrame = (): number => (client.frame.peek()?.step ?? 0) / ((settings.peek()?.substeps ?? 0) + 1);

const animationOf = (id: number): Animation | undefined =>
  client.frame.peek()?.animations.find(({ shape }) => shape === id);

export function selectedShape(): Shape | undefined {
  const [first, second] = selectedEntities.value;
  return first && !second && isShape(first) ? first : undefined;
}

/** The present frame; or if that has a keyframe, a second after the last, so that poses can be set in a row. */
function nextFrameOf(present: Animation | undefined): number {
  const now = Math.round(present?.frame ?? presentFrame());
  if (!present?.keyframes.some(([frame]) => frame === now)) return typedFrame.value ?? now;
  return (
    typedFrame.value ??
    (present.keyframes.at(-1) as Keyframe)[0] + Math.round(settings.peek()?.frameRate ?? 1)
  );
}

export async function addKeyframe(): Promise<void> {
  const [shape] = await client.execute({ type: "read", ids: selection.value });
  if (!shape || !isShape(shape)) return;
  const present = animationOf(shape.id);
  const keyframe: Keyframe = [nextFrameOf(present), ...shape.position, shape.angle];
  const keyframes = [...(present?.keyframes ?? []).filter(([frame]) => frame !== keyframe[0]), keyframe];
  await edit(
    present
      ? { type: "set", ids: [present.id], values: { keyframes } }
      : { type: "add", entities: [{ kind: "animation", shape: shape.id, keyframes, frame: presentFrame() }] },
  );
  typedFrame.value = undefined;
}

function remove({ id, keyframes }: Animation, doomed: Keyframe): unknown {
  const values = { keyframes: keyframes.filter((each) => each !== doomed) };
  return edit(keyframes.length > 1 ? { type: "set", ids: [id], values } : { type: "remove", ids: [id] });
}

export function Keyframes({ entities }: { readonly entities: readonly Entity[] }): JSX.Element | null {
  const [shape] = entities;
  if (entities.length !== 1 || !isShape(shape)) return null;
  const present = animationOf(shape.id);
  return (
    <Section title="Keyframes" isOpen={present !== undefined}>
      <p class="hint">
        Pause, put the shape where it should be, and add a keyframe. It then pushes everything aside.
      </p>
      {present?.keyframes.map((keyframe) => (
        <div key={keyframe[0]} class="keyframe">
          <b>{keyframe[0]}</b>
          <span>
            {formatNumber(keyframe[1], 3)}, {formatNumber(keyframe[2], 3)} m,{" "}
            {Math.round((keyframe[3] * 180) / Math.PI)}°
          </span>
          <IconButton
            icon={X}
            label={`Remove the keyframe at ${keyframe[0]}`}
            onClick={() => remove(present, keyframe)}
          />
        </div>
      ))}
      <NumberField
        label="At frame"
        isInteger
        range={FRAME_RANGE}
        value={nextFrameOf(present)}
        onChange={(frame) => {
          typedFrame.value = frame;
        }}
      />
      {present && (
        <Checkbox
          label="Smooth"
          help={animation.properties.smooth.help}
          value={present.smooth}
          onChange={(smooth) => edit({ type: "set", ids: [present.id], values: { smooth } })}
        />
      )}
      <div class="row">
        <Button icon={Diamond} label="Add a keyframe" onClick={addKeyframe} />
      </div>
    </Section>
  );
}

/** The paths of the selected shapes. */
export function paintKeyframes(brush: Brush): void {
  for (const each of client.frame.value?.animations ?? []) {
    if (!selection.value.includes(each.shape as number)) continue;
    const [[first], [last]] = [each.keyframes[0], each.keyframes.at(-1) as Keyframe];
    const path = Array.from(
      { length: PATH_POINTS + 1 },
      (_, index) => poseAt(each, first + ((last - first) * index) / PATH_POINTS).position,
    );
    paintPaths(brush, [path], { width: 1, isDashed: true });
    paintHandles(
      brush,
      each.keyframes.map(([, x, y]) => [x, y]),
      3,
    );
  }
}
