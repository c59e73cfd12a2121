import { toWorld, type Vector } from "../../base/vector.ts";
import type { Joint } from "../../scene/kinds/joints.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { type Body, buildBody, type Part } from "./body.ts";
import type { BodyStates } from "./body-states.ts";
import type { Handle } from "./box2d/instance.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import { differ, FORM_PROPERTIES, STATE_PROPERTIES } from "./differences.ts";
import { glueGroups } from "./glue.ts";
import { adjustLink, buildLink, freesItsShapes, type Link, type LinkEnd, needsLink } from "./links.ts";
import type { ShapePair } from "./lodging.ts";
import { moveInPlace } from "./placing.ts";

/** What is built in Box2D, and from which entities. An edit makes a new one, so snapshots can share it. */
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
  readonly links: ReadonlyMap<number, Link>;
  readonly linksOfBody: ReadonlyMap<Body, readonly Link[]>;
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

export interface RigidChange {
  readonly shapes: readonly Shape[];
  readonly joints: readonly Joint[];
  readonly removed: readonly number[];
  readonly overlap?: number;
  readonly driven?: ReadonlySet<number>;
  readonly lodged?: readonly ShapePair[];
}

const bodyLists = new WeakMap<Structure["bodies"], readonly (Body | undefined)[]>();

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
    ...{
      shapes: none,
      joints: none,
      bodies: none,
      parts: none,
      partsByHandle: none,
      links: none,
      linksOfBody: none,
    },
    ...{
      background: body,
      hingedPairs: new Set(),
      driven: new Set(),
      groups: none,
      lodged: none,
      overlap: 0,
    },
  };
}

/** The body that holds one end of a joint, and the anchor in that body's frame. */
export function linkEnd(
  structure: Pick<Structure, "parts" | "background">,
  id: number | null,
  anchor: Vector,
): LinkEnd {
  const part = id === null ? undefined : structure.parts.get(id);
  return part
    ? { body: part.body, anchor: toWorld(part.pose, anchor), angle: part.pose.angle }
    : { body: structure.background, anchor };
}

export function mayCollide(structure: Structure, a: Handle, b: Handle): boolean {
  const [first, second] = [structure.partsByHandle.get(a.index1), structure.partsByHandle.get(b.index1)];
  return !first || !second || !structure.hingedPairs.has(pairKey(first.id, second.id));
}

