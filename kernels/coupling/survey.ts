// Sums up what the grid holds, in bits for each cell and for each block, so that other matter can skip most of it.
// Only the segments that may have changed are looked at again.
import { bitsOfElement, elementsOfSixteen } from "../sand/segment";
import { CHANGED_FOR_COUPLING, SEGMENT_CELLS } from "../sand/state";
import {
  ANY,
  addressOf,
  BLOCK_CELLS,
  COVER,
  cellOf,
  FIRM,
  field,
  grid,
  height,
  indexOf,
  LOOSE,
  sortsOf,
  stride,
  width,
} from "./field";
import { beginSearch, clearOldMarks } from "./search";

const VECTOR_BYTES: i32 = 16;

/** Call it before reading cells that may have changed. */
export function survey(): void {
  field.reading++;
  clearOldMarks();
  beginSearch();
  const rowSegments = stride / SEGMENT_CELLS;
  let hasChanged = false;
  // Blocks are counted from the border, so that two of them span a segment.
  for (let band = 0; band * BLOCK_CELLS <= height; band++) {
    const first = max(band * BLOCK_CELLS, 1) * rowSegments;
    if (!surveyChanges(first, min((band + 1) * BLOCK_CELLS, height + 1) * rowSegments)) continue;
    sumBlocks(band);
    hasChanged = true;
  }
  if (hasChanged) spreadBlocks();
}

function surveyChanges(firstSegment: i32, endSegment: i32): bool {
  let hasChanged = false;
  for (let start = firstSegment; start < endSegment; start += VECTOR_BYTES) {
    const flags = v128.and(v128.load(grid.changes + start), i8x16.splat(CHANGED_FOR_COUPLING as i8));
    let changed = i8x16.bitmask(i8x16.ne(flags, i8x16.splat(0)));
    for (changed &= (1 << min(endSegment - start, VECTOR_BYTES)) - 1; changed !== 0; changed &= changed - 1) {
      surveySegment(start + ctz(changed));
      hasChanged = true;
    }
  }
  return hasChanged;
}

/** A segment holds few elements, so all the cells of one are found at once. */
function surveySegment(segment: i32): void {
  const rowSegments = u32(stride) / u32(SEGMENT_CELLS);
  const row = u32(segment) / rowSegments;
  const place: i32 = segment - row * rowSegments;
  const at = addressOf(segment * SEGMENT_CELLS);
  const left = elementsOfSixteen(at);
  const right = elementsOfSixteen(at + 4 * BLOCK_CELLS);
  const withoutBorder =
    i32((u64(1) << min(width + 1 - place * SEGMENT_CELLS, SEGMENT_CELLS)) - 1) & ~i32(place === 0);
  let any = 0;
  let firm = 0;
  let loose = 0;
  let cover = 0;
  let halves = 0;
  for (let unseen = withoutBorder & ~bitsOfElement(left, right, 0); unseen !== 0; ) {
    const element: i32 = load<u8>(at + (ctz(unseen) << 2));
    const bits = unseen & bitsOfElement(left, right, element);
    const sorts = sortsOf(element);
    unseen ^= bits;
    any |= select(bits, 0, sorts & ANY);
    firm |= select(bits, 0, sorts & FIRM);
    loose |= select(bits, 0, sorts & LOOSE);
    cover |= select(bits, 0, sorts & COVER);
    halves |= select(sorts, 0, bits << BLOCK_CELLS) | select(sorts << 8, 0, bits >>> BLOCK_CELLS);
  }
  store<i32>(field.anyPlane + (segment << 2), any);
  store<i32>(field.firmPlane + (segment << 2), firm);
  store<i32>(field.loosePlane + (segment << 2), loose);
  store<i32>(field.coverPlane + (segment << 2), cover);
  store<u16>(field.rowSorts + row * field.blockStride + 2 * place, halves);
  store<u8>(grid.changes + segment, load<u8>(grid.changes + segment) & ~CHANGED_FOR_COUPLING);
}

function sumBlocks(band: i32): void {
  const up = field.blockStride;
  for (let block = 0; block < up; block += VECTOR_BYTES) {
    let sorts = i8x16.splat(0);
    for (let row = band * BLOCK_CELLS; row < (band + 1) * BLOCK_CELLS; row++)
      sorts = v128.or(sorts, v128.load(field.rowSorts + row * up + block));
    v128.store(field.blockSorts + band * up + block, sorts);
  }
}

function spreadBlocks(): void {
  const up = field.blockStride;
  for (let block = 0; block < (height / BLOCK_CELLS + 1) * up; block += VECTOR_BYTES) {
    let sorts = i8x16.splat(0);
    for (let at = field.blockSorts + block - up; at <= field.blockSorts + block + up; at += up)
      sorts = v128.or(sorts, v128.or(v128.load(at), v128.or(v128.load(at - 1), v128.load(at + 1))));
    v128.store(field.nearSorts + block, sorts);
  }
}

function blockOf(cell: i32, limit: i32): i32 {
  return u32(min(max(cell, 0), limit - 1) + 1) / u32(BLOCK_CELLS);
}

/** The sorts of cell that may lie within `reach` of a point, across or up. */
export function sortsNear(x: f64, y: f64, reach: f64): i32 {
  if (!(x > -reach && y > -reach && x < width + reach && y < height + reach)) return 0;
  if (reach <= BLOCK_CELLS)
    return load<u8>(field.nearSorts + blockOf(i32(y), height) * field.blockStride + blockOf(i32(x), width));
  const lastColumn = blockOf(cellOf(x + reach), width);
  let sorts = 0;
  for (let row = blockOf(cellOf(y - reach), height); row <= blockOf(cellOf(y + reach), height); row++) {
    for (let column = blockOf(cellOf(x - reach), width); column <= lastColumn; column++)
      sorts |= load<u8>(field.blockSorts + row * field.blockStride + column);
  }
  return sorts;
}

/** Bits of a plane that `bitsFrom` can give at once. */
export const WINDOW_CELLS: i32 = 56;

/** A plane's bits for some cells in a row, from the lowest bit up. */
export function bitsFrom(plane: usize, index: i32, count: i32): u64 {
  return (load<u64>(plane + (index >>> 3)) >>> (index & 7)) & ((u64(1) << min(count, WINDOW_CELLS)) - 1);
}

/** Whether a plane has a bit for any cell within `reach` of a point, across or up. */
export function isAnyNear(plane: usize, x: f64, y: f64, reach: f64): bool {
  const left = max(i32(x - reach), 0);
  const count = min(cellOf(x + reach), width - 1) + 1 - left;
  const top = min(cellOf(y + reach), height - 1);
  let bits: u64 = 0;
  for (let skipped = 0; skipped < count; skipped += WINDOW_CELLS) {
    for (let row = max(i32(y - reach), 0); row <= top; row++)
      bits |= bitsFrom(plane, indexOf(left + skipped, row), count - skipped);
  }
  return bits !== 0;
}
