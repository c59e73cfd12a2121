// What gives a grid's loose cells pressure and momentum. This kernel shares the sand kernel's memory, and has no static
// data or heap. A site is a place in the grid, by its index. A member is a cell that the flow moves: liquid, powder
// that is not at rest, or a bubble.
import { CHANGED_FOR_ALL, Grid, STIRRED } from "../sand/state";

// What an element is to the flow.
/** The vacuum and gases, which liquid pushes aside. */
export const OPEN: i32 = 0;
export const LIQUID: i32 = 1;
export const HEAVY_POWDER: i32 = 2;
/** It drifts down by the physics' own rules, and is a member only while it floats. */
export const LIGHT_POWDER: i32 = 3;
/** A solid that needs support, and one that gives it. */
export const SOLID: i32 = 4;
export const FIXED: i32 = 5;
/** A solid that weighs nothing, such as a firework as it bursts. */
export const WEIGHTLESS: i32 = 6;
export const COVER: i32 = 7;

/** The most sites in a ring of an eddy. */
export const LONGEST_ROUTE: i32 = 16_384;

@unmanaged
export class Substance {
  sort: i32;
  /** kg/m². */
  density: f32;
  /** 1/s: how fast it slows where it does not fall freely. */
  drag: f32;
  /** Whether the air can lift it from its bed. */
  isBlown: i32;
}

/** What a member carries along. Under a moving thing, it is that thing's. */
@unmanaged
export class Motion {
  /** m/s. */
  velocityX: f32;
  velocityY: f32;
}

/** Cells that should have left a member's site by each side, and have not. Less than 0 is due to come in. */
@unmanaged
export class Dues {
  right: f32;
  up: f32;
  left: f32;
  down: f32;
}

/** What stays at a member's site. Pressures are gauge, in N/m. */
@unmanaged
export class Stress {
  /** Under a moving thing, that thing's kg for each metre of outline instead. */
  pressure: f32;
  /** The pressure, smoothed over many steps. */
  settled: f32;
  /** The mean pressure of the last step, with the blow that the cell dealt to a wall. Other matter feels this. */
  felt: f32;
  /** The share of its weight that the pressure bore, from 0 to 1. At an open site, the air's pressure instead. */
  borne: f32;
}

@unmanaged
export class Flow {
  grid: usize;
  hasWalls: i32;
  /** Metres. */
  cellSize: f32;
  /** Of the step that is under way: m/s² downward, its length, and its substeps of sound. */
  gravity: f32;
  seconds: f32;
  substeps: i32;
  /** N/m of suction that liquid bears; 0 where there is no atmosphere. */
  suction: f32;
  /** 256 `Substance` records. */
  substances: usize;
  /** For each site. They mean something only at a member, and where this step has written them. */
  motions: usize;
  dues: usize;
  stresses: usize;

  /** Planes have a bit for each site. These four and `unrest` last from step to step. */
  members: usize;
  awake: usize;
  open: usize;
  /** Powder that pressure has lifted from its bed. */
  loosened: usize;
  /** A byte for each segment: steps until its members may sleep. */
  unrest: usize;

  /** These are as the last survey found the cells. */
  liquid: usize;
  heavy: usize;
  light: usize;
  solid: usize;
  fixed: usize;
  cover: usize;

  /** Sites under things that can move, in this step and as support was last checked. */
  moving: usize;
  wasMoving: usize;
  /** Powder at rest, solid crumbs that fall as powder does, and pockets of gas that move with the liquid. */
  bed: usize;
  crumbs: usize;
  bubbles: usize;
  /** Members that are being pulled apart. */
  torn: usize;
  /** Members that are awake, in a body that has a free surface. */
  vented: usize;
  /** Sites that a search is done with. */
  deadEnds: usize;
  /** Sites that were vacated in this step before it was due. */
  early: usize;
  spare: usize;

  /** Scratch: 16 bytes for every second site, 16 bits for each site, 32 bits for every fourth, and `Stop` records. */
  list: usize;
  places: usize;
  nodeAddresses: usize;
  route: usize;
}

