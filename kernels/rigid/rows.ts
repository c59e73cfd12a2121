// A group of bodies with constraint rows between them, and its solution by projected Gauss–Seidel.
import { greater, within } from "../extremes";
import { Contact, ContactPoint } from "./box2d";
import { JointRecord, Mover, state } from "./state";

/** The solve ends once no row's speed changes by more than this share of the largest change in the first pass. */
const TOLERANCE: f64 = 1e-5;
/** The same, for a group of more than `FEW_MEMBERS`. Box2D's own solve takes up what is left. */
const CROWD_TOLERANCE: f64 = 5e-3;
const FEW_MEMBERS = 3;
/** The last passes follow no trend, so that the rows end within their bounds. */
const PLAIN_PASSES = 2;
/** Two rows whose determinant is less than this share of its most are too nearly one to be solved as a block. */
const LEAST_DETERMINANT: f64 = 1e-6;

/** Its speed is  d·(v_b − v_a) + lever_b·ω_b − lever_a·ω_a − target,  and an impulse λ acts along the same terms. */
@unmanaged
class Row {
  x: f64;
  y: f64;
  leverA: f64;
  leverB: f64;
  target: f64;
  /** The change of its speed for a unit of impulse. */
  softness: f64;
  impulse: f64;
  least: f64;
  most: f64;
  restitution: f64;
  /** For a row of friction, μ. Its bounds then follow from the `normals` rows before it. */
  friction: f64;
  /** Its speed before the solve. */
  startSpeed: f64;
  /** Its impulse before the last pass, and the direction in which the passes have been taking that. */
  lastImpulse: f64;
  trend: f64;
  a: Mover;
  b: Mover;
  joint: JointRecord;
  /** Where it keeps two shapes apart, in an impact. */
  contact: Contact;
  point: ContactPoint;
  normals: i32;
  /** It is solved together with the next. */
  isBlock: bool;
}

/** A body of the group, with its velocity before the solve. */
@unmanaged
class Member {
  velocityX: f64;
  velocityY: f64;
  spin: f64;
  mover: Mover;
}

export function beginGroup(): void {
  state.group++;
  state.members.count = 0;
  state.rows.count = 0;
}

export function rowAt(index: i32): Row {
  return state.rows.at<Row>(index);
}

export function memberAt(index: i32): Member {
  return state.members.at<Member>(index);
}

/** Whether a row can be given to it with no new member. What nothing can push needs no place. */
export function isInGroup(mover: Mover): bool {
  return mover.group === state.group || mover.inverseMass === 0;
}

export function join(mover: Mover): void {
  if (isInGroup(mover)) return;
  mover.group = state.group;
  const member = state.members.append<Member>();
  member.mover = mover;
  member.velocityX = mover.velocityX;
  member.velocityY = mover.velocityY;
  member.spin = mover.spin;
}

function couplingOf(first: Row, second: Row): f64 {
  const a = first.a;
  const b = first.b;
  return (
    (a.inverseMass + b.inverseMass) * (first.x * second.x + first.y * second.y) +
    a.inverseInertia * first.leverA * second.leverA +
    b.inverseInertia * first.leverB * second.leverB
  );
}

/** It pushes and pulls, until its bounds are set. The row is valid until the next is added. */
export function addRow(a: Mover, b: Mover, x: f64, y: f64, leverA: f64, leverB: f64): Row {
  const row = state.rows.append<Row>();
  memory.fill(changetype<usize>(row), 0, offsetof<Row>());
  row.a = a;
  row.b = b;
  row.x = x;
  row.y = y;
  row.leverA = leverA;
  row.leverB = leverB;
  row.least = -Infinity;
  row.most = Infinity;
  row.softness = couplingOf(row, row);
  return row;
}

export function speedOf(row: Row): f64 {
  const a = row.a;
  const b = row.b;
  return (
    row.x * (b.velocityX - a.velocityX) +
    row.y * (b.velocityY - a.velocityY) +
    row.leverB * b.spin -
    row.leverA * a.spin -
    row.target
  );
}

