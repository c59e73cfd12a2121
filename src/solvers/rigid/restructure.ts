// Applies a change to what is built in Box2D, rebuilding only the bodies that it affects and the joints on those.

import type { Joint } from "../../scene/kinds/joints.ts";
import { lawOf } from "../../scene/kinds/joints.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { type Body, buildBody, isImmovable } from "./body.ts";
import type { BodyStates } from "./body-states.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import { differ, FORM_PROPERTIES, STATE_PROPERTIES } from "./differences.ts";
import { type GlueGroup, glueGroups } from "./glue.ts";
import { adjustJoint, type BuiltJoint, buildJoint, freesItsShapes, isBuiltInBox2d } from "./joints.ts";
import { linkagesOf } from "./lodging.ts";
import { moveInPlace } from "./placing.ts";
import type { ShapePair } from "./structure.ts";
import { addBody, jointEnd, type OwnStructure, pairKey, removeBody, updated } from "./structure.ts";

export interface RigidChange {
  readonly shapes: readonly Shape[];
  readonly joints: readonly Joint[];
  readonly removed: readonly number[];
  readonly overlap?: number;
  readonly driven?: ReadonlySet<number>;
  readonly lodged?: readonly ShapePair[];
}

/** It changes the maps of shapes, bodies and parts in place, so `old` is of no use afterwards. */
export function restructure(
  box2d: Box2dWorld,
  states: BodyStates,
  old: OwnStructure,
  change: RigidChange,
): OwnStructure {
  const { shapes, parts } = old;
  const { overlap = old.overlap, driven = old.driven } = change;
  const now = (id: number): Shape => {
    const part = parts.get(id);
    return { ...shapes.get(id), ...(part && states.ofPart(part)) } as Shape;
  };
  const stale = new Set<number>();
  for (const shape of change.shapes) {
    const [before, part] = [now(shape.id), parts.get(shape.id)];
    const isKept =
      part &&
      !differ(shape, before, FORM_PROPERTIES) &&
      (!differ(shape, before, STATE_PROPERTIES) ||
        moveInPlace(box2d, states, part, shape, old.jointsOfBody.has(part.body)));
    if (!isKept || differ(shape, before, ["static", "body"])) stale.add(shape.id);
  }
  const isLocal = touchesOnlyLooseShapes(old, change, stale);
  for (const id of change.removed) shapes.delete(id);
  for (const shape of change.shapes) shapes.set(shape.id, shape);

  const groups = new Map(old.groups);
  const groupOf = ({ heteroCollide, layers, collideWater }: Shape): number => {
    if (!heteroCollide) return 0;
    const key = `${layers} ${collideWater}`;
    if (!groups.has(key)) groups.set(key, groups.size + 1);
    return groups.get(key) ?? 0;
  };
  const edited = new Set(change.shapes.map(({ id }) => id));
  const replaceBodies = (
    doomed: readonly Body[],
    plans: readonly GlueGroup[],
    asksFilter: (ids: readonly number[]) => boolean,
  ): void => {
    // Read before any body is destroyed, since a new body may take over its place in `states`.
    const members = plans.map(({ ids }) =>
      ids.map((id) => (edited.has(id) ? (shapes.get(id) as Shape) : now(id))),
    );
    for (const body of doomed) {
      box2d.bodies.destroy(body.handle);
      removeBody(old, body);
    }
    plans.forEach(({ ids, isStatic }, index) => {
      const isDriven = ids.some((id) => driven.has(id));
      const { body, motion } = buildBody(box2d, {
        shapes: members[index],
        isStatic: isStatic || isDriven,
        isDriven,
        asksFilter: asksFilter(ids),
        overlap,
        groupOf,
      });
      states.initialize(body, motion);
      addBody(old, body);
    });
  };
  if (isLocal) {
    replaceBodies(
      [...new Set([...stale, ...change.removed])].flatMap((id) => parts.get(id)?.body ?? []),
      [...stale].map((id) => ({ ids: [id], isStatic: isImmovable(shapes.get(id) as Shape) })),
      () => false,
    );
    return { ...old, groups };
  }

  const joints = updated(old.joints, change.joints, change.removed);
  if (overlap !== old.overlap) for (const id of shapes.keys()) stale.add(id);
  for (const id of driven === old.driven ? [] : [...driven, ...old.driven])
    if (shapes.has(id) && driven.has(id) !== old.driven.has(id)) stale.add(id);
  const lodged = new Map(
    [...old.lodged].filter(([, pair]) => pair.every((id) => shapes.has(id) && !stale.has(id))),
  );
  for (const pair of change.lodged ?? []) {
    lodged.set(pairKey(...pair), pair);
    for (const id of pair) if (!parts.get(id)?.body.isStatic) stale.add(id);
  }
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
  const plans = glueGroups([...shapes.values()], joints.values()).filter(({ ids, isStatic }) => {
    const body = parts.get(ids[0])?.body;
    const isSame =
      body?.isStatic === (isStatic || ids.some((id) => driven.has(id))) &&
      body.parts.length === ids.length &&
      ids.every((id) => parts.get(id)?.body === body && !stale.has(id));
    if (isSame) kept.add(body);
    return !isSame;
  });
  const builtJoints = new Map<number, BuiltJoint>();
  for (const [id, built] of old.builtJoints) {
    const adjusted =
      kept.has(built.a.body) && kept.has(built.b.body) && adjustJoint(box2d, built, joints.get(id));
    if (adjusted) builtJoints.set(id, adjusted);
    else box2d.joints.destroy(built.handle);
  }
  const hinged = new Set(freeing.flatMap(({ a, b }) => [a, b]));
  const lodgers = new Set([...lodged.values()].flat());
  replaceBodies(
    [...old.bodies.values()].filter((body) => !kept.has(body)),
    plans,
    (ids) => ids.some((id) => lodgers.has(id) || (ids.length > 1 && hinged.has(id))),
  );
  for (const joint of joints.values()) {
    const law = lawOf(joint);
    if (!isBuiltInBox2d(law) || builtJoints.has(joint.id)) continue;
    const [a, b] = [jointEnd(old, joint.a, joint.anchorA), jointEnd(old, joint.b, joint.anchorB)];
    if (a.body === b.body || (a.body.isStatic && b.body.isStatic)) continue;
    builtJoints.set(joint.id, buildJoint(box2d, states, joint, law, a, b));
    for (const { body } of [a, b]) box2d.bodies.wake(body.handle);
  }
  for (const [body, linkage] of linkagesOf(builtJoints)) box2d.bodies.link(body.handle, linkage);
  return {
    ...old,
    joints,
    builtJoints,
    jointsOfBody: byBody(builtJoints),
    hingedPairs,
    lodged,
    groups,
    overlap,
    driven,
  };
}

