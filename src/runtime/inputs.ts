import { InputError } from "../base/errors.ts";
import type { Vector } from "../base/vector.ts";
import type { Change } from "../scene/change.ts";
import { type Clock, clockProperties } from "../scene/clock.ts";
import { checkedChange, type Edit } from "../scene/edits.ts";
import { isVertexObject } from "../scene/kinds/vertex-object.ts";
import { pairSchema } from "../scene/property.ts";
import { asInput, quote, readValue, readValues } from "../scene/values.ts";
import type { ScriptResult, Simulation } from "../script/simulation.ts";
import type { Force } from "../script/state.ts";
import type { World } from "../world/world.ts";
import type { Movement } from "./editing/transform.ts";

/** All that can reach a world from outside. The same inputs at the same steps give the same run. */
export type WorldInput =
  /** `movement` is what the edit was planned from, and `isPlay` is as in the protocol. */
  | { readonly type: "edit"; readonly edit: Edit; readonly movement?: Movement; readonly isPlay?: boolean }
  | { readonly type: "script"; readonly source: string; readonly isPlay?: boolean }
  /** One script or variable of an entity. `null` removes it. */
  | { readonly type: "source"; readonly id: number; readonly name: string; readonly source: string | null }
  /** What was made later in a run that has been dropped. It keeps its ids. */
  | { readonly type: "amend"; readonly change: Change; readonly clock?: Clock }
  /** The present becomes the start. The world itself is unchanged. */
  | { readonly type: "startHere" }
  | ({ readonly type: "force" } & Force)
  | { readonly type: "point"; readonly point: Vector }
  | { readonly type: "click"; readonly id: number | undefined; readonly point: Vector }
  | { readonly type: "grab"; readonly id: number; readonly point: Vector }
  /** A grab of just these vertices of an object, counted from 0. */
  | {
      readonly type: "hold";
      readonly id: number;
      readonly vertices: readonly number[];
      readonly point: Vector;
    }
  | { readonly type: "drag"; readonly point: Vector }
  | { readonly type: "release" }
  | { readonly type: "key"; readonly key: string; readonly isDown: boolean };

/** A script gives its result, and an edit the ids that it added or changed. */
export type Outcome<Given extends WorldInput> = Given extends { type: "edit" }
  ? number[]
  : Given extends { type: "script" }
    ? ScriptResult
    : undefined;

const pointSchema = pairSchema();

export const readPoint = (point: unknown, name = "point"): Vector =>
  readValue(pointSchema, point, name, "the input");

function hold(world: World, { id, vertices, point }: Extract<WorldInput, { type: "hold" }>): void {
  const object = world.entities.get(id);
  const count = object && isVertexObject(object) ? object.vertexIds.length : 0;
  const isVertex = (place: number): boolean => Number.isInteger(place) && place >= 0 && place < count;
  if (!Array.isArray(vertices) || vertices.length === 0 || !vertices.every(isVertex))
    throw new InputError(`the input: vertices must name vertices of object ${quote(id)}`);
  world.hold(id, vertices, readPoint(point));
}

export function applyInput<Given extends WorldInput>(simulation: Simulation, input: Given): Outcome<Given>;
export function applyInput(simulation: Simulation, input: WorldInput): unknown {
  const { world } = simulation;
  switch (input.type) {
    case "edit":
      return simulation.edit(input.edit);
    case "script":
      return simulation.run(input.source);
    case "source":
      return simulation.setSource(input.id, String(input.name), input.source);
    case "amend":
      simulation.commit(checkedChange(input.change, world));
      return (
        input.clock && world.setClock(readValues(clockProperties, asInput(input.clock, "clock"), "clock"))
      );
    case "startHere":
      return undefined;
    case "force":
      return simulation.applyForce(input);
    case "point":
      return simulation.point(readPoint(input.point));
    case "click":
      return simulation.click(input.id, readPoint(input.point));
    case "grab":
      return world.grab(input.id, readPoint(input.point));
    case "hold":
      return hold(world, input);
    case "drag":
      simulation.point(readPoint(input.point));
      return world.drag(readPoint(input.point));
    case "release":
      return world.release();
    case "key":
      return world.setKey(String(input.key), input.isDown === true);
    default:
      throw new InputError(`unknown input ${quote((input as WorldInput).type)}`);
  }
}
