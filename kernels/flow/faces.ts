// The velocities between sites. A face moves with the halves of the two cells that it parts:
//   (m₁ + m₂)·du/dt = p₁ − p₂ − (m₁ + m₂)·g.
// An open site has the air's pressure. A wall pushes back with the pressure that it bore in the last step, so a light
// thing gives way only to changes in it. Held rigid, it would be thrown back harder in each step.
import { add, all, capped, either, leftOf, maskOf, mul, scaled, sub } from "./lanes";
import {
  before,
  bitsAt,
  endNode,
  Faces,
  firstNode,
  HEAVIEST_MOVING,
  leftFaces,
  lowerFaces,
  NODE_BYTES,
  Node,
  nodeAt,
} from "./nodes";
import { flow } from "./state";

/** Keeps 0 / 0 away from the faces that no member has. */
const LEAST_MASS: f32 = 1e-12;

/** Cells by which a surface can lie above or below the top of its cell. */
const MOST_SWELL: f32 = 1;

/** s/m, and N·s/m². */
const CUSHION: f32 = 1.5;
const MOST_CUSHION: f32 = 25;

/** `push` is the known part of p₁ − p₂. */
function setFaces(
  faces: Faces,
  isUsed: v128,
  firstMass: v128,
  secondMass: v128,
  momentum: v128,
  push: v128,
): void {
  const inverse = v128.and(f32x4.div(all(1), add(add(firstMass, secondMass), all(LEAST_MASS))), isUsed);
  faces.start = mul(momentum, inverse);
  faces.mobility = scaled(inverse, flow.seconds / f32(flow.substeps));
  faces.gain = mul(v128.and(push, isUsed), faces.mobility);
}

/** What presses from the first site on the second, if the first is no member. */
function pressureFrom(isMember: v128, isOpen: v128, air: v128, feltBySecond: v128): v128 {
  return v128.andnot(either(isOpen, air, feltBySecond), isMember);
}

/** N/m under half of each member, as far as it is borne. */
function halfHead(node: Node): v128 {
  return v128.and(scaled(mul(node.mass, node.borne), flow.gravity), node.isMember);
}

/**
 * N/m on top of each member that has open space above it. Its surface lies higher by what is due to cross that face,
 * so a row that is partly filled can be level.
 */
export function swellOf(node: Node): v128 {
  return v128.and(mul(halfHead(node), scaled(capped(node.dueUp, MOST_SWELL), 2)), nodeAt(node.above).isOpen);
}

/** There is none on a thing that moves, so that a deck drains. */
function rimOf(node: Node): v128 {
  const below = nodeAt(node.below);
  const isOnDeck = v128.andnot(
    f32x4.le(below.mass, all(HEAVIEST_MOVING)),
    v128.or(below.isMember, below.isOpen),
  );
  return v128.andnot(add(halfHead(node), swellOf(node)), isOnDeck);
}

/** The side of a step that is one cell high bears its own pressure, as if by surface tension. So puddles have edges. */
function setLeftFaces(node: Node): void {
  const left = before(node);
  const isMember = leftOf(left.isMember, node.isMember);
  const mass = leftOf(left.mass, node.mass);
  const rim = rimOf(node);
  const air = add(leftOf(left.borne, node.borne), rim);
  const fromLeft = pressureFrom(isMember, leftOf(left.isOpen, node.isOpen), air, node.felt);
  const ownAir = add(node.borne, leftOf(rimOf(left), rim));
  const fromRight = pressureFrom(node.isMember, node.isOpen, ownAir, leftOf(left.felt, node.felt));
  const momentum = add(mul(mass, leftOf(left.velocityX, node.velocityX)), mul(node.mass, node.velocityX));
  setFaces(
    leftFaces(node),
    v128.or(isMember, node.isMember),
    mass,
    node.mass,
    momentum,
    sub(fromLeft, fromRight),
  );
}

/**
 * The air learns of a rising surface late, in whole cells, which would feed a trapped pocket's swinging for ever. So
 * liquid that rises into such air meets a pressure of  min(CUSHION · |gauge|, MOST_CUSHION) · speed.  This is the
 * mass at rest that takes as much from it in a step.
 */
function cushionOver(below: Node, node: Node): v128 {
  const rises = v128.and(maskOf(bitsAt(flow.liquid, below.site)), f32x4.gt(below.velocityY, all(0)));
  const resistance = f32x4.pmin(scaled(f32x4.abs(node.borne), CUSHION), all(MOST_CUSHION));
  return v128.and(scaled(resistance, flow.seconds), v128.and(rises, node.isOpen));
}

function setLowerFaces(node: Node): void {
  const below = nodeAt(node.below);
  const fromBelow = pressureFrom(below.isMember, below.isOpen, below.borne, node.felt);
  const air = add(node.borne, swellOf(below));
  const fromAbove = pressureFrom(node.isMember, node.isOpen, air, below.felt);
  const falls = v128.and(v128.or(below.isMember, below.isOpen), v128.or(node.isMember, node.isOpen));
  const weight = v128.and(scaled(add(below.mass, node.mass), flow.gravity), falls);
  const momentum = add(mul(below.mass, below.velocityY), mul(node.mass, node.velocityY));
  const push = sub(sub(fromBelow, fromAbove), weight);
  setFaces(
    lowerFaces(node),
    v128.or(below.isMember, node.isMember),
    below.mass,
    add(node.mass, cushionOver(below, node)),
    momentum,
    push,
  );
}

export function prepareFaces(): void {
  for (let at = firstNode; at < endNode; at += NODE_BYTES) {
    setLeftFaces(nodeAt(at));
    setLowerFaces(nodeAt(at));
  }
}
