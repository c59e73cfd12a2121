import { InputError } from "../base/errors.ts";
import type { Vector } from "../base/vector.ts";
import type { Run } from "../formats/run/index.ts";
import type { Edit } from "../scene/edits.ts";
import { readScene, type Scene } from "../scene/scene.ts";
import type { Selection } from "../scene/selection.ts";
import { createSimulation, type Simulation, type SimulationOptions } from "../script/simulation.ts";
import type { WorldEvent } from "../world/events.ts";
import type { World } from "../world/world.ts";
import { type Entry, History, type Moment } from "./history.ts";
import { applyInput, type Outcome, type WorldInput } from "./inputs.ts";
import { SelectionMouseJoint } from "./mouse-joint.ts";
import { Author } from "./start/author.ts";
import { isEmpty } from "./start/start.ts";
import { momentOf, type Place, Work } from "./start/work.ts";

export interface SessionOptions extends SimulationOptions {
  /** Memory for undo and rewind. */
  readonly historyBytes?: number;
}

/** The work that a run belongs to, and whether the run's first moment is that work's start. */
export interface Origin {
  readonly work: Work;
  readonly isFromStart: boolean;
}

/** One run of a piece of work: the world, its history, and what is done to them. */
export class Session {
  readonly history: History;
  /** For questions. Its entities' `scripts` are as last edited; the simulation has them as they are now. */
  readonly world: World;
  readonly work: Work;
  readonly author: Author;
  /** Hears that an edit could not be said of the start, so that its moment has become the start. */
  onForcedStart: (() => void) | undefined;
  /** The inputs of a saved run that have not been played yet. They make the start as they first did. */
  private unplayed = new Set<WorldInput>();
  private mouseJoint: SelectionMouseJoint | undefined;

  private constructor(
    readonly simulation: Simulation,
    private readonly opened: Scene,
    { work, isFromStart }: Origin,
    historyBytes: number | undefined,
  ) {
    this.world = simulation.world;
    this.work = work;
    this.author = new Author(simulation, work.start, isFromStart);
    this.history = new History(simulation, historyBytes, (input) => this.replay(input));
  }

  /** With no origin, the scene is the start of new work. */
  static async create(scene: object, options: SessionOptions, origin?: Origin): Promise<Session> {
    const opened = readScene(scene);
    const simulation = await createSimulation(opened, options);
    // Start-up programs run once. After that, what they made is the start.
    const start = () => (Object.keys(opened.world.startup).length > 0 ? simulation.toScene() : opened);
    return new Session(
      simulation,
      opened,
      origin ?? { work: new Work(start()), isFromStart: true },
      options.historyBytes,
    );
  }

  /** Takes a saved run as the future. */
  adopt(entries: readonly Entry[], lastStep: number): void {
    this.history.adopt(entries, lastStep);
    this.unplayed = new Set(entries.map(({ input }) => input));
  }

  private replay(input: WorldInput): void {
    if (this.unplayed.delete(input)) this.work.start.apply(this.author.make(input).patch);
    else applyInput(this.simulation, input);
  }

  /** Where the run ends if something has been undone, since that stays undone. */
  private get undoneFrom(): Moment | undefined {
    return momentOf(this.work.undone.at(-1)?.before);
  }

  /** The farthest step that `seek` can reach. */
  get lastStep(): number {
    return this.undoneFrom?.step ?? this.history.lastStep;
  }

  /** All that has happened in this future, from the opening of the scene. */
  toRun(): Run {
    const { history, opened } = this;
    if (!history.isOn)
      throw new InputError("the run was not kept: the world is too large for the memory set aside for it");
    return { scene: opened, inputs: history.entries.slice(0, this.undoneFrom?.inputs), steps: this.lastStep };
  }

  step(wantsCollisions = false): WorldEvent[] {
    const { undoneFrom } = this;
    // An undo can land in the middle of a drag, whose end is now dropped.
    if (undoneFrom) this.history.endWith(undoneFrom, { type: "release" });
    this.work.forgetUndone();
    this.history.catchUp();
    if (this.mouseJoint && this.mouseJoint.secondsLeft <= 0) this.release();
    for (const input of this.mouseJoint?.pull() ?? []) this.input(input);
    return this.history.step(wantsCollisions);
  }

