// A sand grid as other matter feels it. This kernel shares the sand kernel's memory, and has no static data or heap.
// Coordinates are in cells unless they say metres, with the centre of cell (0, 0) at (½, ½).
import { isMember, useFlow } from "../flow/state";
import { CHANGED_FOR_ALL, ELEMENT_MASK, Grid, SEGMENT_CELLS, STIRRED } from "../sand/state";

// What a cell is to a body. Those from `GAS` to `POWDER` are loose, and can be pushed aside.
export const EMPTY: i32 = 0;
export const GAS: i32 = 1;
export const LIQUID: i32 = 2;
export const POWDER: i32 = 3;
export const SOLID: i32 = 4;
export const CRUMBLING: i32 = 5;
export const BODY: i32 = 6;

// Bits that say what sort a cell is, or what sorts a part of the grid holds.
export const ANY: i32 = 1;
export const FIRM: i32 = 2;
export const WET: i32 = 4;
/** Loose, and no denser than water. */
export const BUOYANT: i32 = 8;
export const LOOSE: i32 = 16;
export const COVER: i32 = 32;

/** Cells across a block, the unit in which the grid's contents are summed up. */
export const BLOCK_CELLS: i32 = 16;

/** The length of each of a field's lists. What does not fit in one waits for the next step. */
export const LIST_LENGTH: i32 = 65_536;

@unmanaged
export class Field {
  grid: usize;
  /** Its `Flow`, or 0. */
  flow: usize;
  /** Whether its cells fall. */
  hasGravity: i32;
  /** m/s² by which they weigh. */
  gravity: f64;
  /** Metres. */
  originX: f64;
  originY: f64;
  cellSize: f64;
  /** By element: a byte of class, a byte of sorts, and 64 bits of density in kg/m². */
  classes: usize;
  sorts: usize;
  densities: usize;
  /** Planes have a bit for each cell, at its index. These four are as the last survey found the cells. */
  anyPlane: usize;
  firmPlane: usize;
  loosePlane: usize;
  coverPlane: usize;
  /** The cells under things: all so far in this sweep, those under slow things, and those of one shape. */
  wantedPlane: usize;
  keptPlane: usize;
  stencilPlane: usize;
  /** Bytes of sorts: for each row of each block, for each block, and for each block with the eight around it. */
  rowSorts: usize;
  blockSorts: usize;
  nearSorts: usize;
  /** Bytes in a row of those three: whole vectors, with an empty block to spare. The last two have a spare row at each end. */
  blockStride: i32;
  /** Counts surveys. Two `Measure` records for each column, and two for each row, are good for one reading. */
  reading: i32;
  stretches: usize;
  shutColumns: usize;
  lids: usize;
  dives: usize;
  /** Counts searches. 32 bits for each cell: the last search that reached it; and a place in the queue, or else the head at a lid. */
  search: u32;
  reached: usize;
  queue: usize;
  /** Lists: of `Displaced` records, of 32-bit indices, and of 64-bit keys to sort. */
  displaced: usize;
  stirred: usize;
  keys: usize;
}

// The field in use, and what is read of it most often.
export let field: Field = changetype<Field>(0);
export let grid: Grid = changetype<Grid>(0);
export let width: i32 = 0;
export let height: i32 = 0;
export let stride: i32 = 0;
export let cellsPerMetre: f64 = 0;
export let flows: bool = false;
let cells: usize = 0;
let classes: usize = 0;

/** Every other function works on the field that was last given here. */
export function useField(address: usize): void {
  field = changetype<Field>(address);
  grid = changetype<Grid>(field.grid);
  width = grid.width;
  height = grid.height;
  stride = grid.stride;
  cellsPerMetre = 1 / field.cellSize;
  flows = field.flow !== 0;
  if (flows) useFlow(field.flow);
  cells = grid.cells;
  classes = field.classes;
}

export function columnOf(metres: f64): f64 {
  return (metres - field.originX) * cellsPerMetre;
}

export function rowOf(metres: f64): f64 {
  return (metres - field.originY) * cellsPerMetre;
}

export function cellOf(coordinate: f64): i32 {
  return i32(floor(coordinate));
}

/** The first cell whose centre lies past a coordinate, from 0 up to `limit`. */
export function firstPast(coordinate: f64, limit: i32): i32 {
  return min(max(i32(coordinate + 0.5), 0), limit);
}

export function indexOf(column: i32, row: i32): i32 {
  return (row + 1) * stride + column + 1;
}

export function columnOfIndex(index: i32): i32 {
  return (u32(index) % u32(stride)) - 1;
}

export function rowOfIndex(index: i32): i32 {
  return u32(index) / u32(stride) - 1;
}

export function contains(column: i32, row: i32): bool {
  return u32(column) < u32(width) && u32(row) < u32(height);
}

export function addressOf(index: i32): usize {
  return cells + (index << 2);
}

export function elementOfIndex(index: i32): i32 {
  return load<u8>(addressOf(index));
}

/** Outside the grid there is nothing: its walls hold only cells. */
export function elementAt(column: i32, row: i32): i32 {
  return contains(column, row) ? elementOfIndex(indexOf(column, row)) : 0;
}

/** Whether a cell has a velocity and a pressure of its own. */
export function isFlowing(column: i32, row: i32): bool {
  return flows && contains(column, row) && isMember(indexOf(column, row));
}

export function classOf(cell: i32): i32 {
  return load<u8>(classes + (cell & ELEMENT_MASK));
}

export function classAt(column: i32, row: i32): i32 {
  return classOf(elementAt(column, row));
}

export function sortsOf(element: i32): i32 {
  return load<u8>(field.sorts + element);
}

export function densityOf(element: i32): f64 {
  return load<f64>(field.densities + (element << 3));
}

export function hasBit(plane: usize, index: i32): bool {
  return ((i32(load<u8>(plane + (index >>> 3))) >>> (index & 7)) & 1) !== 0;
}

/** Writes a cell of the grid, and wakes it and its neighbours. */
export function setCell(index: i32, cell: i32): void {
  store<i32>(addressOf(index), cell);
  store<u8>(grid.changes + u32(index) / u32(SEGMENT_CELLS), CHANGED_FOR_ALL);
  for (let beside = index - stride; beside <= index + stride; beside += stride) {
    store<u8>(grid.wakefulness + u32(beside - 1) / u32(SEGMENT_CELLS), STIRRED);
    store<u8>(grid.wakefulness + u32(beside + 1) / u32(SEGMENT_CELLS), STIRRED);
  }
}

export function moveCell(from: i32, to: i32): void {
  setCell(to, load<i32>(addressOf(from)));
  setCell(from, 0);
}