/** Scripts recolour, steer, make and remove shapes in every step. That needs no look at the rest, unless they are glued or joined. */
function touchesOnlyLooseShapes(old: OwnStructure, change: RigidChange, stale: ReadonlySet<number>): boolean {
  if (change.joints.length > 0 || change.lodged || change.driven || change.overlap !== undefined)
    return false;
  if (change.shapes.some(({ id, body }) => stale.has(id) && body !== null)) return false;
  if (change.removed.some((id) => old.joints.has(id))) return false;
  const doomed = new Set<number | null>([...stale, ...change.removed].filter((id) => old.shapes.has(id)));
  if (doomed.size === 0) return true;
  return (
    [...doomed].every((id) => old.shapes.get(id as number)?.body === null) &&
    ![...old.joints.values()].some(({ a, b }) => doomed.has(a) || doomed.has(b)) &&
    ![...old.lodged.values()].flat().some((id) => doomed.has(id))
  );
}

function byBody(builtJoints: ReadonlyMap<number, BuiltJoint>): Map<Body, BuiltJoint[]> {
  const lists = new Map<Body, BuiltJoint[]>();
  for (const built of builtJoints.values()) {
    for (const { body } of [built.a, built.b]) if (!lists.get(body)?.push(built)) lists.set(body, [built]);
  }
  return lists;
}
