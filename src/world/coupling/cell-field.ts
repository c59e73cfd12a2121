// A sand grid as other matter feels it; see kernels/coupling/field.ts. What it holds only saves work, so snapshots omit it.

import { constants, layouts } from "#generated/coupling-kernel";
import { wholeLines } from "../../base/kernel-heap.ts";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import { COVERED, elementIn } from "../../sand-rules/cell.ts";
import { crumbles, DENSITY_UNIT, type Element, phaseOf, VACUUM } from "../../sand-rules/physics.ts";
import type { Sand } from "../../scene/kinds/sand.ts";
import { PARTICLE_MASS, WATER_SPACING } from "../../scene/kinds/water.ts";
import type { SandFlow } from "../../solvers/sand/flow.ts";
import type { SandGrid } from "../../solvers/sand/grid.ts";
import type { CellFunctions, CellKernel } from "./cell-kernel.ts";

export const { ANY, FIRM, SOLID, WET } = constants;
const { EMPTY, GAS, POWDER, LIQUID, CRUMBLING, BODY, BUOYANT, LOOSE, COVER, BLOCK_CELLS, LIST_LENGTH } =
  constants;

/** The friction that cells bring to a contact. */
export const CELL_FRICTION = 0.8;

const WATER_DENSITY = PARTICLE_MASS / (WATER_SPACING * WATER_SPACING);

const ELEMENTS = 256;
const VECTOR_BYTES = 16;

function classOf(element: Element): number {
  const phase = phaseOf(element);
  if (phase !== "solid") return { gas: GAS, liquid: LIQUID, powder: POWDER }[phase];
  return crumbles(element) ? CRUMBLING : SOLID;
}

function sortsOf(found: number, density: number): number {
  const floats = (found === LIQUID || found === POWDER) && density < 1.01 * WATER_DENSITY;
  return (
    ANY |
    (found <= POWDER ? LOOSE : 0) |
    (found === SOLID || found === POWDER ? FIRM : 0) |
    (found === LIQUID ? WET : 0) |
    (floats ? BUOYANT : 0)
  );
}

type FieldRecord = KernelRecord<keyof typeof layouts.Field.fields>;

/** Makes a grid's `Field`. */
function layOut(
  { sand }: CellKernel,
  entity: Sand,
  grid: SandGrid,
  flow: SandFlow | undefined,
  classes: Uint8Array,
): FieldRecord {
  const { width, height, stride } = grid;
  const cells = stride * (height + 2);
  const blockStride = VECTOR_BYTES * Math.ceil((stride / BLOCK_CELLS + 1) / VECTOR_BYTES);
  const blockBytes = blockStride * (Math.floor(height / BLOCK_CELLS) + 1);
  let bytes: number = layouts.Field.bytes;
  // The kernel reads a vector, or a row of blocks, past either end.
  const place = (length: number): number => {
    const start = wholeLines(bytes + blockStride + VECTOR_BYTES);
    bytes = start + length;
    return start;
  };
  const offsets = {
    classes: place(ELEMENTS),
    sorts: place(ELEMENTS),
    densities: place(8 * ELEMENTS),
    anyPlane: place(cells / 8),
    firmPlane: place(cells / 8),
    loosePlane: place(cells / 8),
    coverPlane: place(cells / 8),
    wantedPlane: place(cells / 8),
    keptPlane: place(cells / 8),
    stencilPlane: place(cells / 8),
    rowSorts: place(BLOCK_CELLS * blockBytes),
    blockSorts: place(blockBytes),
    nearSorts: place(blockBytes),
    stretches: place(layouts.Measure.bytes * width),
    shutColumns: place(layouts.Measure.bytes * width),
    lids: place(layouts.Measure.bytes * height),
    dives: place(layouts.Measure.bytes * height),
    reached: place(4 * cells),
    queue: place(4 * cells),
    displaced: place(layouts.Displaced.bytes * Math.min(cells, LIST_LENGTH)),
    stirred: place(4 * Math.min(2 * cells, LIST_LENGTH)),
    keys: place(8 * LIST_LENGTH),
  };
  const address = sand.allocate(wholeLines(bytes));
  const record = kernelRecord(layouts.Field, sand.memory, address);
  for (const [name, offset] of Object.entries(offsets))
    record[name as keyof typeof offsets] = address + offset;
  const { origin, cellSize, gravity } = entity;
  Object.assign(record, { grid: grid.address, hasGravity: Number(gravity), cellSize, blockStride });
  record.flow = flow?.address ?? 0;
  [record.originX, record.originY] = origin;

  const { buffer } = sand.memory;
  const sorts = new Uint8Array(buffer, record.sorts, ELEMENTS);
  const densities = new Float64Array(buffer, record.densities, ELEMENTS);
  new Uint8Array(buffer, record.classes, ELEMENTS).set(classes);
  for (const [index, element] of grid.physics.elements.entries()) {
    if (index === VACUUM) continue;
    densities[index] = DENSITY_UNIT * Math.max(0, element.density);
    sorts[index] = sortsOf(classes[index], densities[index]);
  }
  sorts[COVERED] = COVER;
  return record;
}

/** Columns and rows are in cells, with the centre of cell (0, 0) at (½, ½). */
export class CellField {
  private readonly classes = new Uint8Array(ELEMENTS);
  private readonly record: FieldRecord;

  constructor(
    readonly kernel: CellKernel,
    readonly entity: Sand,
    readonly grid: SandGrid,
    readonly flow: SandFlow | undefined,
  ) {
    this.classes.set(
      grid.physics.elements.map((element, index) => (index === VACUUM ? EMPTY : classOf(element))),
    );
    this.classes[COVERED] = BODY;
    this.record = layOut(kernel, entity, grid, flow, this.classes);
  }

  /** m/s² by which its cells weigh. */
  get gravity(): number {
    return this.record.gravity;
  }

  set gravity(downward: number) {
    this.record.gravity = downward;
  }

  /** The kernel's functions, which work on this field until another is used. */
  use(): CellFunctions {
    this.kernel.functions.useField(this.record.address);
    return this.kernel.functions;
  }

  columnOf(x: number): number {
    return (x - this.entity.origin[0]) / this.entity.cellSize;
  }

  rowOf(y: number): number {
    return (y - this.entity.origin[1]) / this.entity.cellSize;
  }

  /** Outside the grid there is nothing: its walls hold only cells. */
  elementAt(column: number, row: number): number {
    return this.grid.contains(column, row) ? elementIn(this.grid.get(column, row)) : VACUUM;
  }

  classAt(column: number, row: number): number {
    return this.classes[this.elementAt(column, row)];
  }

  dispose(): void {
    this.kernel.sand.free(this.record.address);
  }
}
