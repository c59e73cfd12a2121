// Water seeps into a slit between two bodies, such as that under a box on the bottom. A particle is too large to, and one
// layer of them presses too little, so a boat would stay in its dock as the water rose. A slit is found as a chain of
// particles that are near both bodies, and is pressed open by the mean of the pressures outside its ends:  F = P·length
import { within } from "../extremes";
import { cellOf, keyOf } from "./grid";
import { NO_CONTACT } from "./pinches";
import { Contact, contactAt, presentGap, proxyAt, strike } from "./proxy-records";
import { DIAMETER, loadInteger, placeOf, RADIUS, state } from "./state";
import { PRESSURE_INTERVAL, pressureSeconds, steadyPressureOf } from "./water";
import { SUPPORT } from "./water-search";

/** Metres. A particle has a contact with each wall that is this near, so that a slit is found until two layers fill it. */
export const SLIT_RANGE: f64 = 0.08;
/** Any more are passed over, since each is tried against all others. */
export const MOST_WEDGES: i32 = 512;
const NONE: i32 = -1;

/** Metres: the least length of Σ (1 − r/SUPPORT)·(xᵢ − xⱼ) beside a hollow. One neighbour alone gives twice this. */
const LEAST_LACK: f64 = 0.025;
/** A direction leads to a point if it is within the angle that has this cosine. */
const LEADING_COSINE: f64 = 0.3;
/** Metres. Particles that are nearer have no room for another between them. */
const SHORTEST_HOLLOW: f64 = 0.18;
/** Metres beyond a slit's end, and as far aside, at which its pressure is read. The layers beside a wall do not show it truly. */
const GAUGE_OFFSET: f64 = 0.25;
/** The weight of the water between there and the slit adds no more than this many times the reading, as it may be falling freely. */
const MOST_HEAD: f64 = 4;

/** Metres. Normals that miss a body's centre by less are those of a circle. */
const ROUND_LEVER: f64 = 1e-4;

/** A particle that is near two bodies. */
@unmanaged
export class Wedge {
  vertex: i32;
  /** The proxies. b is never fixed, and has the higher number if both move. */
  a: i32;
  b: i32;
  /** The same as a, but the same for all that are fixed. */
  rank: i32;
  x: f64;
  y: f64;
  /** The direction in which it has no neighbours, or zero. */
  openX: f64;
  openY: f64;
  /** The point of b that is nearest to it. */
  footX: f64;
  footY: f64;
  /** Along the slit, with b on the left. Its length is up to 2. */
  onwardX: f64;
  onwardY: f64;
  /** The wedges before and after it in its chain. */
  previous: i32;
  next: i32;
  /** For the first of a chain: the last, and where the run of b's contacts starts. */
  last: i32;
  firstContact: i32;
  /** N/m, for the first and the last. */
  pressure: f64;
  /** Metres by which b's normal here misses its centre of mass. */
  lever: f64;
}

/** The results of `sample`. */
let lackX: f64 = 0;
let lackY: f64 = 0;
let sampleCount: f64 = 0;
let sumX: f64 = 0;
let sumY: f64 = 0;
let sumOfPressures: f64 = 0;

function wedgeAt(index: i32): Wedge {
  return changetype<Wedge>(state().wedges + index * offsetof<Wedge>());
}

/** Call it once in a pass, when the contacts are weighed. */
export function findSlits(): void {
  state().wedgeCount = 0;
  for (let index = 0; index < state().contactCount; index++) {
    const contact = contactAt(index);
    if (contact.vertex < state().firstWater || contact.mostImpulse < Infinity) continue;
    for (let other = contact.previous; other !== NO_CONTACT; other = contactAt(other).previous) {
      if (rankOf(contact) > rankOf(contactAt(other))) addWedge(contactAt(other), contact, index);
      else if (rankOf(contact) < rankOf(contactAt(other))) addWedge(contact, contactAt(other), other);
    }
  }
  const count = state().wedgeCount;
  for (let index = 0; index < count; index++) link(index);
  for (let index = 0; index < count; index++)
    if (wedgeAt(index).previous === NONE && wedgeAt(index).next !== NONE) measureSlit(wedgeAt(index));
}

