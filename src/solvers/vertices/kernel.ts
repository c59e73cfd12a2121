import { binary, constants, layouts } from "#generated/vertices-kernel";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import { clamp } from "../../base/math.ts";
import { ThreadPool, type Work } from "../../base/thread-pool.ts";
import { createMemory, ensureBytes, wasmModule } from "../../base/wasm.ts";
import { type Sweeps, sweepsOf } from "./rod-colors.ts";

type StateField = keyof typeof layouts.State.fields;

interface Exports {
  readonly work: Work;
  writeBitTable(): void;
  listVertices(): void;
  listLinks(): void;
  restoreSleepingRods(): void;
  stir(vertex: number): void;
  stirRun(first: number, end: number): void;
  stirWithin(left: number, bottom: number, right: number, top: number): void;
  stirChanged(scale: number): void;
  stirJoined(): void;
  stirMetSleepers(): void;
  stirTouched(): void;
  wakeStirred(): boolean;
  endSpell(scale: number): number;
  measureRun(first: number, end: number): void;
  survey(): void;
  findZones(): void;
  speedNear(
    left: number,
    bottom: number,
    right: number,
    top: number,
    velocityX: number,
    velocityY: number,
  ): number;
  findRunaway(first: number): number;
  cull(): void;
  sizeGrid(): void;
  sortByKey(): void;
  easeNewPairs(): void;
  watchForTangles(): void;
  addTangle(first: number, second: number): number;
  steer(
    first: number,
    second: number,
    x: number,
    y: number,
    normalX: number,
    normalY: number,
    gap: number,
    force: number,
  ): number;
  steerPairs(): void;
  solveTangledPairs(): void;
  noteCourses(): void;
  catchEscapes(): void;
  findContacts(): void;
  addContact(
    vertex: number,
    proxy: number,
    owner: number,
    normalX: number,
    normalY: number,
    gap: number,
    friction: number,
    mostForce: number,
    wallShare: number,
  ): void;
  weighContacts(): void;
  solveProxies(): void;
  keepOutside(isStepOver: boolean): void;
  rememberPushes(): void;
  weighWalls(): void;
  orientWalls(): void;
  findSlits(): void;
  pressSlits(): void;
  pressWalls(): void;
  pressChambers(): void;
  solveTriangles(): void;
  findBreak(slot: number, stickLimit: number, rodLimit: number): number;
}

/** How many of each thing the lasting arrays have room for. */
export interface Room {
  /** Water particles included. */
  readonly vertices: number;
  readonly particles: number;
  /** And as many exemptions. */
  readonly joints: number;
  readonly rodBlocks: number;
  /** As many as there are blocks of rods, once any rod is soft or firm. */
  readonly materialBlocks: number;
  readonly triangles: number;
  readonly chambers: number;
  readonly chamberEdges: number;
}

/** How many there are. */
export interface Sizes extends Room {
  readonly colors: number;
}

/** Words for each vertex, in the arrays that last from step to step. */
export const VERTEX_WORDS = {
  positions: 2,
  remainders: 2,
  velocities: 2,
  pushes: 2,
  inverseMasses: 1,
  groups: 1,
  layers: 1,
  components: 1,
  newness: 1,
  embeddings: 1,
  firmness: 1,
  islands: 1,
  rests: layouts.Rest.bytes / 4,
} as const;

export type VertexArray = keyof typeof VERTEX_WORDS;

type Bytes = Partial<Record<StateField, number>>;

function lastingBytes(room: Room): Bytes {
  const { vertices, particles, joints, rodBlocks, chambers } = room;
  // A cable has two vertices or more of its own, and shares its two ends. Only objects with joints or gas have any.
  const cableRoom = joints + chambers > 0 ? Math.ceil(vertices / 2) : 0;
  return {
    ...Object.fromEntries(
      Object.entries(VERTEX_WORDS).map(([name, words]) => [name, 4 * words * (vertices + 1)]),
    ),
    alarms: 4 * Math.ceil((vertices + 1) / 4),
    drops: layouts.Drop.bytes * (particles + 1),
    joints: layouts.Joint.bytes * joints,
    exemptions: 8 * joints,
    cables: layouts.Cable.bytes * cableRoom,
    cableVertices: 16 * cableRoom,
    rodStrengths: 16 * rodBlocks,
    rodCreeps: 16 * rodBlocks,
    rodBlocks: constants.ROD_BLOCK_BYTES * rodBlocks,
    blockColors: 4 * rodBlocks,
    rodMaterials: layouts.RodMaterial.bytes * room.materialBlocks,
    triangles: layouts.Triangle.bytes * room.triangles,
    chambers: layouts.Chamber.bytes * chambers,
    chamberEdges: 8 * room.chamberEdges,
  };
}

