// Hands shapes to the coupling kernel; see kernels/coupling/outline.ts and stencil.ts.
import { layouts } from "#generated/coupling-kernel";
import { distance, toWorld } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { geometryOf, WHOLE_PLANE } from "../../scene/shape-geometry.ts";
import type { Part } from "../../solvers/rigid/body.ts";
import type { CellField } from "./cell-field.ts";
import type { CellKernel } from "./cell-kernel.ts";
import { type BodyPose, outlineOf } from "./outline.ts";

/** Cells from a surface within which it can feel anything. */
const FEELING_CELLS = 4;

/** Cells. Grains slip through corners, so a shape thinner than this also covers every cell that its edges cross. */
const THINNEST_TIGHT = 1.5;

/** The sorts of cell that may lie within so many metres of a shape. The field must be in use. */
export function sortsNear(
  field: CellField,
  part: Part,
  shape: Shape,
  pose: BodyPose,
  margin: number,
): number {
  const { position } = part.pose;
  return field.kernel.functions.sortsNear(
    field.columnOf(pose.x + pose.cosine * position[0] - pose.sine * position[1]),
    field.rowOf(pose.y + pose.sine * position[0] + pose.cosine * position[1]),
    (geometryOf(shape).reach + margin) / field.entity.cellSize + FEELING_CELLS,
  );
}

/** Records whose fields are all doubles. Those that an item lacks are 0. */
function pack<Name extends string>(
  layout: { readonly bytes: number; readonly fields: Record<Name, { readonly offset: number }> },
  items: readonly Partial<Record<Name, number>>[],
): Float64Array {
  const numbers = new Float64Array((items.length * layout.bytes) / 8);
  for (const name of Object.keys(layout.fields) as Name[]) {
    for (const [index, item] of items.entries())
      numbers[(index * layout.bytes + layout.fields[name].offset) / 8] = item[name] ?? 0;
  }
  return numbers;
}

function copy(kernel: CellKernel, numbers: Float64Array, spareBytes: number): number {
  const address = kernel.scratch(numbers.byteLength + spareBytes);
  kernel.doubles.set(numbers, address / 8);
  return address;
}

export interface OutlineCopy {
  /** The address of its first `Point`, and how many there are: in all, and in each ring. */
  readonly points: number;
  readonly count: number;
  readonly ringCounts: readonly number[];
  /** The address of room for a `Face` at each point. */
  readonly faces: number;
}

const packedOutlines = new WeakMap<
  object,
  { readonly numbers: Float64Array; readonly ringCounts: number[] }
>();

/** The copy lasts until the kernel's scratch room is next asked for. */
export function copyOutline({ kernel, entity }: CellField, part: Part, shape: Shape): OutlineCopy {
  const rings = outlineOf(part, shape, entity.cellSize);
  let packed = packedOutlines.get(rings);
  if (!packed) {
    packed = { numbers: pack(layouts.Point, rings.flat()), ringCounts: rings.map((ring) => ring.length) };
    packedOutlines.set(rings, packed);
  }
  const { numbers, ringCounts } = packed;
  const count = numbers.byteLength / layouts.Point.bytes;
  const points = copy(kernel, numbers, count * layouts.Face.bytes);
  return { points, count, ringCounts, faces: points + numbers.byteLength };
}

interface PackedEdges {
  readonly numbers: Float64Array;
  /** Metres: 2·area / perimeter, which for a strip is its width. */
  readonly thickness: number;
}

const packedEdges = new WeakMap<Part, PackedEdges>();

function packEdges(part: Part, shape: Shape): PackedEdges {
  const { rings, area } = shape.kind === "plane" ? WHOLE_PLANE : geometryOf(shape);
  const ends = rings.flatMap((ring) =>
    ring.map((start, index) => [
      toWorld(part.pose, start),
      toWorld(part.pose, ring[(index + 1) % ring.length]),
    ]),
  );
  const edges = ends.map(([[startX, startY], [endX, endY]]) => ({ startX, startY, endX, endY }));
  const perimeter = ends.reduce((sum, [start, end]) => sum + distance(start, end), 0);
  const packed = { numbers: pack(layouts.Edge, edges), thickness: (2 * area) / perimeter };
  packedEdges.set(part, packed);
  return packed;
}

/** A shape's mass for each metre of its outline. */
export function massPerMetre(part: Part, shape: Shape): number {
  const { thickness } =
    shape.kind === "circle" ? { thickness: shape.radius } : (packedEdges.get(part) ?? packEdges(part, shape));
  return (shape.density * thickness) / 2;
}

/** Draws the cells that a shape covers into the kernel's stencil. The field must be in use. */
export function drawShape({ kernel, entity }: CellField, part: Part, shape: Shape, pose: BodyPose): void {
  const { functions } = kernel;
  functions.placeBody(pose.x, pose.y, pose.cosine, pose.sine);
  if (shape.kind === "circle") {
    functions.drawCircle(part.pose.position[0], part.pose.position[1], shape.radius);
    return;
  }
  const { numbers, thickness } = packedEdges.get(part) ?? packEdges(part, shape);
  const isThin = thickness < THINNEST_TIGHT * entity.cellSize;
  functions.drawPolygon(copy(kernel, numbers, 0), numbers.byteLength / layouts.Edge.bytes, isThin);
}
