// Finds the pressure by letting sound cross the liquid, in short substeps. With Q the sum of the pressures so far, a
// face's velocity after n of them is  u = start + n·gain − mobility·ΔQ,  and each site takes
//   p ← max(p − k·Σ outward u, least),   Q ← Q + p + α·(p − p_before).
// The stiffness k = COURANT / Σ mobility is as great as is stable, whatever the densities and the walls are.
import { swellOf } from "./faces";
import { add, all, either, leftOf, mul, rightOf, scaled, sub } from "./lanes";
import { after, before, endNode, firstNode, leftFaces, lowerFaces, NODE_BYTES, Node, nodeAt } from "./nodes";
import { flow, stride } from "./state";

/** α damps the shortest waves. Stability needs COURANT · (1 + 2α) < 2. */
const SHORT_DAMPING: f32 = 0.1;
const COURANT: f32 = 1.6;

/** Without air to hold it together, liquid parts under this share of the weight of half a cell. */
const COHESION: f32 = 0.5;

/** Rows are taken through this many substeps at once, so that they stay in the cache. It is even. */
export const SUBSTEPS_IN_PASS: i32 = 8;

/** One node's equations, in which k is multiplied in. */
@unmanaged
export class Equation {
  /** Q, in two copies that take turns. */
  sum: v128;
  nextSum: v128;
  pressure: v128;
  least: v128;
  outflow: v128;
  outflowGain: v128;
  leftWeight: v128;
  rightWeight: v128;
  lowerWeight: v128;
  upperWeight: v128;
  above: usize;
  below: usize;
}

export const EQUATION_BYTES: i32 = 176;

let equations: usize = 0;

export function equationOf(node: usize): Equation {
  return changetype<Equation>(
    equations + (u32(node + NODE_BYTES - firstNode) / u32(NODE_BYTES)) * EQUATION_BYTES,
  );
}

/** At a surface, the air comes in rather than let the pressure fall below its own. */
function leastPressure(node: Node): v128 {
  const none = all(Infinity);
  const own = either(node.isOpen, node.borne, none);
  const left = leftOf(either(before(node).isOpen, before(node).borne, none), own);
  const right = rightOf(own, either(after(node).isOpen, after(node).borne, none));
  const lower = either(nodeAt(node.below).isOpen, nodeAt(node.below).borne, none);
  const upper = either(nodeAt(node.above).isOpen, nodeAt(node.above).borne, none);
  const air = f32x4.pmin(f32x4.pmin(left, right), f32x4.pmin(lower, upper));
  const parting = either(f32x4.eq(air, none), all(-flow.suction), air);
  const sunken = add(parting, f32x4.pmin(all(0), swellOf(node)));
  return v128.and(sub(sunken, scaled(node.mass, COHESION * flow.gravity)), node.isMember);
}

function setEquation(at: usize): void {
  const node = nodeAt(at);
  const equation = equationOf(at);
  const left = leftFaces(node);
  const next = leftFaces(after(node));
  const lower = lowerFaces(node);
  const upper = lowerFaces(nodeAt(node.above));
  const rightMobility = rightOf(left.mobility, next.mobility);
  const mobility = add(add(left.mobility, rightMobility), add(lower.mobility, upper.mobility));
  // A cell that is walled in gets the stiffness of one that is not.
  const usual = f32x4.div(all(flow.seconds / f32(flow.substeps) / 2), node.mass);
  const stiffness = v128.and(f32x4.div(all(COURANT), f32x4.pmax(mobility, usual)), node.isMember);
  equation.sum = equation.pressure = node.pressure;
  equation.least = leastPressure(node);
  equation.outflow = mul(
    stiffness,
    add(sub(rightOf(left.start, next.start), left.start), sub(upper.start, lower.start)),
  );
  equation.outflowGain = mul(
    stiffness,
    add(sub(rightOf(left.gain, next.gain), left.gain), sub(upper.gain, lower.gain)),
  );
  equation.leftWeight = mul(stiffness, left.mobility);
  equation.rightWeight = mul(stiffness, rightMobility);
  equation.lowerWeight = mul(stiffness, lower.mobility);
  equation.upperWeight = mul(stiffness, upper.mobility);
  equation.above = changetype<usize>(equationOf(node.above));
  equation.below = changetype<usize>(equationOf(node.below));
}

