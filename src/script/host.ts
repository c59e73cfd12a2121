import type { Edit } from "../scene/edits.ts";
import type { Entity } from "../scene/kinds/index.ts";
import type { Camera } from "../scene/settings.ts";
import type { Caller, Scope, Value } from "../thyme/values.ts";
import type { Draft } from "../world/draft.ts";
import type { World } from "../world/world.ts";
import type { ScriptState } from "./state.ts";

/** What builtins may use. Restoring a snapshot replaces `state`, so they must not hold on to it. */
export interface ScriptHost {
  readonly world: World;
  readonly draft: Draft;
  readonly state: ScriptState;
  /** The scene's saved camera. */
  readonly camera: Camera | null;
  /** As they were last seen, for `onDie` and for the last collisions. It is emptied after each step. */
  readonly departed: Map<number, Entity>;
  /** By their labels, while a scene's texts are being read in. */
  readonly sharedObjects: Map<number, Scope> | undefined;
  /** The one object that stands for an entity. */
  objectOf(id: number): Scope;
  /** A function that was written outside any entity sees the names of the entity that it serves. */
  ownedBy(object: Scope, value: Value): Value;
  /** The entity as it is now, which is paid for by its size. */
  find(id: number, caller: Caller): Entity | undefined;
  /** Adds to the draft. An edit that is refused fails the statement. */
  edit(edit: Edit, caller: Caller): number[];
  /** Commits the draft, for questions that only the world can answer. */
  commit(caller: Caller): void;
  remove(id: number, caller: Caller): void;
  print(text: string): void;
  /** Says a thing once, however often it happens. */
  warn(message: string): void;
  requestPause(): void;
}
