import { ORIGIN, toWorld, type Vector } from "../../base/vector.ts";
import type { Joint } from "../../scene/kinds/joints.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { type Body, buildBody, type Part } from "./body.ts";
import type { BodyStates } from "./body-states.ts";
import type { Handle } from "./box2d/instance.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import type { BuiltJoint, JointEnd } from "./joints.ts";

export type ShapePair = readonly [number, number];

/** What is built in Box2D, and from which entities. Ask for it afresh after an edit, which makes a new one. */
export interface Structure {
  /** As last edited: right in all but pose and velocity. */
  readonly shapes: ReadonlyMap<number, Shape>;
  readonly joints: ReadonlyMap<number, Joint>;
  readonly background: Body;
  /** By the `index1` of their handles. */
  readonly bodies: ReadonlyMap<number, Body>;
  /** By shape id. */
  readonly parts: ReadonlyMap<number, Part>;
  /** By the `index1` of each of their handles. */
  readonly partsByHandle: ReadonlyMap<number, Part>;
  /** By joint id. */
  readonly builtJoints: ReadonlyMap<number, BuiltJoint>;
  readonly jointsOfBody: ReadonlyMap<Body, readonly BuiltJoint[]>;
  /** `pairKey` of each two shapes that a hinge joins, or holds inside each other. */
  readonly hingedPairs: ReadonlySet<string>;
  /** The latter, by their keys. An edit that rebuilds either shape ends it. */
  readonly lodged: ReadonlyMap<string, ShapePair>;
  /** Collision groups of `heteroCollide` shapes, by their layers and `collideWater`. */
  readonly groups: ReadonlyMap<string, number>;
  /** Metres by which two shapes may sink into each other. */
  readonly overlap: number;
  /** Shapes whose bodies are driven. */
  readonly driven: ReadonlySet<number>;
}

/** The solver's own, whose large maps an edit changes in place. */
export interface OwnStructure extends Structure {
  readonly shapes: Map<number, Shape>;
  readonly bodies: Map<number, Body>;
  readonly parts: Map<number, Part>;
  readonly partsByHandle: Map<number, Part>;
}

export function copyOf(structure: Structure): OwnStructure {
  const { shapes, bodies, parts, partsByHandle } = structure;
  return {
    ...structure,
    shapes: new Map(shapes),
    bodies: new Map(bodies),
    parts: new Map(parts),
    partsByHandle: new Map(partsByHandle),
  };
}

const bodyLists = new WeakMap<Structure["bodies"], (Body | undefined)[]>();

/** Each body at its index, which is quicker to look up and run through than the map. */
export function bodyListOf({ bodies }: Structure): readonly (Body | undefined)[] {
  let list = bodyLists.get(bodies);
  if (!list) {
    const length = 1 + [...bodies.keys()].reduce((a, b) => Math.max(a, b), 0);
    list = Array.from({ length }, (_, index) => bodies.get(index));
    bodyLists.set(bodies, list);
  }
  return list;
}

function relist({ bodies }: Structure, index: number): void {
  const list = bodyLists.get(bodies);
  if (list) list[index] = bodies.get(index);
}

export function addBody(structure: OwnStructure, body: Body): void {
  structure.bodies.set(body.index, body);
  relist(structure, body.index);
  for (const part of body.parts) {
    structure.parts.set(part.id, part);
    for (const { index1 } of part.handles) structure.partsByHandle.set(index1, part);
  }
}

export function removeBody(structure: OwnStructure, body: Body): void {
  structure.bodies.delete(body.index);
  relist(structure, body.index);
  for (const part of body.parts) {
    structure.parts.delete(part.id);
    for (const { index1 } of part.handles) structure.partsByHandle.delete(index1);
  }
}

export const pairKey = (a: number | null, b: number | null): string =>
  (a ?? 0) < (b ?? 0) ? `${a} ${b}` : `${b} ${a}`;

export function emptyStructure(box2d: Box2dWorld, states: BodyStates): Structure {
  const { body, motion } = buildBody(box2d, {
    shapes: [],
    isStatic: true,
    asksFilter: false,
    overlap: 0,
    groupOf: () => 0,
  });
  states.initialize(body, motion);
  const none = new Map<never, never>();
  return {
    shapes: none,
    joints: none,
    bodies: none,
    parts: none,
    partsByHandle: none,
    builtJoints: none,
    jointsOfBody: none,
    background: body,
    hingedPairs: new Set(),
    driven: new Set(),
    groups: none,
    lodged: none,
    overlap: 0,
  };
}

/** The body that holds one end of a joint, and the anchor in that body's frame. */
export function jointEnd(
  structure: Pick<Structure, "parts" | "background">,
  id: number | null,
  given: Vector | null,
): JointEnd {
  const anchor = given ?? ORIGIN;
  const part = id === null ? undefined : structure.parts.get(id);
  return part
    ? { body: part.body, anchor: toWorld(part.pose, anchor), angle: part.pose.angle }
    : { body: structure.background, anchor };
}

export function mayCollide(structure: Structure, a: Handle, b: Handle): boolean {
  const [first, second] = [structure.partsByHandle.get(a.index1), structure.partsByHandle.get(b.index1)];
  return !first || !second || !structure.hingedPairs.has(pairKey(first.id, second.id));
}

export function updated<Item extends { readonly id: number }>(
  old: ReadonlyMap<number, Item>,
  put: readonly Item[],
  removed: readonly number[],
): Map<number, Item> {
  const items = new Map(old);
  for (const id of removed) items.delete(id);
  for (const item of put) items.set(item.id, item);
  return items;
}
