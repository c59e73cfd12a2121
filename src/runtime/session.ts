import { InputError } from "../base/errors.ts";
import type { Vector } from "../base/vector.ts";
import type { Run } from "../formats/run/index.ts";
import type { Edit } from "../scene/edits.ts";
import { readScene, type Scene } from "../scene/scene.ts";
import type { Selection } from "../scene/selection.ts";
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
import { instrumentEdits, lastingEdits, withPresentInstruments } from "./lasting.ts";
import { SelectionMouseJoint } from "./mouse-joint.ts";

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
  private mouseJoint: SelectionMouseJoint | undefined;

  private constructor(
    readonly simulation: Simulation,
    private readonly opened: Scene,
    historyBytes: number | undefined,
  ) {
    this.world = simulation.world;
    this.history = new History(simulation, historyBytes);
  }

  static async create(scene: object, options: SessionOptions): Promise<Session> {
    const opened = readScene(scene);
    return new Session(await createSimulation(opened, options), opened, options.historyBytes);
  }

  /** All that has happened in this future, from the opening of the scene. */
  toRun(): Run {
    const { history, opened } = this;
    if (!history.isOn)
      throw new InputError("the run was not kept: the world is too large for the memory set aside for it");
    const inputs = this.hasUndone ? history.entries.slice(0, history.now.inputs) : history.entries;
    return { scene: opened, inputs, steps: this.hasUndone ? this.world.stepCount : history.lastStep };
  }

  step(wantsCollisions = false): WorldEvent[] {
    if (this.hasUndone) {
      this.gestures = this.done();
      this.history.dropFuture();
      this.hasUndone = false;
      // An undo can land in the middle of a drag, whose end has just been dropped.
      this.history.input({ type: "release" });
    }
    this.history.catchUp();
    if (this.world.stepCount === 0) this.start = this.simulation.toScene();
    if (this.mouseJoint && this.mouseJoint.secondsLeft <= 0) this.release();
    for (const input of this.mouseJoint?.pull() ?? []) this.input(input);
    return this.history.step(wantsCollisions);
  }

  /** Pulls a selection `offset` farther, and holds on to it for `seconds`. */
  pull(selection: Selection, offset: Vector, seconds = Infinity): void {
    if (!this.mouseJoint?.holds(selection)) {
      this.release();
      this.mouseJoint = new SelectionMouseJoint(this.world, selection);
      for (const input of this.mouseJoint.begin()) this.input(input);
    }
    this.mouseJoint.secondsLeft = seconds;
    for (const input of this.mouseJoint.shift(offset)) this.input(input);
  }

  release(): void {
    this.mouseJoint = undefined;
    if (this.world.isHolding) this.input({ type: "release" });
  }

  /** Stepping on from there replays what was done. */
  seek(step: number): void {
    // Or a mouse joint that holds vertices now would hold them for ever when time came back here.
    if (this.mouseJoint) this.release();
    this.history.goTo(this.history.momentAt(step));
    this.hasUndone = false;
  }

  /** Goes back to a step and runs afresh from there. As in a reset, changes to properties are kept. */
  restartFrom(step: number): void {
    const edits = this.done().flatMap(({ after, edits }) => (after.step > step ? edits : []));
    const { world } = this;
    const later = world.entities;
    this.seek(step);
    this.gestures = this.done();
    this.history.dropFuture();
    if (world.isHolding) this.input({ type: "release" });
    for (const key of world.keys.down) this.input({ type: "key", key, isDown: false });
    const frame = step / (world.settings.substeps + 1);
    const instruments = later === world.entities ? [] : instrumentEdits(world.toScene(), later, frame);
    let continues = false;
    for (const edit of [...lastingEdits(edits, world), ...instruments]) {
      try {
        this.edit(edit, continues);
        continues = true;
      } catch (error) {
        // It depended on something that was made while running.
        if (!(error instanceof InputError)) throw error;
      }
    }
    this.history.mark();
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
    if (this.mouseJoint) this.release();
    this.history.goTo(this.gestures[this.done().length - 1].before);
    this.hasUndone = true;
  }

  redo(): void {
    if (this.canRedo) this.history.goTo(this.gestures[this.done().length].after);
  }

  /** The authored start, with the changes to properties made since. */
  sceneForReset(): Scene {
    if (this.world.stepCount === 0) return this.simulation.toScene();
    const whileRunning = this.done().filter(({ after }) => after.step > 0);
    const start = withLastingEdits(
      this.start ?? this.opened,
      whileRunning.flatMap(({ edits }) => edits),
      this.world.nextId,
    );
    return withPresentInstruments(start, this.world.entities);
  }

  private done(): Gesture[] {
    const { isOn, now } = this.history;
    return this.gestures.filter(({ before }) => !isOn || before.inputs < now.inputs);
  }
}
