import { constants, layouts } from "#generated/flow-kernel";
import type { Run } from "../../base/cell-outline.ts";
import { InputError } from "../../base/errors.ts";
import type { Hasher } from "../../base/hash.ts";
import { LINE_BYTES } from "../../base/kernel-heap.ts";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import { sameWords } from "../../base/paged-copy.ts";
import type { SandMotion } from "../../scene/sand-cells.ts";
import type { FlowFunctions, FlowKernel } from "./flow-kernel.ts";
import type { SandGrid } from "./grid.ts";
import { countBits, forEachBit } from "./planes.ts";
import { SUBSTANCES_BYTES, writeSubstances } from "./substances.ts";

/** The air over a grid. */
export interface CellAir {
  /** N/m of suction that it lets liquid bear. */
  readonly suction: number;
  /** The gauge pressures at some cells, which are given by their indices in the grid. */
  pressuresAt(indices: Int32Array): Float32Array;
}

/** Seconds in the longest step of flow, and its substeps of sound, which then travels at 45 m/s in the usual cells. */
const USUAL_STEP = 1 / 120;
const USUAL_SUBSTEPS = 24;
/** Metres. Smaller cells fall through their own height sooner, so they take up to four times as many steps. */
const USUAL_CELL = 0.025;
const SHORTEST_STEP = USUAL_STEP / 4;

/** These last from step to step, and lie together in this order. */
const LASTING_PLANES = ["members", "awake", "open", "loosened"] as const;
const OTHER_PLANES = [
  "liquid",
  "heavy",
  "light",
  "solid",
  "fixed",
  "cover",
  "moving",
  "wasMoving",
  "bed",
  "crumbs",
  "bubbles",
  "torn",
  "deadEnds",
  "vented",
  "early",
  "spare",
] as const;
type Plane = (typeof LASTING_PLANES)[number] | (typeof OTHER_PLANES)[number];

/** The records of each member, with the floats in each. */
const RECORDS = [
  { name: "motions", floats: layouts.Motion.bytes / 4 },
  { name: "dues", floats: layouts.Dues.bytes / 4 },
  { name: "stresses", floats: layouts.Stress.bytes / 4 },
] as const;
const MEMBER_FLOATS = RECORDS.reduce((sum, { floats }) => sum + floats, 0);

const isSameWords = (a: Uint32Array | Float32Array, b: Uint32Array | Float32Array): boolean =>
  sameWords(new Int32Array(a.buffer), new Int32Array(b.buffer));

/** The pressure and momentum of one grid's loose cells, and the support of its solid ones; see kernels/flow. */
export class SandFlow {
  private readonly record: KernelRecord<keyof typeof layouts.Flow.fields>;
  private readonly sites: number;

  constructor(
    private readonly kernel: FlowKernel,
    private readonly grid: SandGrid,
    private readonly options: { readonly cellSize: number; readonly walls: boolean },
  ) {
    const { sand } = kernel;
    this.sites = grid.stride * (grid.height + 2);
    let bytes: number = layouts.Flow.bytes;
    // The kernel looks a row and a word past either end of a plane.
    const margin = grid.stride / 8 + LINE_BYTES;
    const place = (length: number): number => {
      const start = LINE_BYTES * Math.ceil((bytes + margin) / LINE_BYTES);
      bytes = start + length;
      return start;
    };
    const offsets = {
      ...Object.fromEntries(
        [...LASTING_PLANES, ...OTHER_PLANES].map((name) => [name, place(this.sites / 8)]),
      ),
      unrest: place(this.sites / 32),
      substances: place(SUBSTANCES_BYTES),
      motions: place(layouts.Motion.bytes * this.sites),
      dues: place(layouts.Dues.bytes * this.sites),
      stresses: place(layouts.Stress.bytes * this.sites),
      list: place(8 * this.sites + layouts.Run.bytes),
      places: place(2 * this.sites),
      nodeAddresses: place(this.sites),
      route: place(layouts.Stop.bytes * (constants.LONGEST_ROUTE + 1)),
    };
    const address = sand.allocate(place(0));
    this.record = kernelRecord(layouts.Flow, sand.memory, address);
    for (const [name, offset] of Object.entries(offsets)) this.record[name as Plane] = address + offset;
    Object.assign(this.record, {
      grid: grid.address,
      hasWalls: Number(options.walls),
      cellSize: options.cellSize,
    });
    writeSubstances(sand.memory, this.record.substances, grid.physics);
    grid.leaveToFlow(this.record.members, this.record.open);
    this.use().surveyBorder();
  }

