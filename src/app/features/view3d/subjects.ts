// What can be selected, followed and pushed: every mass, and then every shape and vertex object.
import { computed, signal } from "@preact/signals";
import { add, distance, scale, type Vector } from "../../../base/vector.ts";
import type { Spot } from "../../../render/three/viewer.ts";
import type { Edit } from "../../../scene/edits.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import type { Frame } from "../../../world/frame.ts";
import { PLACE_NUMBERS } from "../../../world/matter/rigid/picture.ts";
import { attempt } from "../../notices.tsx";
import { client, edit } from "../../state.ts";
import { viewer } from "./state.ts";

interface Subject {
  /** Unique, and the same from frame to frame. */
  readonly name: string;
  readonly entityId: number;
  readonly massId?: number;
  readonly layers: number;
  positionIn(frame: Frame): Vector;
}

/** Pixels by which a click may miss. */
const CLICK_REACH = 30;
/** One mass is pushed this many times harder than all are, since it must drag its neighbours along. */
const SINGLE_BOOST = 5;

const pairAt = (values: Float32Array, at: number): Vector => [values[at], values[at + 1]];

const models = computed(() => client.frame.value?.springModels.layout ?? []);
const shapes = computed(() => client.frame.value?.rigid.layout ?? []);
const objects = computed(() => client.frame.value?.vertices.layout.objects ?? []);

const subjects = computed((): Subject[] => [
  ...models.value.flatMap(({ model }, place) =>
    Array.from(model.massIds, (massId, index) => ({
      name: `mass ${massId} of model ${model.id}`,
      entityId: model.id,
      massId,
      layers: model.layers,
      positionIn: (frame: Frame) => pairAt(frame.springModels.positions[place], 2 * index),
    })),
  ),
  ...shapes.value.flatMap((item, index) =>
    isShape(item) && item.kind !== "plane"
      ? {
          name: `${item.kind} ${item.id}`,
          entityId: item.id,
          layers: item.layers,
          positionIn: (frame: Frame) => pairAt(frame.rigid.places, PLACE_NUMBERS * index),
        }
      : [],
  ),
  ...objects.value
    .filter(({ isWater }) => !isWater)
    .map(({ id, layers, firstVertex, vertexCount }) => ({
      name: `vertex object ${id}`,
      entityId: id,
      layers,
      positionIn: (frame: Frame) => pairAt(frame.vertices.positions, 2 * (firstVertex + (vertexCount >> 1))),
    })),
]);

export const subjectName = signal<string | undefined>(undefined);
export const subject = computed(() => subjects.value.find(({ name }) => name === subjectName.value));
export const pushesAll = signal(false);

export const spotOf = ({ layers, positionIn }: Subject, frame: Frame): Spot => ({
  layers,
  position: positionIn(frame),
});

/** Goes round at either end. With nothing selected, a step of 1 selects the first and −1 the last. */
export function stepSelection(by: number): void {
  const all = subjects.value;
  const from = subject.value ? all.indexOf(subject.value) : by > 0 ? -1 : 0;
  subjectName.value = all.at((from + by) % all.length)?.name;
}

export function selectAt(pixel: Vector): void {
  const frame = client.frame.value;
  let [nearest, name] = [CLICK_REACH, undefined as string | undefined];
  for (const each of subjects.value) {
    const shown = frame && viewer.value?.project(spotOf(each, frame));
    if (shown && distance(shown, pixel) < nearest) [nearest, name] = [distance(shown, pixel), each.name];
  }
  subjectName.value = name;
}

/** Adds a velocity, in m/s, to the subject; or to every mass, if that is asked for or there is no subject. */
export async function push(velocity: Vector, continues: boolean): Promise<void> {
  const one = subject.value;
  const edits: Edit[] = [];
  if (pushesAll.value || !one) {
    for (const { model } of models.value)
      edits.push({ type: "act", id: model.id, action: { type: "push", velocity } });
  } else if (one.massId !== undefined) {
    const action = { type: "push", masses: [one.massId], velocity: scale(velocity, SINGLE_BOOST) };
    edits.push({ type: "act", id: one.entityId, action });
  }
  if (one && one.massId === undefined) {
    const [entity] = await client.execute({ type: "read", ids: [one.entityId] });
    if (entity && "velocity" in entity)
      edits.push({
        type: "set",
        ids: [entity.id],
        values: { velocity: add(entity.velocity as Vector, velocity) },
      });
  }
  const send = (each: Edit, index: number) =>
    client.execute({ type: "edit", edit: each, continues: continues || index > 0, isPlay: true });
  await attempt("That was not done", () => Promise.all(edits.map(send)));
}

/** One undo takes them all back. */
export async function editTogether(edits: readonly Edit[], continues = false): Promise<void> {
  await Promise.all(edits.map((each, index) => edit(each, continues || index > 0)));
}
