import { atan2, clamp } from "../../base/math.ts";
import { areaMoments, type Ring, tidyRings } from "../../base/polygon.ts";
import { length, normalize, scale, subtract, type Vector } from "../../base/vector.ts";
import type { Input } from "../../scene/values.ts";
import type { PhunObject } from "./document.ts";
import type { Fields } from "./fields.ts";

export const SHAPE_TYPES = ["box", "circle", "polygon", "plane"];

/** Saved rings miss their centroid by at most 4% of √area. Ones that miss by more are in world space. */
const LARGEST_SAVED_OFFSET = 0.1;

export interface ShapeContext {
  /** The number of the body that a shape is glued into, if any. */
  bodyOf(fields: Fields): number | undefined;
  /** The name under which the scene holds a texture, if it does. */
  textureNamed(name: string): string | undefined;
}

export function readShape({ type, fields }: PhunObject, context: ShapeContext): Input {
  fields.discard("area", "glued", "colorHSVA");
  const body = context.bodyOf(fields);
  const atLeast = (name: string, lowest: number): number | undefined => {
    const value = fields.number(name);
    return value === undefined ? undefined : Math.max(value, lowest);
  };
  return {
    kind: type,
    position: fields.vector("pos"),
    angle: fields.number("angle") ?? 0,
    velocity: fields.vector("vel"),
    spin: fields.number("angvel"),
    density: atLeast("density", 1e-9),
    friction: atLeast("friction", 0),
    restitution: clamp(fields.number("restitution") ?? 0.5, 0, 100),
    static: body === 0,
    body: body || undefined,
    layers: fields.number("collideSet") ?? (fields.boolean("collide") === false ? 0 : undefined),
    heteroCollide: fields.boolean("heteroCollide"),
    collideWater: fields.boolean("collideWater"),
    color: fields.color("color"),
    border: fields.boolean("drawBorder"),
    ...textureOf(fields, context),
    ...formOf(type, fields),
  };
}

function textureOf(fields: Fields, context: ShapeContext): Input {
  const name = fields.text("texture");
  const matrix = fields.numbers("textureMatrix");
  const textureMatrix =
    matrix?.length === 9 && matrix.every(Number.isFinite) ? matrix.slice(0, 6) : undefined;
  return { texture: name && (context.textureNamed(name) ?? name), textureMatrix };
}

function formOf(type: string, fields: Fields): Input {
  if (type === "circle") return { radius: fields.number("radius") ?? 1, cake: fields.boolean("drawCake") };
  if (type === "box") return { size: fields.vector("size")?.map(Math.abs) };
  if (type === "polygon") return { rings: ringsOf(fields) };
  // In version 1 the surface is normal·x = −dist.
  const normal = fields.vector("normal");
  if (!normal) return {};
  return {
    position: scale(normalize(normal), -(fields.number("dist") ?? 0)),
    angle: atan2(normal[1], normal[0]),
  };
}

function ringsOf(fields: Fields): Ring[] {
  const [a = 1, b = 0, c = 0, d = 1] = fields.numbers("polyTrans") ?? [];
  const rings = (fields.rings("surfaces") ?? [fields.points("vecs") ?? []])
    .filter((ring) => ring.length >= 3)
    .map((ring) => ring.map(([x, y]): Vector => [a * x + b * y, c * x + d * y]));
  const { area, centroid } = areaMoments(tidyRings(rings));
  if (length(centroid) <= LARGEST_SAVED_OFFSET * Math.sqrt(area)) return rings;
  return rings.map((ring) => ring.map((point) => subtract(point, centroid)));
}
