import type { EntityOfKind, KindRules } from "../kind.ts";
import type { Properties } from "../property.ts";
import { fixjoint, hinge, spring } from "./joints.ts";
import { sand } from "./sand.ts";
import { box, circle, plane, polygon } from "./shapes.ts";
import { vertexObject } from "./vertex-object.ts";
import { water } from "./water.ts";

const declared = [
  circle,
  box,
  polygon,
  plane,
  hinge,
  fixjoint,
  spring,
  vertexObject,
  water,
  // One kind a line, in the order of the reference manual.
  sand,
] as const;

export type Entity = EntityOfKind<(typeof declared)[number]>;

export interface AnyKind extends KindRules<Entity> {
  readonly name: string;
  readonly help: string;
  readonly properties: Properties;
}

export const kinds: ReadonlyMap<string, AnyKind> = new Map(
  declared.map((kind) => [kind.name, kind as AnyKind]),
);

export function kindOf(entity: Entity): AnyKind {
  return kinds.get(entity.kind) as AnyKind;
}
