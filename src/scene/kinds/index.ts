import type { EntityOfKind, KindRules } from "../kind.ts";
import type { Properties } from "../property.ts";
import { animation } from "./animation.ts";
import { instrumentKinds } from "./instruments.ts";
import { logicKinds } from "./logic.ts";
import { massJointKinds } from "./mass-joints.ts";
import { rigidKinds } from "./rigid-kinds.ts";
import { sandKinds } from "./sand.ts";
import { springModelKinds } from "./spring-model.ts";
import { vertexKinds } from "./vertex-kinds.ts";

const declared = [
  ...rigidKinds,
  ...vertexKinds,
  ...sandKinds,
  ...springModelKinds,
  ...massJointKinds,
  ...logicKinds,
  ...instrumentKinds,
  animation,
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