/** Applies a change, rebuilding only the bodies that it affects and the joints on those. */
export function restructure(
  box2d: Box2dWorld,
  states: BodyStates,
  old: Structure,
  change: RigidChange,
): Structure {
  const shapes = updated(old.shapes, change.shapes, change.removed);
  const joints = updated(old.joints, change.joints, change.removed);
  const now = (id: number): Shape => {
    const part = old.parts.get(id);
    return { ...old.shapes.get(id), ...(part && states.ofPart(part)) } as Shape;
  };
  const edited = new Set(change.shapes.map(({ id }) => id));
  const { overlap = old.overlap, driven = old.driven } = change;
  const stale = new Set(overlap === old.overlap ? [] : shapes.keys());
  for (const id of driven === old.driven ? [] : [...driven, ...old.driven])
    if (shapes.has(id) && driven.has(id) !== old.driven.has(id)) stale.add(id);
  for (const shape of change.shapes) {
    const [before, part] = [now(shape.id), old.parts.get(shape.id)];
    const isKept =
      part &&
      !differ(shape, before, FORM_PROPERTIES) &&
      (!differ(shape, before, STATE_PROPERTIES) ||
        moveInPlace(box2d, states, part, shape, old.linksOfBody.has(part.body)));
    if (!isKept) stale.add(shape.id);
  }
  const lodged = new Map(
    [...old.lodged].filter(([, pair]) => pair.every((id) => shapes.has(id) && !stale.has(id))),
  );
  for (const pair of change.lodged ?? []) {
    lodged.set(pairKey(...pair), pair);
    for (const id of pair) if (!old.parts.get(id)?.body.isStatic) stale.add(id);
  }
  // Scripts recolour and steer many shapes in every step, so that much must stay cheap.
  const isRegrouped = change.shapes.some((shape) =>
    differ(shape, old.shapes.get(shape.id) ?? {}, ["static", "body"]),
  );
  if (stale.size + change.joints.length + change.removed.length === 0 && !isRegrouped)
    return { ...old, shapes, overlap, driven };

  const freeing = [...joints.values()].filter(freesItsShapes);
  const hingedPairs = new Set([...freeing.map(({ a, b }) => pairKey(a, b)), ...lodged.keys()]);
  // Box2D asks whether two shapes collide only when they first come near, so a new answer needs a new body.
  for (const joint of [
    ...change.joints,
    ...[...change.removed, ...change.joints.map(({ id }) => id)].map((id) => old.joints.get(id)),
  ]) {
    if (!joint || joint.a === null || joint.b === null) continue;
    const key = pairKey(joint.a, joint.b);
    if (hingedPairs.has(key) !== old.hingedPairs.has(key)) stale.add(joint.a).add(joint.b);
  }

  const kept = new Set([old.background]);
  const plans = glueGroups([...shapes.values()], joints.values())
    .map(({ ids, isStatic }) => {
      const isDriven = ids.some((id) => driven.has(id));
      return { ids, isStatic: isStatic || isDriven, isDriven };
    })
    .filter(({ ids, isStatic }) => {
      const body = old.parts.get(ids[0])?.body;
      const isSame =
        body?.isStatic === isStatic &&
        body.parts.length === ids.length &&
        ids.every((id) => old.parts.get(id)?.body === body && !stale.has(id));
      if (isSame) kept.add(body);
      return !isSame;
    });
  // Read before any body is destroyed, since a new body may take over its place in `states`.
  const shapesOfPlans = plans.map(({ ids }) =>
    ids.map((id) => (edited.has(id) ? (shapes.get(id) as Shape) : now(id))),
  );

  const links = new Map<number, Link>();
  for (const [id, link] of old.links) {
    const adjusted =
      kept.has(link.a.body) && kept.has(link.b.body) && adjustLink(box2d, link, joints.get(id));
    if (adjusted) links.set(id, adjusted);
    else box2d.joints.destroy(link.handle);
  }
  const bodies = new Map<number, Body>();
  for (const [index, body] of old.bodies) {
    if (kept.has(body)) bodies.set(index, body);
    else box2d.bodies.destroy(body.handle);
  }

  const groups = new Map(old.groups);
  const groupOf = ({ heteroCollide, layers, collideWater }: Shape): number => {
    if (!heteroCollide) return 0;
    const key = `${layers} ${collideWater}`;
    if (!groups.has(key)) groups.set(key, groups.size + 1);
    return groups.get(key) ?? 0;
  };
  const hinged = new Set(freeing.flatMap(({ a, b }) => [a, b]));
  const lodgers = new Set([...lodged.values()].flat());
  plans.forEach(({ ids, isStatic, isDriven }, index) => {
    const asksFilter = ids.some((id) => lodgers.has(id) || (ids.length > 1 && hinged.has(id)));
    const { body, motion } = buildBody(box2d, {
      shapes: shapesOfPlans[index],
      isStatic,
      isDriven,
      asksFilter,
      overlap,
      groupOf,
    });
    states.initialize(body, motion);
    bodies.set(body.index, body);
  });

  const allParts = [...bodies.values()].flatMap((body) => body.parts);
  const built = { background: old.background, parts: new Map(allParts.map((part) => [part.id, part])) };
  for (const joint of joints.values()) {
    if (!needsLink(joint) || links.has(joint.id)) continue;
    const [a, b] = [linkEnd(built, joint.a, joint.anchorA), linkEnd(built, joint.b, joint.anchorB)];
    if (a.body === b.body || (a.body.isStatic && b.body.isStatic)) continue;
    links.set(joint.id, buildLink(box2d, states, joint, a, b));
    for (const { body } of [a, b]) box2d.bodies.wake(body.handle);
  }
  const partsByHandle = new Map(
    allParts.flatMap((part) => part.handles.map(({ index1 }) => [index1, part] as const)),
  );
  return {
    ...built,
    shapes,
    joints,
    bodies,
    partsByHandle,
    links,
    linksOfBody: byBody(links),
    hingedPairs,
    lodged,
    groups,
    overlap,
    driven,
  };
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

function byBody(links: ReadonlyMap<number, Link>): Map<Body, Link[]> {
  const lists = new Map<Body, Link[]>();
  for (const link of links.values()) {
    for (const { body } of [link.a, link.b]) if (!lists.get(body)?.push(link)) lists.set(body, [link]);
  }
  return lists;
}
