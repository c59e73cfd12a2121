// How a logic component reads and writes one number of an entity or of the world's settings.
import { InputError } from "../../../base/errors.ts";
import { didYouMean } from "../../../base/suggest.ts";
import { labelOf, valuesOf } from "../../../scene/entities.ts";
import { type Entity, kindOf } from "../../../scene/kinds/index.ts";
import type { VertexObject } from "../../../scene/kinds/vertex-object.ts";
import type { Properties } from "../../../scene/property.ts";
import { worldProperties } from "../../../scene/settings.ts";
import type { Input } from "../../../scene/values.ts";
import type { Draft } from "../../draft.ts";
import type { StepContext } from "../../matter/matter.ts";

const AXES: Readonly<Record<string, string>> = { x: "0", y: "1" };

interface Subject {
  readonly label: string;
  readonly properties: Properties;
  readonly values: Input;
}

function subjectOf(draft: Draft, id: number | undefined): Subject {
  if (id === undefined) return { label: "the world", properties: worldProperties, values: draft.settings };
  const entity = draft.find(id) as Entity;
  return { label: labelOf(entity), properties: kindOf(entity).properties, values: valuesOf(entity) };
}

/** The keys below a property. Points are held flat, so "3.y" is the number at 7. */
function keysWithin(held: unknown, parts: readonly string[]): string[] {
  const keys = parts.map((part) => (Object.hasOwn(AXES, part) ? AXES[part] : part));
  return ArrayBuffer.isView(held) && keys.length === 2
    ? [String(2 * Number(keys[0]) + Number(keys[1]))]
    : keys;
}

function memberAt(held: unknown, keys: readonly string[]): unknown {
  return keys.reduce<unknown>(
    (value, key) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key)
        ? (value as Input)[key]
        : undefined,
    held,
  );
}

function unknownPath({ label, properties }: Subject, path: string): InputError {
  return new InputError(
    `${label} has no number at "${path}"${didYouMean(
      path,
      Object.keys(properties).filter((name) => name !== path),
    )}`,
  );
}

/** It also reads what the world works out, such as a mass, a hinge's gap or "counts.Water". */
export function readProperty(
  draft: Draft,
  context: StepContext,
  id: number | undefined,
  path: string,
): number {
  const subject = subjectOf(draft, id);
  const [name, ...parts] = path.split(".");
  const isDeclared = Object.hasOwn(subject.properties, name) || id === undefined;
  const held = memberAt(isDeclared ? subject.values : context.stateOf(id), [name]);
  const value = memberAt(held, keysWithin(held, parts));
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  if (value === "inf") return Infinity;
  // A sand grid lists only the elements that it has.
  if (name === "counts" && held) return 0;
  throw unknownPath(subject, path);
}

export function writeProperty(draft: Draft, id: number | undefined, path: string, number: number): void {
  const subject = subjectOf(draft, id);
  const [name, ...parts] = path.split(".");
  if (!Object.hasOwn(subject.properties, name)) throw unknownPath(subject, path);
  const { type } = subject.properties[name];
  const held = subject.values[name];
  const keys = keysWithin(held, parts);
  const isWhole = type === "integer" || type === "mask";
  const value =
    type === "boolean"
      ? number !== 0
      : type === "text"
        ? String(number)
        : isWhole
          ? Math.round(number)
          : number;
  const present = memberAt(held, keys);
  if (keys.length > 1 || (keys.length === 1 && typeof present !== "number")) throw unknownPath(subject, path);
  if (present === value) return;
  const values = { [name]: keys.length === 0 ? value : (held as unknown[]).with(Number(keys[0]), value) };
  draft.edit(id === undefined ? { type: "settings", values } : { type: "set", ids: [id], values });
}

/** `motion` is x, y, and the speeds along them. */
export function addVertex(draft: Draft, id: number | undefined, motion: readonly number[]): void {
  const [x, y, speedX, speedY] = motion;
  if (id === undefined) {
    draft.edit({
      type: "add",
      entities: [{ kind: "vertexObject", vertices: [[x, y]], velocity: [speedX, speedY] }],
    });
    return;
  }
  const { vertices, velocity, velocities, vertexIds } = draft.find(id) as VertexObject;
  const own = velocities.length > 0 ? velocities : new Float64Array(vertices.length);
  const values = {
    vertices: Float64Array.from([...vertices, x, y]),
    velocities: Float64Array.from([...own, speedX - velocity[0], speedY - velocity[1]]),
    vertexIds: Uint32Array.from([...vertexIds, draft.takeId()]),
  };
  draft.edit({ type: "set", ids: [id], values });
}