  /** Pulls a selection `offset` farther, and holds on to it for `seconds`. */
  pull(selection: Selection, offset: Vector, seconds = Infinity): void {
    if (!this.mouseJoint?.holds(selection)) {
      this.release();
      this.bringAlong();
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
    const moment = this.history.momentAt(Math.min(step, this.lastStep));
    this.history.goTo({ ...moment, inputs: Math.min(moment.inputs, this.undoneFrom?.inputs ?? Infinity) });
  }

  /** Goes back to a step and runs afresh from there, with all that has been made since. */
  restartFrom(step: number): void {
    const { world, history, author } = this;
    this.seek(step);
    this.bringAlong();
    this.work.forgetUndone();
    history.dropFuture();
    const hasGoneToStart = history.entries.some(({ input }) => input.type === "amend" && input.clock);
    if (step === 0 && !author.isFromStart && !hasGoneToStart) this.input(author.inputToStart());
    if (world.isHolding) this.input({ type: "release" });
    for (const key of world.keys.down) this.input({ type: "key", key, isDown: false });
    history.mark();
  }

  /**
   * Acting in the past drops the rest of the run, but not what a person made during it. That is made again now.
   * Call it before planning an edit.
   */
  bringAlong(): void {
    const { work, history } = this;
    if (!this.hasWorkAhead) return;
    const ahead = work.takeAhead(history.now);
    history.dropFuture();
    for (const { forward, isPlay } of ahead) {
      if (isPlay || isEmpty(forward)) continue;
      const moment = history.now;
      this.input(this.author.inputFor(forward));
      work.make(forward, { before: { moment }, after: { moment: history.now }, isPlay }, false);
    }
  }

  /** Play: it changes the run, and leaves the start alone. */
  input<Given extends WorldInput>(input: Given): Outcome<Given> {
    this.bringAlong();
    const outcome = applyInput(this.simulation, input);
    this.history.record(input);
    this.work.forgetUndone();
    return outcome;
  }

  /** Work: it changes the start too, and can be undone. With `continues`, that is together with the one before. */
  make<Given extends WorldInput>(input: Given, continues = false): Outcome<Given> {
    this.bringAlong();
    const moment = this.history.now;
    const { outcome, patch, isForced } = this.author.make(input);
    this.history.record(input);
    const isPlay = "isPlay" in input && input.isPlay === true;
    this.work.make(patch, { before: { moment }, after: { moment: this.history.now }, isPlay }, continues);
    if (isForced) this.onForcedStart?.();
    return outcome as Outcome<Given>;
  }

  edit(edit: Edit, continues: boolean): number[] {
    return this.make({ type: "edit", edit }, continues);
  }

  /** Whether the world has been rewound to before something that was made. */
  private get hasWorkAhead(): boolean {
    const { isOn, now } = this.history;
    return isOn && (momentOf(this.work.done.at(-1)?.after)?.inputs ?? 0) > now.inputs;
  }

  get isAtStart(): boolean {
    return this.author.isAtStart && !this.hasWorkAhead;
  }

  get canUndo(): boolean {
    return this.history.isOn && this.work.done.length > 0;
  }

  get canRedo(): boolean {
    return this.history.isOn && this.work.undone.length > 0;
  }

  /** Whether the present holds edits that were made while time had run, so that a reset is worth undoing. */
  get hasEditedRun(): boolean {
    const isInRun = (place: Place): boolean => (momentOf(place)?.step ?? 0) > 0;
    return !this.author.isFromStart || this.work.done.some(({ after }) => isInRun(after));
  }

  /** Takes the start, and the whole world, back to just before the last gesture. Returns a place that needs a new run. */
  undo(): Place | undefined {
    if (this.mouseJoint) this.release();
    return this.goTo(this.work.undo());
  }

  redo(): Place | undefined {
    return this.goTo(this.work.redo());
  }

  private goTo(place: Place): Place | undefined {
    const moment = momentOf(place);
    if (moment) this.history.goTo(moment);
    return moment ? undefined : place;
  }
}