/** `from` is the offset of the copy of Q that is read: 0 in odd substeps, and 16 in even ones. */
function advance(first: usize, end: usize, substep: i32): void {
  const from = (~substep & 1) << 4;
  const count = all(f32(substep));
  let previous = v128.load(first - EQUATION_BYTES + from);
  let own = v128.load(first + from);
  for (let at = first; at < end; at += EQUATION_BYTES) {
    const equation = changetype<Equation>(at);
    const next = v128.load(at + from, EQUATION_BYTES);
    const across = add(
      mul(equation.leftWeight, sub(own, leftOf(previous, own))),
      mul(equation.rightWeight, sub(own, rightOf(own, next))),
    );
    const upward = add(
      mul(equation.lowerWeight, sub(own, v128.load(equation.below + from))),
      mul(equation.upperWeight, sub(own, v128.load(equation.above + from))),
    );
    const fall = add(add(equation.outflow, mul(count, equation.outflowGain)), add(across, upward));
    const pressure = f32x4.pmax(sub(equation.pressure, fall), equation.least);
    const change = sub(pressure, equation.pressure);
    equation.pressure = pressure;
    v128.store(at + (from ^ 16), add(add(own, pressure), scaled(change, SHORT_DAMPING)));
    previous = own;
    own = next;
  }
}

/** Lists the first equation of each row that has any, and then the end. Returns how many rows there are. */
function listRows(): i32 {
  let rows = 0;
  for (let at = firstNode, rowEnd = 0; at < endNode; at += NODE_BYTES) {
    const site = nodeAt(at).site;
    if (site < rowEnd) continue;
    rowEnd = site - (site % stride) + stride;
    store<usize>(flow.list + (rows++ << 2), changetype<usize>(equationOf(at)));
  }
  store<usize>(flow.list + (rows << 2), changetype<usize>(equationOf(endNode)));
  return rows;
}

/** Leaves each face's `end`, each equation's `pressure`, and in its `nextSum` the Q that gave those velocities. */
export function solvePressure(): void {
  equations = endNode + NODE_BYTES;
  memory.fill(equations, 0, EQUATION_BYTES);
  memory.fill(changetype<usize>(equationOf(endNode)), 0, EQUATION_BYTES);
  for (let at = firstNode; at < endNode; at += NODE_BYTES) setEquation(at);
  const rows = listRows();
  for (let done = 0; done < flow.substeps; done += SUBSTEPS_IN_PASS) {
    const depth = min(SUBSTEPS_IN_PASS, flow.substeps - done);
    // Each substep follows one row behind the one before it.
    for (let front = 0; front < rows + depth; front++) {
      for (let lag = max(0, front - rows + 1); lag < min(depth, front + 1); lag++) {
        const row = flow.list + ((front - lag) << 2);
        advance(load<usize>(row), load<usize>(row, 4), done + lag + 1);
      }
    }
  }
  for (let at = firstNode; at < endNode; at += NODE_BYTES) {
    const equation = equationOf(at);
    const sum = equation.nextSum;
    const left = leftFaces(nodeAt(at));
    const lower = lowerFaces(nodeAt(at));
    const leftSum = leftOf(equationOf(at - NODE_BYTES).nextSum, sum);
    const lowerSum = changetype<Equation>(equation.below).nextSum;
    left.end = sub(
      add(left.start, scaled(left.gain, f32(flow.substeps))),
      mul(left.mobility, sub(sum, leftSum)),
    );
    lower.end = sub(
      add(lower.start, scaled(lower.gain, f32(flow.substeps))),
      mul(lower.mobility, sub(sum, lowerSum)),
    );
  }
}
