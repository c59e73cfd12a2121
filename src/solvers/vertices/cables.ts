// Finds the runs of rods that are solved as cables; see kernels/vertices/cables.ts.
import { layouts } from "#generated/vertices-kernel";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import { type Arrangement, ownerOf } from "./arrangement.ts";
import type { VertexKernel } from "./kernel.ts";
import { isStretchy } from "./treatments.ts";

/** A shorter run gives little enough as it is. */
const FEWEST_RODS = 3;

export interface Cable {
  /** The id of its first rod, by which it is known from one arrangement to the next. */
  readonly id: number;
  readonly vertices: readonly number[];
  /** Counted through all objects. */
  readonly rods: readonly number[];
  /** Metres, at rest. */
  readonly length: number;
}

/** Heavy loads come through joints, so only objects that have one are searched. A cable ends at each vertex that is `held`. */
export function findCables(
  arrangement: Arrangement,
  held: ReadonlySet<number>,
  isBroken: (rod: number) => boolean,
): Cable[] {
  const { rodEnds } = arrangement;
  const cables: Cable[] = [];
  const owners = new Set([...held].map((vertex) => ownerOf(arrangement, vertex)));
  for (const { object, firstVertex, vertexCount, firstRod, rodCount } of owners) {
    const { rodLengths, stickLengths, rodIds, stickIds, vertexMass } = object as VertexObject;
    if (vertexMass === Infinity || isStretchy(object as VertexObject)) continue;
    const degrees = new Int32Array(vertexCount);
    // For a vertex with two rods, this less the number of one end of a rod at it is the number of the other.
    const endSums = new Float64Array(vertexCount);
    for (let end = 2 * firstRod; end < 2 * (firstRod + rodCount); end++) {
      degrees[rodEnds[end] - firstVertex]++;
      endSums[rodEnds[end] - firstVertex] += end;
    }
    const runsOn = (vertex: number): boolean => degrees[vertex - firstVertex] === 2 && !held.has(vertex);
    const entryOf = (ofRods: ArrayLike<number>, ofSticks: ArrayLike<number>, rod: number): number =>
      ofRods[rod - firstRod] ?? ofSticks[rod - firstRod - ofRods.length];
    for (let start = 2 * firstRod; start < 2 * (firstRod + rodCount); start++) {
      if (runsOn(rodEnds[start]) || !runsOn(rodEnds[start ^ 1])) continue;
      const vertices = [rodEnds[start], rodEnds[start ^ 1]];
      const rods = [start >> 1];
      for (let end = start ^ 1; runsOn(rodEnds[end]); ) {
        end = (endSums[rodEnds[end] - firstVertex] - end) ^ 1;
        vertices.push(rodEnds[end]);
        rods.push(end >> 1);
      }
      // Each run is met from both of its ends.
      if (rods.length < FEWEST_RODS || rods[0] > rods[rods.length - 1] || rods.some(isBroken)) continue;
      const length = rods.reduce((sum, rod) => sum + entryOf(rodLengths, stickLengths, rod), 0);
      cables.push({ id: entryOf(rodIds, stickIds, rods[0]), vertices, rods, length });
    }
  }
  return cables;
}

export function cableRecord(
  kernel: VertexKernel,
  index: number,
): KernelRecord<keyof typeof layouts.Cable.fields> {
  return kernelRecord(layouts.Cable, kernel.memory, kernel.state.cables + index * layouts.Cable.bytes);
}

/** Newtons, by the cables' ids. */
export function loadsOf(kernel: VertexKernel, cables: readonly Cable[]): Map<number, number> {
  return new Map(cables.map(({ id }, index) => [id, cableRecord(kernel, index).load]));
}

export function uploadCables(
  kernel: VertexKernel,
  cables: readonly Cable[],
  loads: ReadonlyMap<number, number>,
): void {
  let first = 0;
  for (const [index, { id, vertices, rods, length }] of cables.entries()) {
    Object.assign(cableRecord(kernel, index), {
      first,
      rodCount: rods.length,
      length,
      load: loads.get(id) ?? 0,
    });
    kernel.integers("cableVertices", first + vertices.length).set(vertices, first);
    first += vertices.length;
  }
  kernel.state.cableCount = cables.length;
}
