import { InputError } from "../base/errors.ts";
import type { Simulation, SimulationSnapshot } from "../script/simulation.ts";
import type { WorldEvent } from "../world/events.ts";
import type { World } from "../world/world.ts";
import { Footprint } from "./footprint.ts";
import { applyInput, type WorldInput } from "./inputs.ts";

const DEFAULT_HISTORY_BYTES = 256 * 1024 * 1024;

/** World seconds between snapshots, and so the most that has to be simulated again to reach a recent moment. */
const SNAPSHOT_SECONDS = 1;

/** A place in history: after this many steps and this many inputs. */
export interface Moment {
  readonly step: number;
  readonly inputs: number;
}

export interface Entry {
  readonly step: number;
  readonly input: WorldInput;
}

interface Keyframe extends Moment {
  readonly time: number;
  readonly snapshot: SimulationSnapshot;
}

const isAfter = (a: Moment, b: Moment): boolean => a.step > b.step || a.inputs > b.inputs;
const workTo = ({ step, inputs }: Moment): number => step + inputs;

/**
 * Undo and rewind are one thing: snapshots, and a step-stamped log of the inputs from outside. Any moment is
 * reached by restoring the snapshot before it and replaying. Stepping from the past replays the log too, until
 * a new input drops the future.
 */
export class History {
  private log: Entry[] = [];
  private keyframes: Keyframe[] = [];
  private readonly world: World;
  private readonly footprint = new Footprint();
  /** How much of the log has been applied to the world. */
  private applied = 0;
  /** The last step that has been reached in this future. */
  lastStep: number;
  /** False once a single snapshot has proved larger than the whole budget. */
  isOn = true;

  constructor(
    private readonly simulation: Simulation,
    private readonly budgetBytes = DEFAULT_HISTORY_BYTES,
    private readonly replay: (input: WorldInput) => unknown = (input) => applyInput(simulation, input),
  ) {
    this.world = simulation.world;
    this.lastStep = this.world.stepCount;
    this.keep();
  }

  get now(): Moment {
    return { step: this.world.stepCount, inputs: this.applied };
  }

  get bytes(): number {
    return this.footprint.bytes;
  }

  /** Every input, those that lie ahead included. */
  get entries(): readonly Entry[] {
    return this.log;
  }

  /** Takes a saved run as the future. It plays even if rewind is off. */
  adopt(entries: readonly Entry[], lastStep: number): void {
    [this.log, this.lastStep] = [[...entries], lastStep];
    for (const entry of entries) this.footprint.add(entry);
  }

  /** Logs an input that has just been applied. It takes the place of the future. */
  record(input: WorldInput): void {
    this.dropFuture();
    if (!this.isOn) return;
    this.endWith(this.now, input);
    this.applied = this.log.length;
    this.thin();
  }

  /** Drops all after a moment that is not in the past, and leaves one input to be replayed there. */
  endWith(moment: Moment, input: WorldInput): void {
    this.dropFuture(moment);
    const entry = { step: moment.step, input };
    this.log.push(entry);
    this.footprint.add(entry);
  }

  step(wantsCollisions = false): WorldEvent[] {
    this.catchUp();
    const events = this.simulation.step(1, wantsCollisions);
    this.lastStep = Math.max(this.lastStep, this.world.stepCount);
    // Replaying leaves snapshots too, so that stepping back through a thinned stretch is slow only once.
    if (this.world.time - (this.keyframes[this.indexBefore(this.now)]?.time ?? Infinity) >= SNAPSHOT_SECONDS)
      this.keep();
    return events;
  }

  /** Keeps a snapshot of the present, so that coming back to it replays nothing. */
  mark(): void {
    const last = this.keyframes.at(-1);
    if (last && isAfter(this.now, last)) this.keep();
  }

  /** Forgets all that lies ahead, so that what was undone stays undone when time runs again. */
  dropFuture(now = this.now): void {
    for (const keyframe of this.keyframes.filter((each) => isAfter(each, now))) this.drop(keyframe);
    for (const entry of this.log.splice(now.inputs)) this.footprint.remove(entry);
    this.lastStep = now.step;
  }

  /** The moment at which a step was complete, with every input made before the next one. */
  momentAt(step: number): Moment {
    return { step, inputs: this.log.findLastIndex((entry) => entry.step <= step) + 1 };
  }

  goTo(moment: Moment): void {
    const keyframe = this.keyframes[this.indexBefore(moment)];
    if (!keyframe)
      throw new InputError("rewind is off: the world is too large for the memory set aside for it");
    if (isAfter(this.now, moment) || isAfter(keyframe, this.now)) {
      this.simulation.restore(keyframe.snapshot);
      this.applied = keyframe.inputs;
    }
    while (this.world.stepCount < moment.step) this.step();
    this.replayInputs(moment.inputs);
  }

  /** Applies the inputs that were made at this step and have not been replayed yet. */
  catchUp(): void {
    this.replayInputs(this.log.length);
  }

  private replayInputs(limit: number): void {
    while (this.applied < limit && this.log[this.applied].step <= this.world.stepCount) {
      this.replay(this.log[this.applied++].input);
    }
  }

  private indexBefore(moment: Moment): number {
    return this.keyframes.findLastIndex((each) => !isAfter(each, moment));
  }

  private keep(): void {
    const before = this.indexBefore(this.now);
    const snapshot = this.simulation.snapshot(this.keyframes[before]?.snapshot);
    this.keyframes.splice(before + 1, 0, { ...this.now, time: this.world.time, snapshot });
    this.footprint.add(snapshot);
    this.thin();
  }

  private thin(): void {
    while (this.keyframes.length > 0 && this.footprint.bytes > this.budgetBytes)
      this.drop(this.leastMissed());
    if (this.keyframes.length > 0) return;
    this.isOn = false;
    for (const entry of this.log.splice(0, this.applied)) this.footprint.remove(entry);
    this.applied = 0;
  }

  /** Snapshots thin out away from the present: the one to go leaves the smallest gap for its distance. The first goes last. */
  private leastMissed(): Keyframe {
    const { keyframes } = this;
    let [choice, least] = [keyframes.length - 1, Infinity];
    for (let index = 1; index < keyframes.length - 1; index++) {
      const gap = workTo(keyframes[index + 1]) - workTo(keyframes[index - 1]);
      const loss = gap / (1 + Math.abs(workTo(this.now) - workTo(keyframes[index])));
      if (loss < least) [choice, least] = [index, loss];
    }
    return keyframes[choice];
  }

  private drop(keyframe: Keyframe): void {
    this.keyframes = this.keyframes.filter((each) => each !== keyframe);
    this.footprint.remove(keyframe.snapshot);
  }
}
