// Liquid has no gaps, so one cell can move only if a whole chain of them does. A route is such a chain: from one free
// surface to another, or round an eddy. Each member's site keeps count of what should have crossed its four faces and
// has not. A route always takes the face that is owed most, as in a rotor-router walk, so whole cells follow the flow
// with an error that stays near one. Cells are only ever permuted, so none is lost.
import { stir } from "./rest";
import {
  cellAt,
  clearBit,
  copyRecord,
  duesAt,
  flow,
  hasBit,
  isInside,
  isMember,
  motionAt,
  noteChange,
  setBit,
  stressAt,
  stride,
} from "./state";

/** Cells that should have left a site by one side; less than 0 if they should have come in. */
export function dueOut(site: i32, side: i32): f32 {
  return load<f32>(changetype<usize>(duesAt(site)) + (side << 2));
}

export function addDue(site: i32, side: i32, cells: f32): void {
  store<f32>(changetype<usize>(duesAt(site)) + (side << 2), dueOut(site, side) + cells);
}

export function speedToward(site: i32, side: i32): f32 {
  const speed = load<f32>(changetype<usize>(motionAt(site)) + ((side & 1) << 2));
  return side & 2 ? -speed : speed;
}

/** Both parts of a velocity, as one number. */
export function velocityAt(site: i32): u64 {
  return load<u64>(changetype<usize>(motionAt(site)));
}

/** Puts a cell at a site that it has reached by moving toward a side. */
export function arrive(site: i32, cell: i32, velocity: u64, toward: i32): void {
  store<u64>(changetype<usize>(motionAt(site)), velocity);
  addDue(site, toward ^ 2, 1);
  // One cell that takes the place of its like changes nothing for the sand kernel.
  if (load<i32>(cellAt(site)) === cell) return;
  store<i32>(cellAt(site), cell);
  noteChange(site);
}

export function moveMember(from: i32, to: i32, toward: i32): void {
  addDue(from, toward, -1);
  arrive(to, load<i32>(cellAt(from)), velocityAt(from), toward);
}

export function isFree(site: i32): bool {
  return hasBit(flow.open, site) && !isMember(site);
}

/**
 * A free site has been filled from the one beside it, by a move toward a side. It takes after that site, and what is
 * due along the move passes straight through it. Beyond an open border, the cell is lost.
 */
export function occupy(site: i32, from: i32, toward: i32): void {
  if (!isInside(site)) {
    store<i32>(cellAt(site), 0);
    return;
  }
  const along = dueOut(from, toward);
  const across = (dueOut(from, toward ^ 1) - dueOut(from, toward ^ 3)) / 2;
  const dues = changetype<usize>(duesAt(site));
  store<f32>(dues + (toward << 2), along);
  store<f32>(dues + ((toward ^ 2) << 2), -along);
  store<f32>(dues + ((toward ^ 1) << 2), across);
  store<f32>(dues + ((toward ^ 3) << 2), -across);
  copyRecord(stressAt(site), stressAt(from));
  setBit(flow.members, site);
  setBit(flow.awake, site);
  clearBit(flow.open, site);
  stir(site);
}

/** Leaves gas or the vacuum at the site of a member that has gone. */
export function vacate(site: i32, cell: i32): void {
  store<i32>(cellAt(site), cell);
  noteChange(site);
  clearBit(flow.members, site);
  clearBit(flow.awake, site);
  setBit(flow.open, site);
  stir(site);
  stir(site - stride);
  stir(site + stride);
}