function rankOf(contact: Contact): i32 {
  return proxyAt(contact.proxy).isFixed !== 0 ? -1 : contact.proxy;
}

function addWedge(onA: Contact, onB: Contact, contactOnB: i32): void {
  if (onA.wallShare < 1 || onB.wallShare < 1 || state().wedgeCount === MOST_WEDGES) return;
  const wedge = wedgeAt(state().wedgeCount++);
  wedge.vertex = onA.vertex;
  wedge.a = onA.proxy;
  wedge.b = onB.proxy;
  wedge.rank = rankOf(onA);
  wedge.x = placeOf(onA.vertex, 0);
  wedge.y = placeOf(onA.vertex, 1);
  wedge.footX = footOf(onB, 0);
  wedge.footY = footOf(onB, 1);
  wedge.onwardX = onA.normalY - onB.normalY;
  wedge.onwardY = onB.normalX - onA.normalX;
  wedge.lever = onB.lever;
  wedge.previous = wedge.next = wedge.last = NONE;
  wedge.firstContact = contactOnB;
  sample(wedge.x, wedge.y);
  const lack = sqrt(lackX * lackX + lackY * lackY);
  wedge.openX = lack > LEAST_LACK ? lackX / lack : 0;
  wedge.openY = lack > LEAST_LACK ? lackY / lack : 0;
}

/** Of the point of the proxy that is nearest to the particle. */
function footOf(contact: Contact, axis: i32): f64 {
  const normal = axis === 0 ? contact.normalX : contact.normalY;
  return placeOf(contact.vertex, axis) - normal * (presentGap(contact) + RADIUS);
}

/** Goes through the particles within `SUPPORT` of a point. */
function sample(x: f64, y: f64): void {
  lackX = lackY = sampleCount = sumX = sumY = sumOfPressures = 0;
  for (let row = -1; row <= 1; row++) {
    const key = keyOf(cellOf(f32(x)) - 1, cellOf(f32(y)) + row);
    const stop = loadInteger(state().keyStarts, key + 3);
    for (let slot = loadInteger(state().keyStarts, key); slot < stop; slot++) {
      const vertex = loadInteger(state().sortedVertices, slot);
      if (vertex < state().firstWater) continue;
      const offsetX = x - placeOf(vertex, 0);
      const offsetY = y - placeOf(vertex, 1);
      const weight = 1 - sqrt(offsetX * offsetX + offsetY * offsetY) / SUPPORT;
      if (!(weight > 0)) continue;
      lackX += weight * offsetX;
      lackY += weight * offsetY;
      sampleCount += 1;
      sumX += x - offsetX;
      sumY += y - offsetY;
      sumOfPressures += steadyPressureOf(vertex);
    }
  }
}

/** Links a wedge to the nearest one onward, if there is nothing between them, or a hollow. No two link to the same one. */
function link(index: i32): void {
  const wedge = wedgeAt(index);
  let nearest = NONE;
  let least: f64 = Infinity;
  for (let candidate = 0; candidate < state().wedgeCount; candidate++) {
    const other = wedgeAt(candidate);
    if (other.b !== wedge.b || other.rank !== wedge.rank) continue;
    const x = other.x - wedge.x;
    const y = other.y - wedge.y;
    const distance = sqrt(x * x + y * y);
    const onward = min(x * wedge.onwardX + y * wedge.onwardY, x * other.onwardX + y * other.onwardY);
    if (!(onward > LEADING_COSINE * distance && distance < least)) continue;
    const facing = min(x * wedge.openX + y * wedge.openY, -x * other.openX - y * other.openY);
    nearest = distance < SHORTEST_HOLLOW || facing > LEADING_COSINE * distance ? candidate : NONE;
    least = distance;
  }
  if (nearest === NONE || wedgeAt(nearest).previous !== NONE) return;
  wedge.next = nearest;
  wedgeAt(nearest).previous = index;
}

