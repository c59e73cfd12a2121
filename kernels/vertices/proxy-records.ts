// A proxy stands in for a body of another solver during one step. Its numbers are 64-bit, since it may outweigh
// a vertex a million times and must still feel that vertex's push.
import { state } from "./state";

@unmanaged
export class ProxyBody {
  /** The centre of mass and the turn at the start of the step. */
  x: f64;
  y: f64;
  cosine: f64;
  sine: f64;
  velocityX: f64;
  velocityY: f64;
  spin: f64;
  /** From gravity and from forces that are not copied as copied rows. */
  accelerationX: f64;
  accelerationY: f64;
  spinAcceleration: f64;
  inverseMass: f64;
  inverseInertia: f64;
  /** Since the start of the step. */
  movedX: f64;
  movedY: f64;
  turned: f64;
  /** The sum of what vertices have given it in this step. */
  impulseX: f64;
  impulseY: f64;
  angularImpulse: f64;
  /** Joules that those impulses have given it. */
  work: f64;
  /** N·s: the sum of the sizes of the pushes from masses and from vertices that are not water. */
  pressing: f64;
  /** kg·s: their masses, times how long they pushed. */
  pressers: f64;
  /** What it had been given, and its motion, as the last solver substep ended. */
  earlierImpulseX: f64;
  earlierImpulseY: f64;
  earlierAngularImpulse: f64;
  earlierVelocityX: f64;
  earlierVelocityY: f64;
  earlierSpin: f64;
  /** Whether a vertex has come near. */
  isTouched: f64;
  /** Whether one that has links has. */
  meetsLinks: f64;
  /** Whether the real body is deaf to all force. */
  isFixed: f64;
  /** Whether it also stays where it is, and does nothing to what it touches. Only on such a thing may a vertex sleep. */
  isScenery: f64;
}

/** A convex part of a proxy, in its frame. The corners follow; with none, it is a disc. */
@unmanaged
export class Piece {
  proxy: i32;
  /** The id of the entity that it is a part of. */
  owner: u32;
  layers: i32;
  stopsWater: i32;
  cornerCount: i32;
  friction: f32;
  /** A circle around the piece. */
  centerX: f32;
  centerY: f32;
  radius: f32;
}

/** A corner of a piece, and the edge from it to the next corner counter-clockwise. */
@unmanaged
export class Corner {
  x: f32;
  y: f32;
  normalX: f32;
  normalY: f32;
  /** Negative for a seam between two pieces, which must never push. */
  length: f32;
  /** The direction in which the outline arrives at the corner; zero unless the outline is convex there. */
  arrivalX: f32;
  arrivalY: f32;
}

/** One direction in which a hinge, motor or contact joints two proxies together. */
@unmanaged
export class CopiedRow {
  a: i32;
  b: i32;
  /** The speed that is held is n·(v_b − vₐ) + leverB·ω_b − leverA·ωₐ. */
  normalX: f64;
  normalY: f64;
  leverA: f64;
  leverB: f64;
  speed: f64;
  /** Metres that may be closed before it acts. It follows the motion, if it is not zero to begin with. */
  clearance: f64;
  /** m/s by which the speed gives way for each newton. */
  compliance: f64;
  leastForce: f64;
  mostForce: f64;
  /** If not zero, the force is instead limited to this times the force of the copied row before. */
  friction: f64;
  force: f64;
  /** N·s: the sum of that force over the step. */
  impulse: f64;
}