/** Arrays start on a cache line, and have one to spare, since vectors read past the last item. */
const LINE_BYTES = 64;
/** A vertex in a corner touches two pieces; one among small shapes, a few more. */
const CONTACTS_PER_VERTEX = 4;

/** Tangles that are undone at once. Between these bounds there is room for about one to a vertex. */
const FEWEST_TANGLES = 256;
const MOST_TANGLES = 4096;

const compile = wasmModule(binary);

/** The compiled kernel with its memory and threads. */
export class VertexKernel {
  readonly state: KernelRecord<StateField>;
  /** The arrays that last from step to step lie together, for snapshots. All else is scratch. */
  lastingStart = 0;
  lastingEnd = 0;
  /** The first byte that is free for proxies. */
  freeStart = 0;
  private areVerticesListed = false;
  private sweeps: Sweeps | undefined;

  private constructor(
    readonly memory: WebAssembly.Memory,
    readonly exports: Exports,
    readonly pool: ThreadPool,
  ) {
    this.state = kernelRecord(layouts.State, memory, constants.STATE_ADDRESS);
  }

  static async load(threads: number): Promise<VertexKernel> {
    const module = await compile(threads > 1);
    const memory = createMemory(1, threads > 1);
    const instance = await WebAssembly.instantiate(module, { env: { memory } });
    const exports = instance.exports as unknown as Exports;
    exports.writeBitTable();
    return new VertexKernel(memory, exports, await ThreadPool.start(exports.work, module, memory, threads));
  }

