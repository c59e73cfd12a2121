// An impact that is hard enough to break a shape is reported as a blow. As a rule it does not take place, and its bodies
// wait for the shards; see pauses.ts. Otherwise it does not bounce, and the energy that it loses pays for the cracks.
import { greater, lesser } from "../extremes";
import { Contact } from "./box2d";
import { memberAt, rowAt } from "./rows";
import { state, surfaceOf, Word } from "./state";
import { METRE, METRE_A_SECOND, SECOND } from "./units";

const JOULE: f64 = METRE_A_SECOND * METRE_A_SECOND;
/** Of the shapes that one impact could break, those give way that it overloads by this share of the worst. */
const LIKE_OVERLOAD: f64 = 0.5;

/** For the solver to read, in SI units. */
@unmanaged
export class Blow {
  shapeHandle: f64;
  x: f64;
  y: f64;
  energy: f64;
  /** A number that the blows of one impact share. */
  impact: f64;
  /** Its impact's kicks, and the energy that they would take in all. */
  firstKick: f64;
  kickCount: f64;
  loss: f64;
}

/** What a body's motion would change by, if the impact were to stop the approach. In SI units too. */
@unmanaged
export class Kick {
  bodyHandle: f64;
  x: f64;
  y: f64;
  spin: f64;
}

/** The energy of the gentlest blow that breaks one of its shapes. */
export function strengthOf(contact: Contact): f64 {
  return min(surfaceOf(contact.shapeIdA).strength, surfaceOf(contact.shapeIdB).strength);
}

/** The impulse that the solved rows pass through a contact. */
function impulseThrough(contact: Contact): f64 {
  let impulse: f64 = 0;
  for (let index = 0; index < state.rows.count; index++)
    if (rowAt(index).contact === contact) impulse += rowAt(index).impulse;
  return impulse;
}

function watchedAt(index: i32): Contact {
  return changetype<Contact>(state.watched.at<Word>(index).value);
}

function addBlow(contact: Contact, shapeId: i32, energy: f64, loss: f64): void {
  const blow = state.blows.append<Blow>();
  const impulse = impulseThrough(contact);
  blow.shapeHandle = shapeId + 1;
  blow.impact = state.group;
  blow.x = 0;
  blow.y = 0;
  for (let index = 0; index < state.rows.count; index++) {
    const row = rowAt(index);
    if (row.contact !== contact) continue;
    blow.x += (row.point.x * row.impulse) / (impulse * METRE);
    blow.y += (row.point.y * row.impulse) / (impulse * METRE);
  }
  blow.energy = energy / JOULE;
  blow.firstKick = state.kicks.count;
  blow.kickCount = 0;
  blow.loss = loss / JOULE;
}

/** Whether a shape that cannot move is among the blows from this index on. It would stop what strikes it dead. */
export function breaksScenery(firstBlow: i32): bool {
  for (let index = firstBlow; index < state.blows.count; index++) {
    const shape = state.world.shape(i32(state.blows.at<Blow>(index).shapeHandle) - 1);
    if (state.world.simOf(shape.bodyId).inverseMass === 0) return true;
  }
  return false;
}

/** For an impact that is put off, whose blows begin at this index. */
export function addKicks(firstBlow: i32): void {
  for (let index = firstBlow; index < state.blows.count; index++)
    state.blows.at<Blow>(index).kickCount = state.members.count;
  for (let index = 0; index < state.members.count; index++) {
    const member = memberAt(index);
    const kick = state.kicks.append<Kick>();
    kick.bodyHandle = member.mover.bodyId + 1;
    kick.x = (member.mover.velocityX - member.velocityX) / METRE_A_SECOND;
    kick.y = (member.mover.velocityY - member.velocityY) / METRE_A_SECOND;
    kick.spin = (member.mover.spin - member.spin) * SECOND;
  }
}

/**
 * Call it once the rows have stopped the approach. Returns whether the impact breaks anything. Stopping takes the
 * energy −½·Σ λ·u. A contact that passes the impulse λ bears ½·λ·u of that, for the fastest approach u of the group,
 * so a blow also breaks what lies under the thing that it strikes.
 */
export function noticeBlows(): bool {
  let weakest: f64 = Infinity;
  for (let index = 0; index < state.watched.count; index++)
    weakest = lesser(weakest, strengthOf(watchedAt(index)));
  if (weakest === Infinity) return false;
  let loss: f64 = 0;
  let approach: f64 = 0;
  for (let index = 0; index < state.rows.count; index++) {
    const row = rowAt(index);
    loss -= (row.impulse * row.startSpeed) / 2;
    if (changetype<usize>(row.contact) !== 0) approach = greater(approach, -row.startSpeed);
  }
  if (!(loss > weakest)) return false;
  let worst: f64 = 0;
  for (let index = 0; index < state.watched.count; index++) {
    const contact = watchedAt(index);
    worst = greater(worst, lesser(loss, (impulseThrough(contact) * approach) / 2) / strengthOf(contact));
  }
  if (!(worst > 1)) return false;
  const least = greater(1, LIKE_OVERLOAD * worst);
  for (let index = 0; index < state.watched.count; index++) {
    const contact = watchedAt(index);
    const energy = lesser(loss, (impulseThrough(contact) * approach) / 2);
    if (energy / surfaceOf(contact.shapeIdA).strength > least)
      addBlow(contact, contact.shapeIdA, energy, loss);
    if (energy / surfaceOf(contact.shapeIdB).strength > least)
      addBlow(contact, contact.shapeIdB, energy, loss);
  }
  return true;
}