// The flow in use, and what is read of it most often.
export let flow: Flow = changetype<Flow>(0);
export let grid: Grid = changetype<Grid>(0);
export let stride: i32 = 0;
/** A plane's bytes from one row to the next, and those at which the rows inside the border start and end. */
export let rowBytes: i32 = 0;
export let endByte: i32 = 0;
let cells: usize = 0;
let motions: usize = 0;
let dues: usize = 0;
let stresses: usize = 0;
let members: usize = 0;

/** Every other function works on the flow that was last given here. */
export function useFlow(address: usize): void {
  flow = changetype<Flow>(address);
  grid = changetype<Grid>(flow.grid);
  stride = grid.stride;
  rowBytes = stride >> 3;
  endByte = rowBytes * (grid.height + 1);
  cells = grid.cells;
  motions = flow.motions;
  dues = flow.dues;
  stresses = flow.stresses;
  members = flow.members;
}

export function cellAt(site: i32): usize {
  return cells + (site << 2);
}

export function substanceAt(site: i32): Substance {
  return changetype<Substance>(flow.substances + load<u8>(cellAt(site)) * offsetof<Substance>());
}

export function motionAt(site: i32): Motion {
  return changetype<Motion>(motions + (site << 3));
}

export function duesAt(site: i32): Dues {
  return changetype<Dues>(dues + (site << 4));
}

export function stressAt(site: i32): Stress {
  return changetype<Stress>(stresses + (site << 4));
}

/** Copies a `Stress`. */
export function copyRecord(to: Stress, from: Stress): void {
  v128.store(changetype<usize>(to), v128.load(changetype<usize>(from)));
}

/** The sites to the right, above, to the left and below are on the sides 0 to 3. */
export function stepTo(side: i32): i32 {
  const step = select<i32>(stride, 1, side & 1);
  return select<i32>(-step, step, side & 2);
}

export function hasBit(plane: usize, site: i32): bool {
  return ((i32(load<u8>(plane + (site >> 3))) >>> (site & 7)) & 1) !== 0;
}

export function setBit(plane: usize, site: i32): void {
  store<u8>(plane + (site >> 3), i32(load<u8>(plane + (site >> 3))) | (1 << (site & 7)));
}

export function clearBit(plane: usize, site: i32): void {
  store<u8>(plane + (site >> 3), i32(load<u8>(plane + (site >> 3))) & ~(1 << (site & 7)));
}

export function isMember(site: i32): bool {
  return hasBit(members, site);
}

/** A word of a plane holds one segment, and is given by its first byte. This is the site of its lowest bit. */
export function lowestSite(word: i32, bits: i32): i32 {
  return (word << 3) + ctz(bits);
}

export function wordOf(plane: usize, word: i32): i32 {
  return load<i32>(plane + word);
}

/** For the sites of a word: the bit of the site to the left, and to the right. */
export function fromLeft(plane: usize, word: i32): i32 {
  return i32(load<u64>(plane + word - 4) >>> 31);
}

export function fromRight(plane: usize, word: i32): i32 {
  return i32(load<u64>(plane + word) >>> 1);
}

/** The sites of a word that share a side with one of a plane's. */
export function beside(plane: usize, word: i32): i32 {
  return (
    fromLeft(plane, word) |
    fromRight(plane, word) |
    wordOf(plane, word - rowBytes) |
    wordOf(plane, word + rowBytes)
  );
}

export function clearPlane(plane: usize): void {
  memory.fill(plane, 0, endByte + rowBytes);
}

export function isInside(site: i32): bool {
  const row = u32(site) / u32(stride);
  return u32(site - row * stride - 1) < u32(grid.width) && row - 1 < u32(grid.height);
}

/** Tells the sand kernel and the grid's watchers of a changed cell. */
export function noteChange(site: i32): void {
  store<u8>(grid.changes + (site >> 5), CHANGED_FOR_ALL);
  for (let near = site - stride; near <= site + stride; near += stride) {
    store<u8>(grid.wakefulness + ((near - 1) >> 5), STIRRED);
    store<u8>(grid.wakefulness + ((near + 1) >> 5), STIRRED);
  }
}

/** N/m: the pressure under one cell of a density. */
export function headOfCell(density: f32): f32 {
  return density * flow.gravity * flow.cellSize;
}

/** N/m at an open site that touches loose cells. */
export function airAt(site: i32): f32 {
  return flow.suction > 0 ? stressAt(site).borne : 0;
}
