// Gravity, the floor and the walls. Each control acts on the world and on every spring model that has its own.
import { computed } from "@preact/signals";
import { length, type Vector } from "../../../base/vector.ts";
import type { Edit } from "../../../scene/edits.ts";
import type { SpringModel } from "../../../scene/kinds/spring-model.ts";
import type { Input } from "../../../scene/values.ts";
import { notify } from "../../notices.tsx";
import { client, edit, settings } from "../../state.ts";
import { editTogether } from "./subjects.ts";

const DEGREES = 180 / Math.PI;

const layout = computed(() => client.frame.value?.springModels.layout ?? []);
export const models = computed(() => layout.value.map(({ model }) => model));
const selfRuled = computed(() => models.value.filter(({ gravity }) => gravity !== "world"));

const setOn = (targets: readonly SpringModel[], values: Input): Edit[] =>
  targets.length === 0 ? [] : [{ type: "set", ids: targets.map(({ id }) => id), values }];

/** Metres a second squared in the model's unit of acceleration. */
const unitOf = ({ metresPerUnit, secondsPerUnit }: SpringModel): number =>
  metresPerUnit / secondsPerUnit ** 2;

/** In m/s², and in degrees from down towards the right. */
export const gravity = computed(() => {
  const [model] = selfRuled.value;
  if (model)
    return {
      isOn: model.gravity === "own",
      strength: model.gravityStrength * unitOf(model),
      direction: model.gravityDirection,
    };
  const [x, y] = settings.value?.gravity ?? [0, 0];
  const strength = length([x, y]);
  return {
    isOn: settings.value?.gravityEnabled ?? false,
    strength,
    direction: strength && Math.atan2(x, -y) * DEGREES,
  };
});

export function switchGravity(): Promise<void> {
  const isOn = !gravity.value.isOn;
  return editTogether([
    { type: "settings", values: { gravityEnabled: isOn } },
    ...setOn(selfRuled.value, { gravity: isOn ? "own" : "off" }),
  ]);
}

/** What the sliders have asked for, until a frame shows it. Else one slider could undo the other's change. */
let asked: { readonly over: unknown; readonly strength: number; readonly direction: number } | undefined;

export function setGravity(
  change: { strength: number } | { direction: number },
  continues: boolean,
): Promise<void> {
  asked = { ...(asked?.over === gravity.value ? asked : gravity.value), ...change, over: gravity.value };
  const { strength, direction } = asked;
  const vector: Vector = [
    strength * Math.sin(direction / DEGREES),
    -strength * Math.cos(direction / DEGREES),
  ];
  const own = selfRuled.value.flatMap((model) =>
    setOn([model], {
      gravity: "own",
      gravityStrength: strength / unitOf(model),
      gravityDirection: direction,
    }),
  );
  return editTogether(
    [{ type: "settings", values: { gravity: vector, gravityEnabled: true } }, ...own],
    continues,
  );
}

export const hasWall = (wall: "wallLeft" | "wallRight" | "wallBottom"): boolean =>
  models.value.some((model) => model[wall]);

export const switchWall = (wall: "wallLeft" | "wallRight"): Promise<void> =>
  editTogether(setOn(models.value, { [wall]: !hasWall(wall) }));

export const hasFloor = (): boolean => hasWall("wallBottom") || settings.value?.groundPlane === true;

/** The ground comes back with the models' floors only if it went with them. */
let hadGround = false;

export function switchFloor(): Promise<void> {
  const isWanted = !hasFloor();
  if (!isWanted) hadGround = settings.value?.groundPlane === true;
  const groundPlane = isWanted && (hadGround || models.value.length === 0);
  return editTogether([
    { type: "settings", values: { groundPlane } },
    ...setOn(models.value, { wallBottom: isWanted }),
  ]);
}

export async function clearWorld(): Promise<void> {
  const ids = (await client.execute({ type: "scene" })).entities.map(({ id }) => id);
  if (ids.length > 0 && (await edit({ type: "remove", ids })))
    notify("note", "Everything was deleted. Undo (Ctrl+Z) brings it back.");
}
