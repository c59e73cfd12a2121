// What is attached to a body that has moved keeps its place in that body's frame.
import { distance, subtract, type Vector } from "../../base/vector.ts";
import { holdersOf } from "../../scene/attachment.ts";
import { after, type Change, type Editable, findAll, followedBy } from "../../scene/change.ts";
import { valuesOf } from "../../scene/entities.ts";
import type { End } from "../../scene/kind.ts";
import { type Entity, kindOf } from "../../scene/kinds/index.ts";
import { isShape, type Shape } from "../../scene/kinds/shapes.ts";
import { withConnected } from "../../scene/links.ts";
import { type Mapping, mappingOf } from "../../scene/mapping.ts";
import { holderAt, pointOfSite, siteAt } from "../../scene/site.ts";
import { carried } from "../../scene/transform.ts";
import { type Difference, isSame, type Side, Untranslatable } from "./difference.ts";
import { isIntact, motionBetween } from "./merge-entity.ts";

/** Metres. Things that have only settled are out of place by less, and a joint closes such a gap gently. */
const SLACK = 0.02;

/** A new spring or rope that would start this many times as long as it was made takes its other end along. */
const MOST_STRETCH = 1.25;

/** Two things that an edit has fastened together, and the place at which it did so. */
interface Fastening {
  readonly ids: readonly [number, number];
  readonly point: Vector;
  /** If so, it may be left open. */
  readonly stretches?: boolean;
  /** What takes each of the two from where it was fastened to where it lies in the target. */
  motionsIn(target: Side): Mapping[];
}

const pointOfEnd = (entity: Entity, end: End, side: Side): Vector => {
  const site = siteAt(entity, end, (id) => side.find(id));
  return pointOfSite(site, site.on === null ? undefined : side.find(site.on));
};

function spanOf(joint: Entity, side: Side): number {
  const [from, to] = kindOf(joint).sites.map((end) => pointOfEnd(joint, end, side));
  return distance(from, to);
}

/** What stretches does not turn with its end, or a wheel that has rolled would swing it into the ground. */
function motionOfEnd(entity: Entity, end: End, source: Side, target: Side): Mapping {
  const id = holderAt(entity, end) as number;
  const from = source.find(id) as Entity;
  if (isShape(from) && !kindOf(entity).stretches) return motionBetween(from, target.find(id) as Shape);
  return mappingOf({ offset: subtract(pointOfEnd(entity, end, target), pointOfEnd(entity, end, source)) });
}

const hasNewSites = (entity: Entity, old: Entity | undefined): boolean =>
  !old ||
  kindOf(entity).sites.some((end) =>
    Object.values(end).some((name) => !isSame(valuesOf(entity)[name], valuesOf(old)[name])),
  );

/** Refuses an attachment to something that only the run has made, such as a fragment. */
function checkHolders(entity: Entity, { before, ids }: Difference, target: Side): void {
  for (const id of holdersOf(entity).filter((each) => !ids.includes(each))) {
    const counterpart = target.find(id);
    const holdsPart = kindOf(entity).sites.length > 0;
    if (!counterpart || (holdsPart && !isIntact(before.find(id) as Entity, counterpart)))
      throw new Untranslatable();
  }
}

function fasteningOfJoint(joint: Entity, ends: readonly End[], source: Side): Fastening[] {
  const [point, other] = ends.map((end) => pointOfEnd(joint, end, source));
  const ids = ends.map((end) => holderAt(joint, end)) as [number, number];
  // A joint whose ends lie apart, such as a gear, does not say where the two belong.
  const { stretches } = kindOf(joint);
  if (!stretches && joint.kind !== "fixjoint" && distance(point, other) > SLACK) return [];
  return [
    {
      ids,
      point,
      stretches,
      motionsIn: (target) => ends.map((end) => motionOfEnd(joint, end, source, target)),
    },
  ];
}

