import type { Bounds } from "../../base/bounds.ts";
import type { Hasher } from "../../base/hash.ts";
import { copyPages, type PagedCopy, restorePages } from "../../base/paged-copy.ts";
import type { Vector } from "../../base/vector.ts";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import { type Arrangement, arrange, type Caches, type Placement, readCaches, upload } from "./arrangement.ts";
import { pull, takeHold, type VertexHand } from "./hand.ts";
import { VertexKernel } from "./kernel.ts";
import { Proxies } from "./proxies.ts";
import { beginStep, finishStep } from "./step.ts";

export interface VertexSnapshot {
  readonly arrangement: Arrangement;
  readonly lasting: PagedCopy;
  readonly hand: VertexHand | undefined;
}

/** Vertices, rods, and their contacts with each other and with proxies. */
export class VertexSolver {
  readonly proxies: Proxies;
  arrangement = arrange([]);
  hand: VertexHand | undefined;

  private constructor(private readonly kernel: VertexKernel) {
    this.proxies = new Proxies(kernel);
    kernel.layOut(this.arrangement.sizes);
  }

  static async create(threads: number): Promise<VertexSolver> {
    return new VertexSolver(await VertexKernel.load(threads));
  }

  get count(): number {
    return this.arrangement.sizes.vertices;
  }

  /** x, y of every vertex: a view that is valid until the next step or edit. */
  get positions(): Float32Array {
    return this.kernel.floats("positions", 2 * this.count);
  }

  get velocities(): Float32Array {
    return this.kernel.floats("velocities", 2 * this.count);
  }

  apply(put: readonly VertexObject[], removed: readonly number[]): void {
    const objects = new Map<number, VertexObject>();
    const caches = new Map<number, Caches>();
    for (const [id, placement] of this.arrangement.placements) {
      objects.set(id, this.read(id));
      caches.set(id, readCaches(this.kernel, this.arrangement, placement));
    }
    for (const id of removed) objects.delete(id);
    for (const object of put) objects.set(object.id, object);
    const arrangement = arrange([...objects.values()]);
    upload(this.kernel, arrangement, caches);
    const heldCount = (each: Arrangement) => this.hand && each.placements.get(this.hand.object)?.vertexCount;
    if (heldCount(arrangement) !== heldCount(this.arrangement)) this.hand = undefined;
    this.arrangement = arrangement;
  }

  /** The object as it is now. */
  read(id: number): VertexObject {
    const { object, firstVertex, vertexCount } = this.placementOf(id);
    const own = (all: Float32Array) =>
      new Float64Array(all.subarray(2 * firstVertex, 2 * (firstVertex + vertexCount)));
    const velocities = own(this.velocities);
    const velocity = meanOf(velocities);
    for (let index = 0; index < velocities.length; index++) velocities[index] -= velocity[index & 1];
    const isUniform = velocities.every((difference) => difference === 0);
    return {
      ...object,
      vertices: own(this.positions),
      velocity,
      velocities: isUniform ? new Float64Array() : velocities,
    };
  }

  private placementOf(id: number): Placement {
    return this.arrangement.placements.get(id) as Placement;
  }

  /** Starts a step, and returns bounds on where proxies are needed. Add those, then call `finishStep`. */
  beginStep(seconds: number, gravity: Vector): Bounds {
    if (this.hand) pull(this.kernel, this.placementOf(this.hand.object).firstVertex, this.hand, seconds);
    this.proxies.clear(0);
    return beginStep(this.kernel, seconds, gravity);
  }

  finishStep(seconds: number, afterSearch: () => void = () => {}): void {
    finishStep(this.kernel, this.arrangement, seconds, afterSearch);
  }

  grab(id: number, point: Vector): void {
    const { object, firstVertex, vertexCount } = this.placementOf(id);
    if (object.vertexMass === Infinity) return;
    this.hand = { object: id, held: takeHold(this.kernel, firstVertex, vertexCount, point), target: point };
  }

  hash(hasher: Hasher): void {
    hasher.words(this.kernel.integers("positions", 2 * this.count));
    hasher.words(this.kernel.integers("velocities", 2 * this.count));
  }

  snapshot(previous?: VertexSnapshot): VertexSnapshot {
    const { memory, lastingStart, lastingEnd } = this.kernel;
    const lasting = copyPages(memory.buffer, lastingStart, lastingEnd - lastingStart, previous?.lasting);
    return { arrangement: this.arrangement, lasting, hand: this.hand };
  }

  restore({ arrangement, lasting, hand }: VertexSnapshot): void {
    this.kernel.layOut(arrangement.sizes);
    restorePages(lasting, this.kernel.memory.buffer, this.kernel.lastingStart);
    this.arrangement = arrangement;
    this.hand = hand;
  }

  dispose(): void {
    this.kernel.pool.dispose();
  }
}

/** Of x, y, x, y, … */
export function meanOf(points: Float64Array): Vector {
  let [x, y] = [0, 0];
  for (let index = 0; index < points.length; index += 2) {
    x += points[index];
    y += points[index + 1];
  }
  return [(2 * x) / points.length, (2 * y) / points.length];
}
