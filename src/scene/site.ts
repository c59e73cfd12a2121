// A site is a point on a thing. Joining, cutting, converting and transforming are all written once, for sites.
import { ORIGIN, pointAt, toWorld, type Vector } from "../base/vector.ts";
import { valuesOf } from "./entities.ts";
import type { End } from "./kind.ts";
import { type Entity, kindOf } from "./kinds/index.ts";
import { isShape } from "./kinds/shapes.ts";
import { isSpringModel, modelToWorld } from "./kinds/spring-model.ts";
import { isVertexObject } from "./kinds/vertex-object.ts";

/** A point of a shape, a vertex, a mass, or a point of the background. */
export interface Site {
  /** The id of the entity, or `null` for the background. */
  readonly on: number | null;
  /** The id of a vertex, or a mass's number in its model. Edits and breakage leave it alone. */
  readonly part?: number;
  /** In the frame of a shape, or of the world. */
  readonly at?: Vector;
}

/** Looks up what an end holds. An entity as last edited will do. */
export type FindHolder = (id: number) => Entity | undefined;

/** The ids of the parts that can be held, for an entity that has such parts. */
export function partIdsOf(holder: Entity): Uint32Array | Float64Array | undefined {
  if (isVertexObject(holder)) return holder.vertexIds;
  return isSpringModel(holder) ? holder.massIds : undefined;
}

/** Where a part is in its holder's lists, or −1. Ids are given out in order, so halving nearly always finds it. */
export function placeOfPart(ids: Uint32Array | Float64Array, part: number | undefined): number {
  if (part === undefined) return -1;
  let low = 0;
  let high = ids.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ids[middle] < part) low = middle + 1;
    else high = middle;
  }
  return ids[low] === part ? low : ids.indexOf(part);
}

export const holderAt = (entity: Entity, end: End): number | null =>
  end.on === undefined ? null : (valuesOf(entity)[end.on] as number | null);

export function siteAt(entity: Entity, end: End, find: FindHolder): Site {
  const values = valuesOf(entity);
  const on = holderAt(entity, end);
  const holder = on === null ? undefined : find(on);
  if (holder && isVertexObject(holder))
    return { on, part: holder.vertexIds[values[end.vertex ?? ""] as number] };
  if (holder && isSpringModel(holder)) return { on, part: values[end.mass ?? ""] as number };
  const at = values[end.anchor ?? ""] as Vector | null | undefined;
  return at ? { on, at } : { on };
}

export const sitesOf = (entity: Entity, find: FindHolder): Site[] =>
  kindOf(entity).sites.map((end) => siteAt(entity, end, find));

/** The values that put an end on a site of this holder, which the end must be able to hold. */
export function valuesAt(
  end: End,
  { on, part, at = ORIGIN }: Site,
  holder: Entity | undefined,
): Record<string, unknown> {
  const held = end.on === undefined ? {} : { [end.on]: on };
  if (holder && isVertexObject(holder))
    return { ...held, [end.vertex as string]: placeOfPart(holder.vertexIds, part) };
  if (holder && isSpringModel(holder)) return { ...held, [end.mass as string]: part };
  return { ...held, [end.anchor as string]: at };
}

/** Where a site is in the world, given its holder as it is now. */
export function pointOfSite({ part, at = ORIGIN }: Site, holder: Entity | undefined): Vector {
  if (holder && isVertexObject(holder)) return pointAt(holder.vertices, placeOfPart(holder.vertexIds, part));
  if (holder && isSpringModel(holder))
    return modelToWorld(holder, pointAt(holder.positions, placeOfPart(holder.massIds, part)));
  return holder && isShape(holder) ? toWorld(holder, at) : at;
}