function fasteningsOfGlue(
  change: Change,
  { before, after: source }: Difference,
  world: Editable,
): Fastening[] {
  const isGluedNow = (shape: Shape): boolean => {
    const old = before.find(shape.id);
    return shape.body !== null && old !== undefined && valuesOf(old).body !== shape.body;
  };
  const glued = change.put.filter(isShape).filter(isGluedNow);
  const all = glued.length > 0 ? [...world.declared()].filter(isShape) : [];
  return glued.flatMap((shape) => {
    const first = all.find(({ id, body }) => body === shape.body && id !== shape.id && source.find(id));
    if (!first) return [];
    const ids = [first.id, shape.id] as const;
    const motionsIn = (target: Side): Mapping[] =>
      ids.map((id) => motionBetween(source.find(id) as Shape, target.find(id) as Shape));
    return { ids, point: (source.find(shape.id) as Shape).position, motionsIn };
  });
}

/** `to` after the inverse of `from`. */
function correction(from: Mapping, to: Mapping, point: Vector): Mapping {
  const pose = ({ carry, angle }: Mapping) => ({ position: carry(point), angle });
  return motionBetween(pose(from), pose(to));
}

/**
 * Adds to a change what keeps its new joints and glue closed in the target. An end on the background goes along with
 * the body that the other end holds, and so do things from `firstNewId` up, which were made during this run.
 */
export function withFastenings(
  change: Change,
  difference: Difference,
  target: Editable,
  firstNewId: number,
): Change {
  const source = difference.after;
  const world = after(target, change);
  const put: Entity[] = [];
  const fastenings = fasteningsOfGlue(change, difference, world);
  for (const entity of change.put) {
    const made = source.find(entity.id);
    const old = difference.before.find(entity.id);
    if (!made || !hasNewSites(made, old)) continue;
    checkHolders(made, difference, target);
    const { sites, stretches } = kindOf(made);
    // The piece of a cut shape inherits joints that are where they should be already.
    const isInherited = old && holdersOf(old).some((id) => difference.ids.includes(id));
    if (isInherited || (stretches && spanOf(made, world) <= MOST_STRETCH * spanOf(made, source) + SLACK))
      continue;
    const held = sites.filter((end) => holderAt(made, end) !== null);
    if (held.length === 2) fastenings.push(...fasteningOfJoint(made, held, source));
    else if (held.length === 1)
      put.push({ ...entity, ...carried(made, motionOfEnd(made, held[0], source, world)) } as Entity);
  }
  let result = followedBy(change, { put, removed: [] });
  for (const fastening of fastenings) {
    const moved = closing(fastening, after(target, result), target, firstNewId);
    if (moved.length > 0) result = followedBy(result, { put: moved, removed: [] });
  }
  const closed = after(target, result);
  if (fastenings.some((fastening) => !fastening.stretches && !isClosed(fastening, closed)))
    throw new Untranslatable();
  return result;
}

function isClosed({ point, motionsIn }: Fastening, world: Side): boolean {
  const [first, second] = motionsIn(world);
  return distance(first.carry(point), second.carry(point)) <= SLACK;
}

/** Moves the newer of the two, with the rest of its machine, to the older. `earlier` lacks the new joints. */
function closing(fastening: Fastening, world: Editable, earlier: Editable, firstNewId: number): Entity[] {
  if (isClosed(fastening, world)) return [];
  const { ids, point } = fastening;
  const motions = fastening.motionsIn(world);
  const newer = ids[0] > ids[1] ? 0 : 1;
  const id = ids[newer];
  const machine = findAll(
    world,
    earlier.find(id) ? withConnected(earlier, [id]) : addedWith(id, world, earlier),
  );
  if (machine.some((entity) => entity.id < firstNewId || (isShape(entity) && entity.static))) return [];
  const mapping = correction(motions[newer], motions[1 - newer], point);
  return machine.map((entity) => ({ ...entity, ...carried(entity, mapping) }) as Entity);
}

/** What the same edit has added and joined to an entity, such as the other links of a chain. */
function addedWith(id: number, world: Editable, earlier: Side): number[] {
  const isOwn = (entity: Entity): boolean =>
    [entity.id, ...holdersOf(entity)].every((each) => !earlier.find(each));
  return withConnected({ ...world, declared: () => [...world.declared()].filter(isOwn) }, [id]);
}