/** A vertex near a piece. They are apart while gap + n·(d − moved) − lever·turned ≥ 0. */
@unmanaged
export class Contact {
  vertex: i32;
  proxy: i32;
  owner: u32;
  /** The number of another contact that faces this one across the vertex, or −1. */
  opposite: i32;
  /** The number of the vertex's contact before this one, or −1. */
  previous: i32;
  /** Whether a joint or a cable holds the vertex. */
  isHeld: i32;
  /** Whether it leads out of a tangle. */
  isSteered: i32;
  /** Newtons with which a tangle helps to undo its overlap, if it is not steered. */
  nudgeForce: f64;
  normalX: f64;
  normalY: f64;
  /** r × n and r × t, for r from the centre of mass to the vertex and t the normal turned counter-clockwise. */
  lever: f64;
  tangentLever: f64;
  gap: f64;
  friction: f64;
  /** In one solver substep. A powder yields at this. */
  mostImpulse: f64;
  /** The most that may be spent on undoing an overlap, as against stopping it from growing. */
  recoveryImpulse: f64;
  /** m/s: the fastest that it is undone. */
  recoverySpeed: f64;
  /** The gap below which the vertex is put back, whatever presses it. */
  leastGap: f64;
  /** How much of a flat wall the piece is, to water. Small discs that each counted in full would make it boil. */
  wallShare: f64;
  normalMass: f64;
  tangentMass: f64;
  /** On the vertex, in one solver substep. */
  normalImpulse: f64;
  tangentImpulse: f64;
  /** What a particle's pressure last gave the proxy, against the normal. */
  pressureImpulse: f64;
  /** Between this proxy and that of the opposite contact: along this one's normal, along that one's, and across. */
  pinchImpulse: f64;
  oppositeImpulse: f64;
  pinchFriction: f64;
  /** What a pinch bears in this contact's place. It adds to the contact's grip. */
  pinchLoad: f64;
}

/** Metres between a vertex's rim and the piece, once the vertex has moved by x, y. */
export function gapOf(contact: Contact, x: f64, y: f64): f64 {
  const proxy = proxyAt(contact.proxy);
  return (
    contact.gap +
    contact.normalX * (x - proxy.movedX) +
    contact.normalY * (y - proxy.movedY) -
    contact.lever * proxy.turned
  );
}

export function presentGap(contact: Contact): f64 {
  const motion = state().motions + (contact.vertex << 4);
  return gapOf(contact, load<f32>(motion), load<f32>(motion, 4));
}

/** A mass of a spring model is the one thing that moves and cannot turn. */
export function isMass(proxy: ProxyBody): bool {
  return proxy.inverseInertia === 0 && proxy.inverseMass > 0;
}

export function kick(proxy: ProxyBody, x: f64, y: f64, angular: f64): void {
  // Zero times an impulse that has run away is no number, and would spread through the ground to all that lies on it.
  if (proxy.isFixed !== 0) return;
  proxy.velocityX += x * proxy.inverseMass;
  proxy.velocityY += y * proxy.inverseMass;
  proxy.spin += angular * proxy.inverseInertia;
}

/** A kick from a vertex, which the real body is to get too. */
export function strike(proxy: ProxyBody, x: f64, y: f64, angular: f64): void {
  // Writing to the ground would make each of its many contacts wait for the one before.
  if (proxy.isFixed !== 0) return;
  kick(proxy, x, y, angular);
  proxy.impulseX += x;
  proxy.impulseY += y;
  proxy.angularImpulse += angular;
}

/** For a vertex or a mass that pushes a proxy with so many newtons. */
export function notePressing(proxy: ProxyBody, force: f64, inverseMass: f64, seconds: f64): void {
  if (force === 0) return;
  proxy.pressing += force * seconds;
  proxy.pressers += seconds / inverseMass;
}

export function proxyAt(index: i32): ProxyBody {
  return changetype<ProxyBody>(state().proxies + index * offsetof<ProxyBody>());
}

export function copiedRowAt(index: i32): CopiedRow {
  return changetype<CopiedRow>(state().copiedRows + index * offsetof<CopiedRow>());
}

export function contactAt(index: i32): Contact {
  return changetype<Contact>(state().contacts + index * offsetof<Contact>());
}

/** The address just past a piece's last corner is that of the next piece. */
export function cornerAt(piece: Piece, index: i32): Corner {
  return changetype<Corner>(changetype<usize>(piece) + offsetof<Piece>() + index * offsetof<Corner>());
}
