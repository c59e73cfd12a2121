// The cells that vertices, their short rods and masses cover.
import { SEGMENT_CELLS } from "../sand/state";
import { lay } from "./cover";
import { columnOfDisc, Discs, endOfRod, firstOf, LONGEST_PLUGGED, rowOfDisc, secondOf } from "./discs";
import { noteShift, noteTurn } from "./displacement";
import { ANY, cellsPerMetre, field, firstPast, flows, height, indexOf, stride, width } from "./field";
import { noteThing } from "./moving-walls";
import { sortsNear } from "./survey";

/** Metres. */
const PLUG_HALF_WIDTH: f64 = 0.03;
/** Cells. A grain falls no farther than this in a step, so discs that are farther from every cell need cover none. */
const NOTICE: f64 = 8;

/** Lays the cells from one index up to another, which may be none. */
function layRun(first: i32, end: i32): void {
  let start = first;
  do {
    const bits = (u64(1) << min(end - start, SEGMENT_CELLS)) - 1;
    lay(u32(start) / u32(SEGMENT_CELLS), bits << (start & (SEGMENT_CELLS - 1)));
    start += SEGMENT_CELLS;
  } while (start < end);
}

/** `firstPast` of four coordinates. */
function firstsPast(coordinates: v128, limits: v128): v128 {
  const rounded = f32x4.pmax(f32x4.splat(0), f32x4.add(coordinates, f32x4.splat(0.5)));
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(limits, rounded));
}

function noteShiftOf(discs: Discs, disc: i32, seconds: f64): void {
  const scale = seconds * cellsPerMetre;
  noteShift(firstOf(discs.velocities, disc) * scale, secondOf(discs.velocities, disc) * scale);
  if (flows)
    noteThing(
      0,
      0,
      firstOf(discs.velocities, disc),
      secondOf(discs.velocities, disc),
      0,
      discs.mass / (4 * discs.width),
    );
}

export function layDiscs(discs: Discs, seconds: f64): void {
  const radius = discs.radius * cellsPerMetre;
  noteTurn(0, 0, 1, 0);
  for (let disc = discs.first; disc < discs.end; disc++) {
    const x = columnOfDisc(discs, disc);
    const y = rowOfDisc(discs, disc);
    const isNoticed = (sortsNear(x, y, radius + NOTICE) & ANY) !== 0;
    store<bool>(discs.flags + disc, isNoticed);
    if (!isNoticed) continue;
    noteShiftOf(discs, disc, seconds);
    layDisc(f32(x), f32(y), f32(radius));
  }
  layPlugs(discs, seconds);
}

/** Four rows at a time. Those past the disc's top or the grid's get no width. */
function layDisc(x: f32, y: f32, radius: f32): void {
  const limits = f32x4.splat(f32(width));
  const lastRow = i32x4.splat(height - 1);
  for (let row = firstPast(y - radius, height), end = firstPast(y + radius, height); row < end; row += 4) {
    const rows = i32x4.min_s(i32x4.add(i32x4.splat(row), i32x4(0, 1, 2, 3)), lastRow);
    const rise = f32x4.add(f32x4.convert_i32x4_s(rows), f32x4.splat(0.5 - y));
    const half = f32x4.sqrt(
      f32x4.pmax(f32x4.splat(0), f32x4.sub(f32x4.splat(radius * radius), f32x4.mul(rise, rise))),
    );
    const starts = i32x4.add(i32x4.mul(rows, i32x4.splat(stride)), i32x4.splat(indexOf(0, 0)));
    const firsts = i32x4.add(starts, firstsPast(f32x4.sub(f32x4.splat(x), half), limits));
    const ends = i32x4.add(starts, firstsPast(f32x4.add(f32x4.splat(x), half), limits));
    layRun(i32x4.extract_lane(firsts, 0), i32x4.extract_lane(ends, 0));
    layRun(i32x4.extract_lane(firsts, 1), i32x4.extract_lane(ends, 1));
    layRun(i32x4.extract_lane(firsts, 2), i32x4.extract_lane(ends, 2));
    layRun(i32x4.extract_lane(firsts, 3), i32x4.extract_lane(ends, 3));
  }
}

/** The lanes of each vector are a plug's left, bottom, right and top. */
function layPlugs(discs: Discs, seconds: f64): void {
  const half = f32(PLUG_HALF_WIDTH * cellsPerMetre);
  const sides = f32x4(-half, -half, half, half);
  const origin = f32x4(f32(field.originX), f32(field.originY), f32(field.originX), f32(field.originY));
  const limits = f32x4(f32(width), f32(height), f32(width), f32(height));
  const scale = f32x4.splat(f32(cellsPerMetre));
  for (let rod = discs.firstRod; rod < discs.endRod; rod++) {
    const a = endOfRod(discs, rod, 0);
    const b = endOfRod(discs, rod, 1);
    if ((load<u8>(discs.flags + a) | load<u8>(discs.flags + b)) === 0) continue;
    const start = v128.load_splat<u64>(discs.positions + (a << 3));
    const span = f32x4.sub(v128.load_splat<u64>(discs.positions + (b << 3)), start);
    const squares = f32x4.mul(span, span);
    if (
      !(f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) < LONGEST_PLUGGED * LONGEST_PLUGGED)
    )
      continue;
    const middle = f32x4.add(f32x4.sub(start, origin), f32x4.mul(span, f32x4.splat(0.5)));
    const box = firstsPast(f32x4.add(f32x4.mul(middle, scale), sides), limits);
    const columns = i32x4.extract_lane(box, 2) - i32x4.extract_lane(box, 0);
    const end = indexOf(0, i32x4.extract_lane(box, 3));
    noteShiftOf(discs, a, seconds);
    for (
      let first = indexOf(i32x4.extract_lane(box, 0), i32x4.extract_lane(box, 1));
      first < end;
      first += stride
    )
      layRun(first, first + columns);
  }
}