  /** Assigns every array its place, which for the lasting ones depends on the room alone. If memory runs out, nothing has changed. */
  layOut(sizes: Sizes, room: Room): void {
    const { vertices, particles, rodBlocks, colors } = sizes;
    const slots = vertices + 1;
    let keyCount: number = constants.FEWEST_KEYS;
    while (keyCount < vertices) keyCount *= 2;
    const contactCapacity = CONTACTS_PER_VERTEX * slots;
    const tangleCapacity = clamp(keyCount, FEWEST_TANGLES, MOST_TANGLES);
    const firmVertices = vertices - particles;
    const fields: Bytes = {
      count: vertices,
      firstWater: vertices - particles,
      spareVertex: room.vertices,
      cellsPerMetre: 1 / (particles > 0 ? constants.SUPPORT : constants.REACH),
      rodBlockCount: rodBlocks,
      colorCount: colors,
      triangleCount: sizes.triangles,
      chamberCount: sizes.chambers,
      sleeperBucketCount: 0,
      contactCapacity,
      tangleCapacity,
    };
    const lineAfter = (address: number): number => (Math.ceil(address / LINE_BYTES) + 1) * LINE_BYTES;
    let next: number = constants.MOTIONS_ADDRESS;
    const place = (arrays: Bytes): number => {
      for (const [name, bytes] of Object.entries(arrays)) {
        fields[name as StateField] = next;
        next = lineAfter(next + bytes);
      }
      return next;
    };
    const start = place({ motions: 16 * (room.vertices + 1) });
    const lastingEnd = place(lastingBytes(room));
    // These stay in place for as long as the rods are the same.
    place({
      sharedBlocks: layouts.SharedBlock.bytes * rodBlocks,
      listedTriangles: layouts.Triangle.bytes * sizes.triangles,
      listedBlocks: 4 * rodBlocks,
      colorStarts: 4 * (colors + 1),
    });
    // The sorted arrays and the keys repeat their first row, which at worst is all of them.
    place({
      extent: 32,
      zones: 16 * constants.ZONE_COUNT,
      courses: 16 * slots,
      accelerations: 8 * slots,
      rodOffsets: 32 * rodBlocks,
      islandUses: room.vertices + 1,
      awakeVertices: 4 * slots,
      runs: layouts.Run.bytes * slots,
      sleeperBuckets: 4 * keyCount,
      nextSleepers: 4 * slots,
      surroundings: 8 * slots,
      tallies: layouts.Tally.bytes * slots,
      firmVertices: 4 * firmVertices,
      firmMoves: 8 * firmVertices,
      // The last strip of each large body may be short.
      strips:
        layouts.Strip.bytes *
        Math.ceil(vertices / constants.STRIP_VERTICES + vertices / constants.LARGE_BODY),
      map: vertices >= constants.LARGE_BODY ? 4 * constants.MAP_SIDE * constants.MAP_SIDE : 0,
      exposedVertices: 4 * slots,
      keys: 4 * slots,
      keyStarts: 8 * keyCount,
      sortedX: 8 * slots,
      sortedY: 8 * slots,
      sortedGroups: 8 * slots,
      sortedLayers: 8 * slots,
      sortedVertices: 8 * slots,
      bands: layouts.Band.bytes * (Math.ceil(vertices / constants.BAND_VERTICES) + 2),
      candidates: 8 * constants.PAIRS_PER_VERTEX * slots,
      pairBlocks: constants.PAIR_BLOCK_BYTES * constants.BLOCKS_PER_VERTEX * slots,
      lastContacts: 4 * slots,
      contacts: layouts.Contact.bytes * contactCapacity,
      tangles: layouts.Tangle.bytes * tangleCapacity,
      tangleBuckets: 4 * tangleCapacity,
    });
    const waterSlots = particles > 0 ? vertices + constants.CHUNK_SLOTS : 0;
    place({
      waterX: 8 * waterSlots,
      slots: 4 * waterSlots,
      waterPoints: 16 * waterSlots,
      waterStrides: 16 * waterSlots,
      waterSeals: 16 * waterSlots,
      waterMotions: 4 * waterSlots,
      waterStarts: 8 * waterSlots,
      waterSums: 4 * waterSlots,
      waterSuctions: 4 * waterSlots,
      axialShears: 4 * waterSlots,
      diagonalShears: 4 * waterSlots,
      wallTraces: 4 * waterSlots,
      wallNormals: 8 * waterSlots,
      waterCreeps: 4 * waterSlots,
      waterAllowances: 4 * waterSlots,
      neighbourCounts: waterSlots,
      wedges: particles > 0 ? layouts.Wedge.bytes * constants.MOST_WEDGES : 0,
      neighbours: constants.CHUNK_BYTES * Math.ceil(waterSlots / constants.CHUNK_SLOTS),
    });
    ensureBytes(this.memory, next);
    Object.assign(this.state, fields);
    [this.lastingStart, this.lastingEnd, this.freeStart] = [start, lastingEnd, next];
    const motions = this.floats("motions", 4 * (room.vertices + 1));
    for (const dummy of [vertices, room.vertices]) motions.fill(0, 4 * dummy, 4 * (dummy + 1));
    this.areVerticesListed = false;
  }

  /** The same for another room. Each lasting array keeps what it held in `oldRoom`, if that is given, and is else clear. */
  moveTo(sizes: Sizes, room: Room, oldRoom: Room | undefined): void {
    const saved = Object.entries(oldRoom ? lastingBytes(oldRoom) : {}).map(
      ([name, bytes]) => [name as StateField, this.integers(name as StateField, bytes / 4).slice()] as const,
    );
    this.layOut(sizes, room);
    this.relist();
    new Uint8Array(this.memory.buffer).fill(0, this.lastingStart, this.lastingEnd);
    for (const [name, words] of saved) this.integers(name, words.length).set(words);
  }

  /** Call it once vertices have woken or fallen asleep, or rods have changed. */
  relist(): void {
    this.areVerticesListed = false;
    this.sweeps = undefined;
  }

  /** Lists what is awake, unless that is known. Returns the colours that have rods to solve. */
  listWork(): Sweeps {
    if (!this.areVerticesListed) this.exports.listVertices();
    this.areVerticesListed = true;
    if (!this.sweeps) {
      this.exports.listLinks();
      this.sweeps = sweepsOf(this.integers("colorStarts", this.state.colorCount + 1));
    }
    return this.sweeps;
  }

  /** A view that is valid until the memory next grows. */
  floats(array: StateField, length: number): Float32Array {
    return new Float32Array(this.memory.buffer, this.state[array], length);
  }

  integers(array: StateField, length: number): Int32Array {
    return new Int32Array(this.memory.buffer, this.state[array], length);
  }
}
