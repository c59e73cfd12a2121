// Vertices that lie too deep in a proxy. Those that were drawn there are eased out, and those that are squeezed are
// never let through.
import { greater, lesser } from "../extremes";
import { Contact, contactAt, isMass, presentGap, proxyAt } from "./proxy-records";
import { FIRST_ROD_GROUP, loadFloat, loadInteger, RADIUS, state, storeFloat, storeInteger } from "./state";
import { TANGLED_OVERLAP } from "./tangles";

/** Metres. Undoing an overlap this small stores next to no energy in rods. */
export const SLIGHT_OVERLAP: f64 = 0.001;
/**
 * m/s²: the most with which a vertex is pushed out of a deeper one. Vertices of one object may be pushed opposite ways,
 * and any more would wind up its rods, or the springs of a mass. A free vertex has none to wind up, and must make way against deep water.
 */
export const TIED_PUSH_OUT: f64 = 60;
const FREE_PUSH_OUT: f64 = 3000;
/** Metres. A vertex is never pressed deeper than this, so its centre stays outside. */
const DEEPEST_OVERLAP: f64 = 0.04;
/** Metres. A moving proxy carries a vertex no farther, for a wall that is farther off has no contact to stop it. */
const FARTHEST_CARRY: f64 = 0.06;

/** m/s at which an overlap is undone, so that nothing is launched. */
const PUSH_OUT_SPEED: f64 = 0.5;
/** m/s, for a tied vertex that a blow has pressed in. That is undone against any load, or each tremor would press it deeper. */
const CREEP_OUT_SPEED: f64 = 0.15;

/** A contact that bore more than this share of its gentle push is loaded. */
export const LOADED: f64 = 0.9;

/** Call it once the contacts are found. A vertex that is too deep after an edit, and was not being pushed back, was put there. */
export function noteEmbeddings(): void {
  const embeddings = state().embeddings;
  const marks = state().lastContacts;
  const contactCount = state().contactCount;
  for (let index = 0; index < contactCount; index++) storeInteger(marks, contactAt(index).vertex, 0);
  for (let index = 0; index < contactCount; index++) {
    const contact = contactAt(index);
    const mayBeNew = state().watchesForTangles !== 0 && contact.normalImpulse === 0;
    const mayBeEmbedded = mayBeNew || loadInteger(embeddings, contact.vertex) !== 0;
    if (mayBeEmbedded && presentGap(contact) < -TANGLED_OVERLAP) storeInteger(marks, contact.vertex, 1);
  }
  for (let index = 0; index < contactCount; index++)
    storeInteger(embeddings, contactAt(index).vertex, loadInteger(marks, contactAt(index).vertex));
}

/** Call it once the contact is weighed. */
export function allowForOverlap(contact: Contact): void {
  contact.recoverySpeed = PUSH_OUT_SPEED;
  if (contact.isSteered) {
    contact.recoveryImpulse = Infinity;
    contact.leastGap = -Infinity;
    return;
  }
  const gap = presentGap(contact);
  const proxy = proxyAt(contact.proxy);
  const hasRods = loadInteger(state().groups, contact.vertex) >= FIRST_ROD_GROUP;
  const isTied = hasRods || contact.isHeld !== 0 || isMass(proxy);
  const gentle = contact.normalMass * (isTied ? TIED_PUSH_OUT : FREE_PUSH_OUT) * state().substepSeconds;
  contact.recoveryImpulse = Infinity;
  if (isTied && gap < -SLIGHT_OVERLAP) {
    const isLoaded = gap > -RADIUS && contact.normalImpulse > LOADED * gentle;
    if (isLoaded && loadInteger(state().embeddings, contact.vertex) === 0)
      contact.recoverySpeed = CREEP_OUT_SPEED;
    else contact.recoveryImpulse = greater(gentle, contact.nudgeForce * state().substepSeconds);
  }
  contact.leastGap = contact.mostImpulse < Infinity ? -Infinity : lesser(gap, -DEEPEST_OVERLAP);
  // A light proxy gives way instead. It could not have done the work of straining the rods.
  if (isTied && proxy.inverseMass > loadFloat(state().inverseMasses, contact.vertex))
    contact.leastGap = -Infinity;
  if (gap > -RADIUS) return;
  // Its centre is inside, so it was put there. It must be free to go deeper, for its object may leave by the far side.
  contact.mostImpulse = lesser(contact.mostImpulse, gentle);
  contact.normalImpulse = lesser(contact.normalImpulse, gentle);
  contact.leastGap = -Infinity;
  contact.friction = 0;
  contact.tangentImpulse = 0;
}

/** Puts back each vertex that has been pressed too deep, and gives it no speed. Fixed proxies have the last word. */
export function keepOutside(isStepOver: bool): void {
  const count = state().contactCount;
  let hasMoved = false;
  for (let index = 0; index < count; index++) if (putBack(contactAt(index), isStepOver)) hasMoved = true;
  if (!hasMoved) return;
  for (let index = 0; index < count; index++)
    if (proxyAt(contactAt(index).proxy).isFixed !== 0) putBack(contactAt(index), isStepOver);
}

function putBack(contact: Contact, isStepOver: bool): bool {
  const farthest = proxyAt(contact.proxy).isFixed !== 0 ? Infinity : FARTHEST_CARRY;
  const depth = lesser(contact.leastGap - presentGap(contact), farthest);
  if (!(depth > 0) || loadFloat(state().inverseMasses, contact.vertex) === 0) return false;
  const x = f32(depth * contact.normalX);
  const y = f32(depth * contact.normalY);
  const motion = state().motions + (contact.vertex << 4);
  v128.store(motion, f32x4.add(v128.load(motion), f32x4(x, y, x, y)));
  if (!isStepOver) return true;
  const positions = state().positions;
  storeFloat(positions, 2 * contact.vertex, loadFloat(positions, 2 * contact.vertex) + x);
  storeFloat(positions, 2 * contact.vertex + 1, loadFloat(positions, 2 * contact.vertex + 1) + y);
  return true;
}
