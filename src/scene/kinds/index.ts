import type { EntityOfKind, KindRules } from "../kind.ts";
import type { Properties } from "../property.ts";
import { animation } from "./animation.ts";
import { airKinds } from "./atmosphere.ts";
import { attachmentKinds } from "./attachments.ts";
import { deviceKinds } from "./devices.ts";
import { group } from "./group.ts";
import { instrumentKinds } from "./instruments.ts";
import { jointKinds } from "./joints.ts";
import { logicKinds } from "./logic.ts";
import { sandKinds } from "./sand.ts";
import { shapeKinds } from "./shapes.ts";
import { springModelKinds } from "./spring-model.ts";
import { vertexConstraintKinds } from "./vertex-constraints.ts";
import { vertexObject } from "./vertex-object.ts";
import { water } from "./water.ts";

const declared = [
  ...shapeKinds,
  ...jointKinds,
  ...attachmentKinds,
  group,
  vertexObject,
  water,
  ...vertexConstraintKinds,
  ...sandKinds,
  ...airKinds,
  ...springModelKinds,
  ...logicKinds,
  ...instrumentKinds,
  ...deviceKinds,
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
