// New devices and cards, at a size that reads well at the present zoom.
import { signal } from "@preact/signals";
import { add, ORIGIN, scale, type Vector } from "../../../base/vector.ts";
import { BOARD_HEADING, BOARD_ROW } from "../../../render/paint-scores.ts";
import { middleOf } from "../../../runtime/editing/outlines.ts";
import { saveEntity } from "../../../scene/entities.ts";
import type { Emitter } from "../../../scene/kinds/devices.ts";
import type { Score } from "../../../scene/kinds/scores.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { type Json, LARGEST_ID } from "../../../scene/property.ts";
import { partAt, splitPath } from "../../../scene/property-path.ts";
import { readScene } from "../../../scene/scene.ts";
import { shifted } from "../../../scene/transform.ts";
import { view } from "../../camera.ts";
import { headingOf } from "../../marks.ts";
import { client, edit, fullSelection, openPanel, select, settings } from "../../state.ts";
import { rounded, targetAt } from "../mechanics/targets.ts";
import { addGrid, element, gridAt } from "../sand/state.ts";
import type { Rectangle } from "./sensors.ts";

/** Pixels. */
const READOUT_SIZE: Vector = [140, 72];
const BOARD_WIDTH = 220;
const DRIVER_WIDTH = 100;
const MOUTH_WIDTH = 32;
/** A new leaderboard has room for its racers, within these counts. */
const BOARD_ROWS = [8, 16];

/** What a new driver drives: the first of these that its subject has. */
const USUAL_DRIVEN = ["motorSpeed", "force", "rate", "speed", "length", "position.x", "v"];

/** A new emitter stops before it can slow the world down. */
const USUAL_FLOWS = { model: { limit: 200 }, water: { limit: 5000 }, element: { rate: 20 } };

export const emits = signal<Emitter["emits"]>("model");

const inMetres = (pixels: number): number => rounded(pixels / view.value.zoom);

/** Adds entities, and shows the last in the inspector. */
async function makeAndShow(entities: readonly object[], continues = false): Promise<void> {
  const ids = await edit({ type: "add", entities }, continues);
  if (!ids) return;
  select({ ids: ids.slice(-1) });
  openPanel("Inspector");
}

const sensorAt = (point: Vector): number | undefined =>
  targetAt(point).shapes.find(({ shape }) => shape.sensor)?.shape.id;

/** `entityFor` is given the id of the sensor at a point, or else that of the drawn one, which is then added too. */
function makeWithSensor(
  drawn: Rectangle,
  point: Vector | undefined,
  entityFor: (sensor: number) => object,
): Promise<void> {
  const present = point && sensorAt(point);
  return makeAndShow(
    present === undefined ? [{ ...drawn, id: LARGEST_ID }, entityFor(LARGEST_ID)] : [entityFor(present)],
  );
}

export function addScore(kind: Score["kind"], drawn: Rectangle, isClick: boolean): Promise<void> {
  const named =
    client.frame.peek()?.rigid.layout.filter((item) => isShape(item) && item.name && !item.static) ?? [];
  const rows = Math.min(Math.max(named.length, BOARD_ROWS[0]), BOARD_ROWS[1]);
  const pixels: Vector =
    kind === "leaderboard" ? [BOARD_WIDTH, BOARD_HEADING + rows * BOARD_ROW] : READOUT_SIZE;
  const size = scale(pixels, 1 / view.value.zoom);
  const position = add(drawn.position, [0, drawn.size[1] / 2 + 0.7 * size[1]]);
  return makeWithSensor(drawn, isClick ? drawn.position : undefined, (sensor) => ({
    kind,
    position,
    size,
    ...{ counter: { sensor }, timer: { stop: sensor }, leaderboard: { finish: sensor, screen: "topRight" } }[
      kind
    ],
  }));
}

export const addTeleporter = (entrance: Rectangle, exit: Vector): Promise<void> =>
  makeWithSensor(entrance, entrance.position, (sensor) => ({ kind: "teleporter", sensor, position: exit }));

export async function addDriver(subject: number | null, point: Vector): Promise<void> {
  const [entity] = subject === null ? [] : await client.execute({ type: "read", ids: [subject] });
  const values = entity ?? settings.value;
  const numberAt = (path: string): unknown => partAt(values, splitPath(path));
  const property = entity
    ? (USUAL_DRIVEN.find((path) => typeof numberAt(path) === "number") ?? "force.x")
    : "gravity.x";
  const offset = Number(Number(numberAt(property) ?? 0).toPrecision(4));
  const size = inMetres(DRIVER_WIDTH);
  const position = entity ? add(point, [size, size]) : point;
  await makeAndShow([{ kind: "driver", subject, property, offset, frequency: 0.5, position, size }]);
}

/** The selection as a model about the origin. */
async function selectedModel(): Promise<Json[] | undefined> {
  if (fullSelection.value.ids.length === 0) return undefined;
  const { entities } = readScene(JSON.parse(await client.execute({ type: "copy", ...fullSelection.value })));
  const kept = entities.filter(({ kind }) => kind !== "emitter");
  return kept.length > 0 ? shifted(kept, scale(middleOf(kept) ?? ORIGIN, -1)).map(saveEntity) : undefined;
}

export async function addEmitter(from: Vector, to: Vector, isClick: boolean): Promise<void> {
  const sort = emits.value;
  const needsGrid = sort === "element" && !gridAt(from);
  if (needsGrid && (await addGrid({}, from)) === undefined) return;
  const ball = [{ kind: "circle", radius: inMetres(0.4 * MOUTH_WIDTH) }];
  const emitter = {
    kind: "emitter",
    emits: sort,
    position: from,
    size: Math.min(Math.max(inMetres(MOUTH_WIDTH), 0.001), 100),
    element: element.value.name,
    model: (sort === "model" && (await selectedModel())) || ball,
    ...(!isClick && { angle: headingOf(from, to) }),
    ...USUAL_FLOWS[sort],
  };
  await makeAndShow([emitter], needsGrid);
}