  /** Where its `Flow` record lies in the kernel's memory. */
  get address(): number {
    return this.record.address;
  }

  /** How many cells are in motion, or beside some that are. */
  get awakeCount(): number {
    return countBits(this.plane("awake"));
  }

  /**
   * Moves the cells under a gravity in m/s² downward. `drop` is given each large patch of solid cells that has no
   * support. What it leaves in the grid crumbles.
   */
  advance(seconds: number, gravity: number, air: CellAir | undefined, drop: (patch: Run[]) => void): void {
    const { record, options } = this;
    const longest = Math.max(
      SHORTEST_STEP,
      USUAL_STEP * Math.sqrt(Math.min(1, options.cellSize / USUAL_CELL)),
    );
    const steps = Math.ceil(seconds / longest - 1e-6);
    if (record.gravity !== Math.fround(gravity) || record.suction !== (air?.suction ?? 0))
      this.use().stirAll();
    record.gravity = gravity;
    record.suction = air?.suction ?? 0;
    record.seconds = seconds / steps;
    record.substeps = 2 * Math.ceil((USUAL_SUBSTEPS / 2) * (seconds / steps / longest) - 1e-6);
    for (let step = 0; step < steps; step++) this.step(air, drop);
    this.plane("moving").fill(0);
  }

  /** All that its members carry from step to step, or `undefined` if there are none. */
  saveMotion(): SandMotion | undefined {
    const members = this.plane("members");
    const count = countBits(members);
    if (count === 0) return undefined;
    const marks = new Uint32Array(this.markWords);
    for (const [place, name] of LASTING_PLANES.entries()) marks.set(this.plane(name), place * members.length);
    const unrest = new Uint8Array(marks.buffer, LASTING_PLANES.length * members.byteLength, members.length);
    unrest.set(this.unrest);
    const values = new Float32Array(2 + MEMBER_FLOATS * count);
    let at = 0;
    values[at++] = this.record.gravity;
    values[at++] = this.record.suction;
    for (const record of RECORDS) {
      const { floats } = record;
      const live = this.floatsOf(record);
      forEachBit(members, (index) => {
        for (let field = 0; field < floats; field++) values[at++] = live[floats * index + field];
      });
    }
    return { marks, values };
  }

  /** Liquid that sleeps shares its copy with the snapshot before. */
  snapshot(previous: SandMotion | undefined): SandMotion | undefined {
    const motion = this.saveMotion();
    if (!motion || !previous) return motion;
    return {
      marks: isSameWords(motion.marks, previous.marks) ? previous.marks : motion.marks,
      values: isSameWords(motion.values, previous.values) ? previous.values : motion.values,
    };
  }

  hash(hasher: Hasher): void {
    const values = this.saveMotion()?.values;
    if (values) hasher.words(new Int32Array(values.buffer));
  }

  /** The grid's cells must have been written afresh. */
  loadMotion(motion: SandMotion | undefined): void {
    for (const name of LASTING_PLANES) this.plane(name).fill(0);
    this.unrest.fill(0);
    if (motion) this.fill(motion);
    this.use().surveyBorder();
  }

  dispose(): void {
    this.kernel.sand.free(this.record.address);
  }

