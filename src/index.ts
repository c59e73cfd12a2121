// The library's public surface. Whatever is exported here keeps working in every later release, so it is small,
// and the world is handed out only through the interface below.
import type { Edit } from "./scene/edits.ts";
import type { Entity } from "./scene/kinds/index.ts";
import type { Scene } from "./scene/scene.ts";
import type { Settings } from "./scene/settings.ts";
import { createWorld as createInnerWorld, type Report, type WorldOptions } from "./world/world.ts";

export { InputError } from "./base/errors.ts";
export { type OpenedFile, openFile, type SavedFile, saveFile } from "./formats/index.ts";
export type { Edit, Entity, Report, Scene, Settings, WorldOptions };

/** Resumes its world exactly. Its contents are private, and it cannot be stored. */
export interface Snapshot {
  readonly step: number;
}

export interface World {
  readonly settings: Settings;
  /** Steps taken, and seconds simulated, so far. */
  readonly stepCount: number;
  readonly time: number;
  /** How many threads are in use. */
  readonly threads: number;
  step(count?: number): void;
  /** Returns the ids that were added or changed. An edit that is refused throws, and changes nothing. */
  edit(edit: Edit): number[];
  /** The entity as it is now. */
  find(id: number): Entity | undefined;
  /** Totals and every entity's state, as `jostle run --json` prints them. */
  report(): Report;
  /** Equal for the same version, scene, seed and edits, on any machine and any number of threads. */
  hash(): string;
  toScene(): Scene;
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
  /** Stops the world's threads. */
  dispose(): void;
}

/** `scene` is a `Scene`, or any object in the form of a `.jostle` file. */
export function createWorld(scene: object, options?: WorldOptions): Promise<World> {
  return createInnerWorld(scene, options);
}
