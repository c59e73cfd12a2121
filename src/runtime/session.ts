import type { Edit } from "../scene/edits.ts";
import type { Scene } from "../scene/scene.ts";
import {
  createSimulation,
  type ScriptResult,
  type Simulation,
  type SimulationOptions,
} from "../script/simulation.ts";
import type { WorldEvent } from "../world/events.ts";
import type { World } from "../world/world.ts";
import { withLastingEdits } from "./authored-start.ts";
import { History, type Moment } from "./history.ts";
import type { Outcome, WorldInput } from "./inputs.ts";

export interface SessionOptions extends SimulationOptions {
  /** Memory for undo and rewind. */
  readonly historyBytes?: number;
}

/** Edits that are undone together. */
interface Gesture {
  readonly before: Moment;
  after: Moment;
  readonly edits: Edit[];
}

/** One run of one scene, from its start: the world, its history, and what the user did to it. */
export class Session {
  readonly history: History;
  /** For questions. Its entities' `scripts` are as last edited; the simulation has them as they are now. */
  readonly world: World;
  private gestures: Gesture[] = [];
  /** The scene as it was when time first ran. */
  private start: Scene | undefined;
  /** Whether the present was reached by undoing. Time must then run on afresh, and not replay what was undone. */
  private hasUndone = false;

  private constructor(
    readonly simulation: Simulation,
    historyBytes: number | undefined,
  ) {
    this.world = simulation.world;
    this.history = new History(simulation, historyBytes);
  }

  static async create(scene: object, options: SessionOptions): Promise<Session> {
    return new Session(await createSimulation(scene, options), options.historyBytes);
  }

  step(): WorldEvent[] {
    if (this.hasUndone) {
      this.gestures = this.done();
      this.history.dropFuture();
      this.hasUndone = false;
      // An undo can land in the middle of a drag, whose end has just been dropped.
      this.history.input({ type: "release" });
    }
    if (this.world.stepCount === 0) this.start = this.simulation.toScene();
    return this.history.step();
  }

  /** Stepping on from there replays what was done. */
  seek(step: number): void {
    this.history.goTo(this.history.momentAt(step));
    this.hasUndone = false;
  }

  input<Given extends WorldInput>(input: Given): Outcome<Given> {
    const done = this.done();
    const outcome = this.history.input(input);
    this.gestures = done;
    return outcome;
  }

  edit(edit: Edit, continues: boolean): number[] {
    const before = this.history.now;
    const ids = this.input({ type: "edit", edit });
    const last = continues ? this.gestures.at(-1) : undefined;
    if (last) {
      last.after = this.history.now;
      last.edits.push(edit);
    } else this.gestures.push({ before, after: this.history.now, edits: [edit] });
    return ids;
  }

  /** Runs Thyme, as one gesture. */
  run(source: string): ScriptResult {
    const before = this.history.now;
    const result = this.input({ type: "script", source });
    this.gestures.push({ before, after: this.history.now, edits: [] });
    return result;
  }

  get canUndo(): boolean {
    return this.history.isOn && this.done().length > 0;
  }

  get canRedo(): boolean {
    return this.history.isOn && this.done().length < this.gestures.length;
  }

  /** Returns the whole world, time included, to just before the last gesture. */
  undo(): void {
    if (!this.canUndo) return;
    this.history.goTo(this.gestures[this.done().length - 1].before);
    this.hasUndone = true;
  }

  redo(): void {
    if (this.canRedo) this.history.goTo(this.gestures[this.done().length].after);
  }

  /** The authored start, with the changes to properties made since. */
  sceneForReset(): Scene {
    if (!this.start || this.world.stepCount === 0) return this.simulation.toScene();
    const whileRunning = this.done().filter(({ after }) => after.step > 0);
    return withLastingEdits(
      this.start,
      whileRunning.flatMap(({ edits }) => edits),
      this.world.nextId,
    );
  }

  private done(): Gesture[] {
    const { isOn, now } = this.history;
    return this.gestures.filter(({ before }) => !isOn || before.inputs < now.inputs);
  }
}
