// The library's public surface. Whatever is exported here keeps working in every later release, so it is small,
// and the world is handed out only through the interface below.

import { InputError } from "./base/errors.ts";
import type { Vector } from "./base/vector.ts";
import { castRayFromOutside, type RayHit } from "./runtime/rays.ts";
import type { Edit as AnyEdit } from "./scene/edits.ts";
import type { Entity } from "./scene/kinds/index.ts";
import type { Scene } from "./scene/scene.ts";
import type { Settings } from "./scene/settings.ts";
import { createSimulation, type Simulation, type SimulationSnapshot } from "./script/simulation.ts";
import type { WorldEvent } from "./world/events.ts";
import type { Report } from "./world/report.ts";
import { pointsOf, posesOf } from "./world/state-arrays.ts";

export { type OpenedFile, openFile, type SavedFile, saveFile } from "./formats/index.ts";
export type { Entity, RayHit, Report, Scene, Settings, Vector, WorldEvent };
export { InputError };

export type Edit = Exclude<AnyEdit, { type: "revise" }>;

export interface WorldOptions {
  /** The results are the same for any number. Without shared memory, one is used. */
  readonly threads?: number;
  /** Hears what scripts print. */
  readonly onPrint?: (text: string) => void;
}

/** Resumes the world that made it exactly. Its contents are private, and it cannot be stored. */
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
  /** What has gone wrong while running, such as a fault in a script. Each is said once. */
  readonly warnings: readonly string[];
  step(count?: number): void;
  /** Returns the ids that were added or changed. An edit that is refused throws, and changes nothing. */
  edit(edit: Edit): number[];
  /** Newtons throughout the next step, at a point of the world or else at the centre of mass. */
  applyForce(id: number, force: Vector, point?: Vector): void;
  /** Names are such as "a", "left" and "space". */
  setKey(key: string, isDown: boolean): void;
  /** Runs Thyme, and returns its last value as Thyme writes it. After running all that it can, it throws the first fault. */
  runScript(source: string): string;
  /** Calls `listener` after each step for each event of the type, until the function that it returns is called. */
  on<Type extends WorldEvent["type"]>(
    type: Type,
    listener: (event: WorldEvent & { type: Type }) => void,
  ): () => void;
  /** The entity as it is now. */
  find(id: number): Entity | undefined;
  /** An entity's own answer, such as the element of a sand grid `{ at: [x, y] }`. */
  query(id: number, question: Readonly<Record<string, unknown>>): unknown;
  /** The id of every shape, and for each its x, y and angle. The arrays are copies. */
  poses(): { ids: Uint32Array; values: Float32Array };
  /** The x and y of every vertex and water particle. The array is a copy. */
  points(): Float32Array;
  /** The first thing between two points. */
  castRay(from: Vector, to: Vector): RayHit | undefined;
  /** Totals and every entity's state, as `jostle run --json` prints them. */
  report(): Report;
  /** Equal for the same version, scene, seed and inputs, on any machine and any number of threads. */
  hash(): string;
  toScene(): Scene;
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
  /** Stops the world's threads and lets go of its memory. After that, it can do nothing else. */
  dispose(): void;
}

/** `scene` is a `Scene`, or any object in the form of a `.jostle` file. */
export async function createWorld(scene: object, { threads, onPrint }: WorldOptions = {}): Promise<World> {
  return handleOf(
    await createSimulation(scene, {
      threads,
      onLog: ({ type, text }) => type === "print" && onPrint?.(text),
    }),
  );
}

function handleOf(simulation: Simulation | undefined): World {
  const snapshots = new WeakMap<Snapshot, SimulationSnapshot>();
  const live = (): Simulation => {
    if (!simulation) throw new InputError("this world has been disposed of");
    return simulation;
  };
  return {
    get settings() {
      return live().world.settings;
    },
    get stepCount() {
      return live().world.stepCount;
    },
    get time() {
      return live().world.time;
    },
    get threads() {
      return live().world.threads;
    },
    get warnings() {
      return live().world.warnings;
    },
    step(count = 1) {
      if (!Number.isInteger(count) || count < 0)
        throw new InputError("the count of steps must be a whole number from 0 up");
      for (let done = 0; done < count; done++) live().step();
    },
    edit: (edit) => live().edit(edit),
    applyForce: (id, force, point) => live().applyForce({ id, force, torque: 0, point }),
    setKey: (key, isDown) => live().world.setKey(key, isDown),
    runScript(source) {
      const { value, faults } = live().run(source);
      if (faults.length > 0) throw new InputError(faults[0].message, faults[0].line);
      return value;
    },
    on: (type, listener) => live().listen((event) => event.type === type && listener(event as never)),
    find: (id) => live().find(id),
    query: (id, question) => live().world.query(id, question),
    poses: () => posesOf(live().world),
    points: () => pointsOf(live().world),
    castRay: (from, to) => castRayFromOutside(live().world, from, to),
    report: () => live().report(),
    hash: () => live().hash(),
    toScene: () => live().toScene(),
    snapshot() {
      const snapshot = { step: live().world.stepCount };
      snapshots.set(snapshot, live().snapshot());
      return snapshot;
    },
    restore(snapshot) {
      const contents = snapshots.get(snapshot);
      if (!contents) throw new InputError("that is not a snapshot of this world");
      live().restore(contents);
    },
    dispose() {
      simulation?.dispose();
      simulation = undefined;
    },
  };
}