export function push(row: Row, impulse: f64): void {
  const a = row.a;
  const b = row.b;
  row.impulse += impulse;
  a.velocityX -= a.inverseMass * impulse * row.x;
  a.velocityY -= a.inverseMass * impulse * row.y;
  a.spin -= a.inverseInertia * impulse * row.leverA;
  b.velocityX += b.inverseMass * impulse * row.x;
  b.velocityY += b.inverseMass * impulse * row.y;
  b.spin += b.inverseInertia * impulse * row.leverB;
}

/** Returns by how much its speed changed. */
function solveRow(row: Row): f64 {
  if (row.softness === 0) return 0;
  const change = within(row.impulse - speedOf(row) / row.softness, row.least, row.most) - row.impulse;
  push(row, change);
  return abs(change) * row.softness;
}

/** Two rows with no upper bounds: K·Δλ = −speed, or one or both at their lower bound, whichever is consistent. */
function solveBlock(first: Row, second: Row): f64 {
  const coupling = couplingOf(first, second);
  const determinant = first.softness * second.softness - coupling * coupling;
  if (determinant <= LEAST_DETERMINANT * first.softness * second.softness)
    return solveRow(first) + solveRow(second);
  const speed1 = speedOf(first);
  const speed2 = speedOf(second);
  const least1 = first.least - first.impulse;
  const least2 = second.least - second.impulse;
  let change1 = (coupling * speed2 - second.softness * speed1) / determinant;
  let change2 = (coupling * speed1 - first.softness * speed2) / determinant;
  if (change1 < least1 || change2 < least2) {
    change2 = least2;
    change1 = greater(-(speed1 + coupling * least2) / first.softness, least1);
    if (speed2 + coupling * change1 + second.softness * least2 < 0) {
      change1 = least1;
      change2 = greater(-(speed2 + coupling * least1) / second.softness, least2);
    }
  }
  push(first, change1);
  push(second, change2);
  return abs(change1) * first.softness + abs(change2) * second.softness;
}

/**
 * Gauss–Seidel alone needs as many passes as one body outweighs the next. So each pass, which changed the impulses by d,
 * is followed by a step of nonsmooth conjugate gradients (Silcowitz and others, 2010). Returns |d|².
 *   β = |d|² / |d_before|²      λ += β·p      p = β·p + d
 */
function followTrend(before: f64): f64 {
  let size: f64 = 0;
  for (let index = 0; index < state.rows.count; index++) {
    const row = rowAt(index);
    size += row.softness * (row.impulse - row.lastImpulse) * (row.impulse - row.lastImpulse);
  }
  const ratio: f64 = size < before ? size / before : 0;
  for (let index = 0; index < state.rows.count; index++) {
    const row = rowAt(index);
    const step = ratio * row.trend;
    row.trend = step + row.impulse - row.lastImpulse;
    push(row, step);
    row.lastImpulse = row.impulse;
  }
  return size;
}

export function solveRows(mostPasses: i32): void {
  const count = state.rows.count;
  let enough: f64 = 0;
  let size: f64 = 0;
  for (let index = 0; index < count; index++) rowAt(index).lastImpulse = rowAt(index).impulse;
  for (let pass = 0; pass < mostPasses; pass++) {
    let change: f64 = 0;
    for (let index = 0; index < count; index++) {
      const row = rowAt(index);
      if (row.normals > 0) {
        row.most =
          row.friction * (rowAt(index - 1).impulse + (row.normals > 1 ? rowAt(index - 2).impulse : 0));
        row.least = -row.most;
      }
      change = greater(change, row.isBlock ? solveBlock(row, rowAt(++index)) : solveRow(row));
    }
    if (change <= enough) return;
    if (pass === 0) enough = change * (state.members.count > FEW_MEMBERS ? CROWD_TOLERANCE : TOLERANCE);
    if (pass < mostPasses - PLAIN_PASSES) size = followTrend(size);
  }
}

export { Member, Row };
