// The properties by which an entity holds on to matter, and the checks on them.
import { InputError } from "../../base/errors.ts";
import { ORIGIN, toLocal, toWorld, type Vector } from "../../base/vector.ts";
import type { End, Surroundings } from "../kind.ts";
import { integer, optional, reference, vector } from "../property.ts";
import type { Input } from "../values.ts";
import { isShape } from "./shapes.ts";
import { isSpringModel, modelToWorld } from "./spring-model.ts";
import { isVertexObject } from "./vertex-object.ts";

export const SHAPE_A = { on: "a", anchor: "anchorA" } as const;
export const SHAPE_B = { on: "b", anchor: "anchorB" } as const;
export const VERTEX_A = { on: "a", vertex: "vertexA" } as const;
export const VERTEX_B = { on: "b", vertex: "vertexB" } as const;
export const ANY_A = { ...SHAPE_A, ...VERTEX_A, mass: "massA" } as const;
export const ANY_B = { ...SHAPE_B, ...VERTEX_B, mass: "massB" } as const;

export const holder = (which: string) =>
  reference({ help: `${which}: a shape, a vertex object, a spring model, or null for the background.` });

export const vertexPlace = (end: string) =>
  integer(0, {
    range: [0, 0xffff_ffff],
    isHidden: true,
    help: `Which vertex, if ${end} is a vertex object, counted from 0.`,
  });

export const massId = (end: string) =>
  integer(1, {
    range: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
    isHidden: true,
    help: `Which mass, if ${end} is a spring model: one of its massIds.`,
  });

export const anchorOn = (end: string) =>
  vector(ORIGIN, {
    unit: "m",
    help: `Where it holds ${end}, if that is a shape or the background, in its own frame.`,
  });

export const worldPoint = (help: string) => optional(vector(ORIGIN, { unit: "m", isHidden: true, help }));

export type SiteSort = "background" | "shape" | "vertex" | "mass";

/** What sort of site a holder has, if any. Water and cells have none that last. */
export function sortOfHolder(held: { readonly kind: string } | null): SiteSort | undefined {
  if (held === null) return "background";
  if (isShape(held)) return "shape";
  if (isVertexObject(held)) return "vertex";
  return isSpringModel(held) ? "mass" : undefined;
}

export function canHold(end: End, sort: SiteSort | undefined): boolean {
  if (sort === "vertex" || sort === "mass") return end[sort] !== undefined;
  return sort !== undefined && end.anchor !== undefined;
}

const HOLDER_NAMES = { vertex: "a vertex object", mass: "a spring model", shape: "a shape" } as const;

/** Where an end on a vertex or a mass is in the world. An end with an anchor gives `undefined`; any other is refused. */
export function partPoint(values: Input, end: End, surroundings: Surroundings): Vector | undefined {
  const id = values[end.on ?? ""] as number | null;
  const held = id === null ? null : surroundings.entity(id);
  if (!canHold(end, sortOfHolder(held))) {
    const allowed = Object.entries(HOLDER_NAMES).filter(([sort]) => canHold(end, sort as SiteSort));
    const found = held ? `, and ${held.kind} ${held.id} is not` : "";
    throw new InputError(`${end.on} must be ${allowed.map(([, name]) => name).join(" or ")}${found}`);
  }
  if (held && isVertexObject(held)) {
    const { vertices } = held;
    const place = values[end.vertex as string] as number;
    if (2 * place >= vertices.length)
      throw new InputError(`${end.on} has no vertex ${place}; its last is ${vertices.length / 2 - 1}`);
    return [vertices[2 * place], vertices[2 * place + 1]];
  }
  if (!held || !isSpringModel(held)) return undefined;
  const { positions, massIds } = held;
  const mass = values[end.mass as string] as number;
  // The model may not have been given its default numbers yet.
  const place = massIds.length > 0 ? massIds.indexOf(mass) : mass - 1;
  if (place < 0 || 2 * place >= positions.length) throw new InputError(`${end.on} has no mass ${mass}`);
  return modelToWorld(held, [positions[2 * place], positions[2 * place + 1]]);
}

export interface PlacedEnd {
  /** In the world. */
  readonly point: Vector;
  /** In the frame of its shape or of the background. It means nothing on a vertex or a mass. */
  readonly anchor: Vector;
}

/** `at` is a point of the world that takes the place of the end's own anchor. */
export function placeEnd(values: Input, end: End, at: Vector | null, surroundings: Surroundings): PlacedEnd {
  const point = partPoint(values, end, surroundings);
  if (point) return { point, anchor: ORIGIN };
  const pose = surroundings.poseOf(values[end.on ?? ""] as number | null);
  const anchor = at ? toLocal(pose, at) : ((values[end.anchor ?? ""] as Vector | null) ?? ORIGIN);
  return { point: toWorld(pose, anchor), anchor };
}

/** A joint does nothing between two points of one shape, or from a vertex or a mass to itself. */
export function areOneSite(values: Input, sort: SiteSort | undefined): boolean {
  if (values.a !== values.b) return false;
  if (sort === "vertex") return values.vertexA === values.vertexB;
  return sort === "mass" ? values.massA === values.massB : sort === "shape";
}

export function checkApart(values: Input, surroundings: Surroundings): void {
  const sort = values.a === null ? "background" : sortOfHolder(surroundings.entity(values.a as number));
  if (areOneSite(values, sort)) throw new InputError(`both ends are the same ${sort}`);
}