  private fill({ marks, values }: SandMotion): void {
    const { grid } = this;
    const misfit = new InputError("the motion of a sand grid's cells does not fit the grid");
    if (marks.length !== this.markWords) throw misfit;
    const members = this.plane("members");
    for (const [place, name] of LASTING_PLANES.entries())
      this.plane(name).set(marks.subarray(place * members.length, (place + 1) * members.length));
    const start = marks.byteOffset + LASTING_PLANES.length * members.byteLength;
    this.unrest.set(new Uint8Array(marks.buffer, start, members.length));
    if (this.plane("awake").some((bits, word) => bits & ~members[word])) throw misfit;
    let at = 0;
    this.record.gravity = values[at++];
    this.record.suction = values[at++];
    forEachBit(members, (index) => {
      if (!grid.contains((index % grid.stride) - 1, Math.floor(index / grid.stride) - 1)) throw misfit;
    });
    for (const record of RECORDS) {
      const { floats } = record;
      const live = this.floatsOf(record);
      forEachBit(members, (index) => {
        for (let field = 0; field < floats; field++) live[floats * index + field] = values[at++];
      });
    }
    if (at !== values.length) throw misfit;
  }

  /** Sorting the cells again gives the same planes unless something has changed, so skipping it changes no result. */
  private step(air: CellAir | undefined, drop: (patch: Run[]) => void): void {
    const flow = this.use();
    const changes = [flow.survey(), flow.hasCoverChanged(), flow.isAnyStirred()];
    if (changes.some(Boolean)) {
      const patches = this.patchesInList(flow.findUnsupported());
      for (const patch of patches) drop(patch);
      if (patches.length > 0 && this.use().survey()) flow.findUnsupported();
      flow.findMembers();
    }
    if (air) this.takeAir(air);
    flow.wakeBesideThings();
    if (flow.isAnyStirred()) flow.wakeBodies();
    const nodes = flow.isAnyStirred() ? flow.countNodes() : 0;
    if (air || nodes > 0) flow.loosenPowder();
    if (nodes === 0) return;
    flow.moveMembers(this.kernel.room((nodes + 2) * (constants.NODE_BYTES + constants.EQUATION_BYTES)));
  }

  private takeAir(air: CellAir): void {
    const { functions, sand } = this.kernel;
    const shore = new Int32Array(sand.memory.buffer, this.record.list, functions.listShore());
    if (shore.length === 0) return;
    const pressures = air.pressuresAt(shore);
    const [, , record] = RECORDS;
    const stresses = this.floatsOf(record);
    const field = layouts.Stress.fields.borne.offset / 4;
    for (let place = 0; place < shore.length; place++)
      stresses[record.floats * shore[place] + field] = pressures[place];
    functions.wakeUnderAir(shore.length);
  }

  private patchesInList(count: number): Run[][] {
    if (count === 0) return [];
    const { stride } = this.grid;
    const run = kernelRecord(layouts.Run, this.kernel.sand.memory, this.record.list);
    const patches = new Map<number, Run[]>();
    for (let number = 0; number < count; number++, run.address += layouts.Run.bytes) {
      const first = (run.first % stride) - 1;
      const runs = patches.get(run.patch) ?? [];
      runs.push([Math.floor(run.first / stride) - 1, first, first + run.end - run.first]);
      patches.set(run.patch, runs);
    }
    return [...patches.values()];
  }

  private use(): FlowFunctions {
    this.kernel.functions.useFlow(this.record.address);
    return this.kernel.functions;
  }

  // Views last until the kernel's memory next grows.
  private plane(name: Plane): Int32Array {
    return new Int32Array(this.kernel.sand.memory.buffer, this.record[name], this.sites / 32);
  }

  private get unrest(): Uint8Array {
    return new Uint8Array(this.kernel.sand.memory.buffer, this.record.unrest, this.sites / 32);
  }

  private floatsOf({ name, floats }: (typeof RECORDS)[number]): Float32Array {
    return new Float32Array(this.kernel.sand.memory.buffer, this.record[name], floats * this.sites);
  }

  /** The lasting planes, and a byte of unrest for each of their words. */
  private get markWords(): number {
    return Math.ceil(((LASTING_PLANES.length + 1 / 4) * this.sites) / 32);
  }
}
