// Where each object's vertices and rods lie in the kernel, and moving them in and out.
import { constants } from "#generated/vertices-kernel";
import { DisjointSets } from "../../base/disjoint-sets.ts";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import type { Sizes, VertexKernel } from "./kernel.ts";
import { colorRods, LANES, type RodColoring } from "./rod-colors.ts";

export interface Placement {
  /** As last edited: right in all but positions and velocities. */
  readonly object: VertexObject;
  readonly firstVertex: number;
  readonly vertexCount: number;
  readonly firstRod: number;
  readonly rodCount: number;
}

/** An edit makes a new one, so snapshots and frames can share it. */
export interface Arrangement extends RodColoring {
  readonly placements: ReadonlyMap<number, Placement>;
  readonly sizes: Sizes;
  /** The two vertices of every rod, counted through all objects. */
  readonly rodEnds: Uint32Array;
}

/** What a scene does not hold. It is carried across an edit, so that editing does not jolt the world. */
export interface Caches {
  readonly remainders: Float32Array;
  readonly pushes: Float32Array;
  readonly creeps: Float32Array;
}

const BLOCK_WORDS = constants.ROD_BLOCK_BYTES / 4;
/** Bytes from one vertex's motion to the next. Blocks name vertices by that offset. */
const MOTION_BYTES = 16;

export function arrange(objects: readonly VertexObject[]): Arrangement {
  const placements = new Map<number, Placement>();
  let [vertices, rods] = [0, 0];
  for (const object of objects) {
    const [vertexCount, rodCount] = [object.vertices.length / 2, object.rods.length / 2];
    placements.set(object.id, { object, firstVertex: vertices, vertexCount, firstRod: rods, rodCount });
    vertices += vertexCount;
    rods += rodCount;
  }
  const rodEnds = new Uint32Array(2 * rods);
  for (const { object, firstVertex, firstRod } of placements.values()) {
    for (let end = 0; end < object.rods.length; end++)
      rodEnds[2 * firstRod + end] = firstVertex + object.rods[end];
  }
  const coloring = colorRods(rodEnds, vertices);
  const colors = coloring.colorStarts.length - 1;
  return {
    ...coloring,
    placements,
    rodEnds,
    sizes: { vertices, colors, rodBlocks: coloring.colorStarts[colors] },
  };
}

export function readCaches(
  kernel: VertexKernel,
  { slots, sizes }: Arrangement,
  placement: Placement,
): Caches {
  const { firstVertex, vertexCount, firstRod, rodCount } = placement;
  const creeps = kernel.floats("rodCreeps", LANES * sizes.rodBlocks);
  return {
    remainders: kernel.floats("remainders", 2 * (firstVertex + vertexCount)).slice(2 * firstVertex),
    pushes: kernel.floats("pushes", 2 * (firstVertex + vertexCount)).slice(2 * firstVertex),
    creeps: new Float32Array(rodCount).map((_, rod) => creeps[slots[firstRod + rod]]),
  };
}

export function upload(
  kernel: VertexKernel,
  arrangement: Arrangement,
  caches: ReadonlyMap<number, Caches>,
): void {
  kernel.layOut(arrangement.sizes);
  for (const placement of arrangement.placements.values())
    uploadVertices(kernel, placement, caches.get(placement.object.id));
  uploadGroups(kernel, arrangement);
  uploadRods(kernel, arrangement, caches);
}

function uploadVertices(
  kernel: VertexKernel,
  { object, firstVertex, vertexCount }: Placement,
  caches?: Caches,
): void {
  const end = firstVertex + vertexCount;
  kernel.floats("positions", 2 * end).set(object.vertices, 2 * firstVertex);
  kernel.floats("inverseMasses", end).fill(1 / object.vertexMass, firstVertex);
  kernel.integers("layers", end).fill(object.layers, firstVertex);
  const velocities = kernel.floats("velocities", 2 * end).subarray(2 * firstVertex);
  for (let index = 0; index < velocities.length; index++) {
    velocities[index] =
      object.velocity[index & 1] + (object.velocities.length > 0 ? object.velocities[index] : 0);
  }
  if (caches?.remainders.length !== 2 * vertexCount) return;
  kernel.floats("remainders", 2 * end).set(caches.remainders, 2 * firstVertex);
  kernel.floats("pushes", 2 * end).set(caches.pushes, 2 * firstVertex);
}

/** Vertices that rods connect, however indirectly, do not collide. */
function uploadGroups(kernel: VertexKernel, { rodEnds, sizes }: Arrangement): void {
  const sets = new DisjointSets(sizes.vertices);
  for (let end = 0; end < rodEnds.length; end += 2) sets.join(rodEnds[end], rodEnds[end + 1]);
  const groups = kernel.integers("groups", sizes.vertices);
  for (let vertex = 0; vertex < groups.length; vertex++) groups[vertex] = sets.find(vertex);
}

function uploadRods(
  kernel: VertexKernel,
  arrangement: Arrangement,
  caches: ReadonlyMap<number, Caches>,
): void {
  const { placements, rodEnds, slots, colorStarts, sizes } = arrangement;
  kernel.integers("colorStarts", colorStarts.length).set(colorStarts);
  const integers = kernel.integers("rodBlocks", BLOCK_WORDS * sizes.rodBlocks);
  const floats = kernel.floats("rodBlocks", BLOCK_WORDS * sizes.rodBlocks);
  const creeps = kernel.floats("rodCreeps", LANES * sizes.rodBlocks);
  const inverseMasses = kernel.floats("inverseMasses", sizes.vertices);
  for (let block = 0; block < integers.length; block += BLOCK_WORDS) {
    integers.fill(sizes.vertices * MOTION_BYTES, block, block + 2 * LANES);
  }
  for (const { object, firstRod, rodCount } of placements.values()) {
    const cached = caches.get(object.id)?.creeps;
    for (let rod = 0; rod < rodCount; rod++) {
      const a = rodEnds[2 * (firstRod + rod)];
      const b = rodEnds[2 * (firstRod + rod) + 1];
      const inverseMass = inverseMasses[a] + inverseMasses[b];
      if (inverseMass === 0) continue;
      const slot = slots[firstRod + rod];
      const lane = BLOCK_WORDS * Math.floor(slot / LANES) + (slot % LANES);
      integers[lane] = a * MOTION_BYTES;
      integers[lane + LANES] = b * MOTION_BYTES;
      floats[lane + 2 * LANES] = inverseMasses[a] / inverseMass;
      floats[lane + 3 * LANES] = object.rodLengths[rod];
      if (cached?.length === rodCount) creeps[slot] = cached[rod];
    }
  }
}