function measureSlit(first: Wedge): void {
  let index = first.next;
  while (wedgeAt(index).next !== NONE) index = wedgeAt(index).next;
  const last = wedgeAt(index);
  const x = last.footX - first.footX;
  const y = last.footY - first.footY;
  const length = sqrt(x * x + y * y);
  if (!(length > DIAMETER)) return;
  first.pressure = pressureAt(first, (-x - y) / length, (x - y) / length);
  last.pressure = pressureAt(last, (x - y) / length, (x + y) / length);
  if (first.pressure + last.pressure > 0) first.last = index;
  while (first.firstContact > 0 && contactAt(first.firstContact - 1).proxy === first.b) first.firstContact--;
}

/** N/m at a slit's end, read in the direction given:  P + ρ·g·(r − r_gauge),  where ρ is 1 kg/m². */
function pressureAt(end: Wedge, awayX: f64, awayY: f64): f64 {
  sample(end.x + GAUGE_OFFSET * awayX, end.y + GAUGE_OFFSET * awayY);
  if (sampleCount === 0) return 0;
  // The wedge's own pressure is low. Counting it errs on the side of leaving a body where it lies.
  const count = sampleCount + 1;
  const reading = max((sumOfPressures + steadyPressureOf(end.vertex)) / count, 0);
  const x = end.footX - (sumX + end.x) / count;
  const y = end.footY - (sumY + end.y) / count;
  return max(reading + min(state().gravityX * x + state().gravityY * y, MOST_HEAD * reading), 0);
}

export function pressSlits(): void {
  for (let index = 0; index < state().wedgeCount; index++) {
    const wedge = wedgeAt(index);
    if (wedge.last !== NONE) pressSlit(wedge, wedgeAt(wedge.last));
  }
}

/** Adds what the particles in the slit fail to give. */
function pressSlit(first: Wedge, last: Wedge): void {
  const length = sqrt(
    (last.footX - first.footX) * (last.footX - first.footX) +
      (last.footY - first.footY) * (last.footY - first.footY),
  );
  const tangentX = (last.footX - first.footX) / length;
  const tangentY = (last.footY - first.footY) / length;
  let impulse = ((first.pressure + last.pressure) / 2) * length * pressureSeconds();
  for (let index = first.firstContact; index < state().contactCount; index++) {
    const contact = contactAt(index);
    if (contact.proxy !== first.b) break;
    const facing = contact.normalX * tangentY - contact.normalY * tangentX;
    if (contact.vertex < state().firstWater || facing <= 0) continue;
    const x = footOf(contact, 0) - first.footX;
    const y = footOf(contact, 1) - first.footY;
    if (abs(y * tangentX - x * tangentY) > SUPPORT) continue;
    // A particle at an end lies half in the slit, unless it is at a corner, where all of its push across the slit counts.
    const along = x * tangentX + y * tangentY;
    const tilt = abs(contact.normalX * tangentX + contact.normalY * tangentY);
    const share = within(min(along, length - along) / DIAMETER + 0.5 + 2 * tilt, 0, 1);
    impulse -= (contact.pressureImpulse + PRESSURE_INTERVAL * contact.normalImpulse) * facing * share;
  }
  if (!(impulse > 0)) return;
  // The centre of a pressure that changes evenly from one end to the other.
  let center = (length * (1 + last.pressure / (first.pressure + last.pressure))) / 3;
  // No pressure can turn a ball.
  if (abs(first.lever) + abs(last.lever) < ROUND_LEVER) center = length / 2;
  const pointX = first.footX + center * tangentX;
  const pointY = first.footY + center * tangentY;
  strikeAt(first.a, pointX, pointY, impulse * tangentY, -impulse * tangentX);
  strikeAt(first.b, pointX, pointY, -impulse * tangentY, impulse * tangentX);
}

function strikeAt(index: i32, pointX: f64, pointY: f64, x: f64, y: f64): void {
  const proxy = proxyAt(index);
  strike(proxy, x, y, (pointX - proxy.x - proxy.movedX) * y - (pointY - proxy.y - proxy.movedY) * x);
}
