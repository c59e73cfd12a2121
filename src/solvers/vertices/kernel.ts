import { binary, constants, layouts } from "#generated/vertices-kernel";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import { ThreadPool, type Work } from "../../base/thread-pool.ts";
import { createMemory, ensureBytes, wasmModule } from "../../base/wasm.ts";

type StateField = keyof typeof layouts.State.fields;

interface Exports {
  readonly work: Work;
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
  sortByKey(): void;
  easeNewPairs(): void;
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

/** What decides where everything lies in memory. */
export interface Sizes {
  /** Water particles included. */
  readonly vertices: number;
  readonly particles: number;
  /** There is room for this many joints, and as many exemptions. */
  readonly joints: number;
  readonly rodBlocks: number;
  readonly colors: number;
  /** The last blocks of rods, which are soft or firm. */
  readonly materialBlocks: number;
  readonly firmVertices: number;
  readonly triangles: number;
  readonly chambers: number;
  readonly chamberEdges: number;
}

/** Arrays start on a cache line, and have one to spare, since vectors read past the last item. */
const LINE_BYTES = 64;
/** A vertex in a corner touches two pieces; one among small shapes, a few more. */
const CONTACTS_PER_VERTEX = 4;
const FEWEST_KEYS = 64;

const compile = wasmModule(binary);

/** The compiled kernel with its memory and threads. */
export class VertexKernel {
  readonly state: KernelRecord<StateField>;
  /** The arrays that last from step to step lie together, for snapshots. All else is scratch. */
  lastingStart = 0;
  lastingEnd = 0;
  /** The first byte that is free for proxies. */
  freeStart = 0;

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
    return new VertexKernel(memory, exports, await ThreadPool.start(exports.work, module, memory, threads));
  }

  /** Assigns every array its place, and clears the lasting ones. If memory runs out, nothing has changed. */
  layOut(sizes: Sizes): void {
    const { vertices, particles, joints, rodBlocks, colors, materialBlocks, firmVertices } = sizes;
    const slots = vertices + 1;
    let keyCount = FEWEST_KEYS;
    while (keyCount < vertices) keyCount *= 2;
    const contactCapacity = CONTACTS_PER_VERTEX * slots;
    // A cable has two vertices or more of its own, and shares its two ends. Only objects with joints or gas have any.
    const cableRoom = joints + sizes.chambers > 0 ? Math.ceil((vertices - particles) / 2) : 0;
    const fields: Partial<Record<StateField, number>> = {
      count: vertices,
      firstWater: vertices - particles,
      cellsPerMetre: 1 / (particles > 0 ? constants.SUPPORT : constants.REACH),
      rodBlockCount: rodBlocks,
      firstMaterialBlock: rodBlocks - materialBlocks,
      firmVertexCount: firmVertices,
      triangleCount: sizes.triangles,
      chamberCount: sizes.chambers,
      keyCount,
      contactCapacity,
    };
    const lineAfter = (address: number): number => (Math.ceil(address / LINE_BYTES) + 1) * LINE_BYTES;
    let next: number = constants.MOTIONS_ADDRESS;
    const place = (arrays: Partial<Record<StateField, number>>): number => {
      for (const [name, bytes] of Object.entries(arrays)) {
        fields[name as StateField] = next;
        next = lineAfter(next + bytes);
      }
      return next;
    };
    const start = place({ motions: 16 * slots });
    const lastingEnd = place({
      positions: 8 * slots,
      remainders: 8 * slots,
      velocities: 8 * slots,
      pushes: 8 * slots,
      inverseMasses: 4 * slots,
      groups: 4 * slots,
      layers: 4 * slots,
      components: 4 * slots,
      newness: 4 * slots,
      drops: layouts.Drop.bytes * (particles + 1),
      joints: layouts.Joint.bytes * joints,
      exemptions: 8 * joints,
      cables: layouts.Cable.bytes * cableRoom,
      cableVertices: 16 * cableRoom,
      rodStrengths: 16 * rodBlocks,
      rodCreeps: 16 * rodBlocks,
      rodBlocks: constants.ROD_BLOCK_BYTES * rodBlocks,
      colorStarts: 4 * (colors + 1),
      rodMaterials: layouts.RodMaterial.bytes * materialBlocks,
      firmVertices: 4 * firmVertices,
      triangles: layouts.Triangle.bytes * sizes.triangles,
      chambers: layouts.Chamber.bytes * sizes.chambers,
      chamberEdges: 8 * sizes.chamberEdges,
    });
    // The sorted arrays and the keys repeat their first row, which at worst is all of them.
    place({
      zones: 16 * constants.ZONE_COUNT,
      courses: 16 * slots,
      accelerations: 8 * slots,
      rodOffsets: 32 * rodBlocks,
      firmMoves: 8 * firmVertices,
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
    });
    const waterSlots = particles > 0 ? vertices + constants.CHUNK_SLOTS : 0;
    place({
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
    new Uint8Array(this.memory.buffer, start, lastingEnd - start).fill(0);
    this.floats("motions", 4 * slots).fill(0);
  }

  /** A view that is valid until the memory next grows. */
  floats(array: StateField, length: number): Float32Array {
    return new Float32Array(this.memory.buffer, this.state[array], length);
  }

  integers(array: StateField, length: number): Int32Array {
    return new Int32Array(this.memory.buffer, this.state[array], length);
  }
}
