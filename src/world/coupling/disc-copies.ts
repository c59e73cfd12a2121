// Hands vertices, water particles and masses to the coupling kernel; see kernels/coupling/discs.ts.

import { wholeLines } from "../../base/kernel-heap.ts";
import { VERTEX_DIAMETER } from "../../scene/kinds/vertex-object.ts";
import { WATER_SPACING } from "../../scene/kinds/water.ts";
import type { Disc } from "../../solvers/springs/solver.ts";
import { type Placement, vertexMassOf } from "../../solvers/vertices/arrangement.ts";
import type { VertexSolver } from "../../solvers/vertices/solver.ts";
import type { CellField } from "./cell-field.ts";
import type { CellKernel } from "./cell-kernel.ts";

/** Metres. A square this wide, and as deep as a disc, has the disc's area. */
const widthOfLoneDisc = (radius: number): number => (Math.PI * radius) / 2;

export const meetsCells = ({ object }: Placement, { entity }: CellField): boolean =>
  object.kind === "water" || (object.layers & entity.layers) !== 0;

/** Returns the address of so many spare bytes after the discs. */
function makeRoom(kernel: CellKernel, count: number, rods: number, spareBytes: number): number {
  const [{ discs }, pairBytes] = [kernel, wholeLines(8 * count)];
  const bytes = 3 * pairBytes + wholeLines(count) + wholeLines(8 * rods);
  discs.positions = kernel.scratch(bytes + spareBytes);
  discs.velocities = discs.positions + pairBytes;
  discs.forces = discs.velocities + pairBytes;
  discs.flags = discs.forces + pairBytes;
  discs.rods = discs.flags + wholeLines(count);
  return discs.positions + bytes;
}

/** The copy lasts until the kernel's scratch room is next asked for. Returns the address of the spare bytes. */
export function copyVertices(kernel: CellKernel, solver: VertexSolver, spareBytes = 0): number {
  const { rodEnds } = solver.status.arrangement;
  const spare = makeRoom(kernel, solver.count, rodEnds.length / 2, spareBytes);
  if (solver.count === 0) return spare;
  kernel.floats.set(solver.positions, kernel.discs.positions / 4);
  kernel.floats.set(solver.velocities, kernel.discs.velocities / 4);
  kernel.words.set(rodEnds, kernel.discs.rods / 4);
  return spare;
}

/** The same for masses. */
export function copyMasses(kernel: CellKernel, masses: readonly Disc[], spareBytes = 0): number {
  const spare = makeRoom(kernel, masses.length, 0, spareBytes);
  const { floats, discs } = kernel;
  const [positions, velocities] = [discs.positions / 4, discs.velocities / 4];
  for (let index = 0; index < masses.length; index++) {
    for (let axis = 0; axis < 2; axis++) {
      floats[positions + 2 * index + axis] = masses[index].position[axis];
      floats[velocities + 2 * index + axis] = masses[index].velocity[axis];
    }
  }
  discs.firstRod = discs.endRod = discs.isWater = 0;
  return spare;
}

/** Makes an object of the copied vertices the run that is worked on, and returns the address of the `Discs`. */
export function selectObject({ discs }: CellKernel, placement: Placement): number {
  const { object, firstVertex, vertexCount, firstRod, rodCount } = placement;
  const isWater = object.kind === "water";
  discs.first = firstVertex;
  discs.end = firstVertex + vertexCount;
  discs.firstRod = firstRod;
  discs.endRod = firstRod + rodCount;
  discs.isWater = Number(isWater);
  discs.isWettable = 1;
  discs.radius = VERTEX_DIAMETER / 2;
  discs.width = isWater ? WATER_SPACING : widthOfLoneDisc(VERTEX_DIAMETER / 2);
  discs.mass = vertexMassOf(object);
  return discs.address;
}

/** The same for one of the copied masses. */
export function selectMass({ discs }: CellKernel, index: number, { radius, mass }: Disc): number {
  discs.first = index;
  discs.end = index + 1;
  discs.radius = radius;
  discs.width = widthOfLoneDisc(radius);
  discs.mass = mass;
  return discs.address;
}
