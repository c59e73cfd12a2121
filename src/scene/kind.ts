import type { Pose, Vector } from "../base/vector.ts";
import { type Json, type Properties, text, texts, type ValuesOf } from "./property.ts";

/** Every kind has these. */
const commonProperties = {
  name: text("", { help: "A name of your choice." }),
  scripts: texts({ help: "Thyme source by name: event handlers, live properties and variables of its own." }),
  imported: texts({ help: "Properties of the original file that have no effect here, kept as written." }),
};

/** An entity is immutable, and has a value for every property of its kind. */
export type EntityOf<Name extends string, Declared extends Properties> = {
  readonly id: number;
  readonly kind: Name;
  /** Unknown properties found in a file, kept so that saving loses nothing. */
  readonly unknown?: Readonly<Record<string, Json>>;
} & ValuesOf<Declared & typeof commonProperties>;

/** What a kind can ask of the scene around one of its entities. */
export interface Surroundings {
  /** Where a shape is now; the origin for the background. Refuses an id that is not a shape's. */
  poseOf(id: number | null): Pose;
  /** Another entity as it is now, which may not have been completed yet. Refuses an unknown id. */
  entity(id: number): { readonly id: number; readonly kind: string };
  /** Takes this many ids from the scene's counter and returns the first. */
  takeIds(count: number): number;
}

/** A turn about a pivot, followed by a shift. */
export interface Motion {
  readonly angle: number;
  /** Where a point ends up. */
  carry(point: Vector): Vector;
}

export interface KindRules<Entity> {
  /** Checks what single properties cannot, resolves shorthands, and gives parts their ids. */
  complete?(entity: Entity, surroundings: Surroundings): Entity;
  /** The values that change when the entity is moved. */
  move?(entity: Entity, motion: Motion): Partial<Entity>;
  /** How many parts it has of each sort, such as `vertex` and `rod`. */
  countParts?(entity: Entity): Readonly<Record<string, number>>;
  /** The properties that hold ids of parts. A copy of the entity gets new ones. */
  readonly partIds?: readonly string[];
}

export interface Kind<Name extends string, Declared extends Properties>
  extends KindRules<EntityOf<Name, Declared>> {
  readonly name: Name;
  readonly help: string;
  readonly properties: Declared & typeof commonProperties;
}

export type EntityOfKind<Of> = Of extends Kind<infer Name, infer Declared> ? EntityOf<Name, Declared> : never;

export function defineKind<const Name extends string, Declared extends Properties>(
  name: Name,
  help: string,
  properties: Declared,
  rules: KindRules<EntityOf<Name, Declared>> = {},
): Kind<Name, Declared> {
  return { name, help, properties: { ...properties, ...commonProperties }, ...rules };
}
