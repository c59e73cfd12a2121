// A copy of the vertices and water particles, or of a model's masses, and the run of them that is being worked on.
import { columnOf, rowOf } from "./field";

/** Metres. A rod this short is plugged with a square at its middle, so that an object holds sand as it holds vertices. */
export const LONGEST_PLUGGED: f64 = 0.2;

@unmanaged
export class Discs {
  /** Pairs of 32-bit floats for each disc, in SI units. `forces` is a result. */
  positions: usize;
  velocities: usize;
  forces: usize;
  /** A byte for each disc: scratch, or a result. */
  flags: usize;
  /** Pairs of disc numbers. */
  rods: usize;
  /** The run: discs that are alike, and the rods between them. */
  first: i32;
  end: i32;
  firstRod: i32;
  endRod: i32;
  isWater: i32;
  isWettable: i32;
  /** In SI units. `width` is the surface that a lone disc shows to each side. */
  radius: f64;
  width: f64;
  mass: f64;
}

export function firstOf(pairs: usize, index: i32): f64 {
  return load<f32>(pairs + (index << 3));
}

export function secondOf(pairs: usize, index: i32): f64 {
  return load<f32>(pairs + (index << 3), 4);
}

export function columnOfDisc(discs: Discs, disc: i32): f64 {
  return columnOf(firstOf(discs.positions, disc));
}

export function rowOfDisc(discs: Discs, disc: i32): f64 {
  return rowOf(secondOf(discs.positions, disc));
}

export function endOfRod(discs: Discs, rod: i32, end: i32): i32 {
  return load<i32>(discs.rods + (rod << 3) + (end << 2));
}
