// Finds the vertices that may meet a proxy during a pass.
import { greater, lesser, within } from "../extremes";
import { markCables } from "./cables";
import { isPinnedTo } from "./exemptions";
import { cellOf, keyOf } from "./grid";
import { markJointed } from "./joints";
import { secondsOf } from "./lanes";
import { allowForOverlap, noteEmbeddings } from "./overlaps";
import { pairOpposites } from "./pinches";
import { Contact, contactAt, cornerAt, isMass, Piece, ProxyBody, proxyAt } from "./proxy-records";
import { isLinked, loadFloat, loadInteger, RADIUS, state, storeInteger } from "./state";
import { STEERED_GAP, steerVertex } from "./tangles";
import { turnBy, turnCosine, turnSine } from "./turn";
import { SLIT_RANGE } from "./water-seepage";
import { speedNear } from "./zones";

/** Metres. How much nearer a vertex may come in a pass than its present speed suggests. */
const SLACK: f64 = 0.02;
/** m/s: the most that a contact's starting impulse may give a proxy. The sweeps could not take more back. */
const LARGEST_START: f64 = 8;

/** The proxy's turn at the start of the pass. */
let cosine: f64 = 1;
let sine: f64 = 0;

/** The result of `measure`: the way out of the piece, in its frame. */
let outwardX: f64 = 0;
let outwardY: f64 = 0;

export function findContacts(): void {
  state().contactCount = 0;
  let piece = changetype<Piece>(state().pieces);
  for (let index = 0; index < state().pieceCount; index++) {
    searchAround(piece, proxyAt(piece.proxy));
    piece = changetype<Piece>(cornerAt(piece, piece.cornerCount));
  }
}

/** The mass that a contact feels along a direction is 1 / (1/m + 1/M + lever²/I). Call it once proxies' masses are final. */
export function weighContacts(): void {
  noteEmbeddings();
  markHeld();
  for (let index = 0; index < state().contactCount; index++) {
    const contact = contactAt(index);
    const proxy = proxyAt(contact.proxy);
    const inverseMass = loadFloat(state().inverseMasses, contact.vertex) + proxy.inverseMass;
    if (inverseMass === 0) contact.normalMass = contact.tangentMass = 0;
    else {
      contact.normalMass = 1 / (inverseMass + contact.lever * contact.lever * proxy.inverseInertia);
      contact.tangentMass =
        1 / (inverseMass + contact.tangentLever * contact.tangentLever * proxy.inverseInertia);
    }
    limitStart(contact, proxy);
    allowForOverlap(contact);
  }
  pairOpposites();
}

/** A heavy vertex's last force may have been the floor's. As the start for a light proxy, it would shoot that away. */
function limitStart(contact: Contact, proxy: ProxyBody): void {
  const kick = contact.normalImpulse * proxy.inverseMass;
  if (kick <= LARGEST_START || contact.vertex >= state().firstWater) return;
  contact.normalImpulse *= LARGEST_START / kick;
  contact.tangentImpulse *= LARGEST_START / kick;
}

function markHeld(): void {
  const marks = state().lastContacts;
  const count = state().contactCount;
  for (let index = 0; index < count; index++) storeInteger(marks, contactAt(index).vertex, 0);
  markJointed(marks);
  markCables(marks);
  for (let index = 0; index < count; index++)
    contactAt(index).isHeld = loadInteger(marks, contactAt(index).vertex);
}

/** Adds the turn made so far. */
function orient(proxy: ProxyBody): void {
  turnBy(proxy.turned);
  cosine = proxy.cosine * turnCosine - proxy.sine * turnSine;
  sine = proxy.sine * turnCosine + proxy.cosine * turnSine;
}

/** The left, bottom, right and top of where the vertices that may meet a piece will be in the middle of the pass. */
export function boxAround(piece: Piece, proxy: ProxyBody): v128 {
  const world = state();
  orient(proxy);
  let left: f64 = Infinity;
  let bottom: f64 = Infinity;
  let right: f64 = -Infinity;
  let top: f64 = -Infinity;
  for (let index = 0; index < greater(piece.cornerCount, 1); index++) {
    const x: f64 = piece.cornerCount === 0 ? piece.centerX : cornerAt(piece, index).x;
    const y: f64 = piece.cornerCount === 0 ? piece.centerY : cornerAt(piece, index).y;
    left = lesser(left, cosine * x - sine * y);
    right = greater(right, cosine * x - sine * y);
    bottom = lesser(bottom, sine * x + cosine * y);
    top = greater(top, sine * x + cosine * y);
  }
  const centerX = proxy.x + proxy.movedX;
  const centerY = proxy.y + proxy.movedY;
  const rim: f64 = piece.cornerCount === 0 ? piece.radius : 0;
  const vertexSpeed = speedNear(
    centerX + left - rim,
    centerY + bottom - rim,
    centerX + right + rim,
    centerY + top + rim,
    0,
    0,
  );
  const extent: f64 = abs(piece.centerX) + abs(piece.centerY) + piece.radius;
  const proxySpeed = abs(proxy.velocityX) + abs(proxy.velocityY) + abs(proxy.spin) * extent;
  const margin =
    rim +
    RADIUS +
    (world.firstWater < world.count ? SLIT_RANGE : SLACK) +
    (vertexSpeed + proxySpeed) * world.passSeconds;
  // The vertices' bounds date from the start of the step; they only spare us the empty part of a large piece.
  const drift = margin + vertexSpeed * world.stepSeconds;
  return f32x4(
    f32(greater(centerX + left - margin, world.left - drift)),
    f32(greater(centerY + bottom - margin, world.bottom - drift)),
    f32(lesser(centerX + right + margin, world.right + drift)),
    f32(lesser(centerY + top + margin, world.top + drift)),
  );
}

export function isEmptyBox(box: v128): bool {
  return (i32x4.bitmask(f32x4.le(box, secondsOf(box, box))) & 3) !== 3;
}

function searchAround(piece: Piece, proxy: ProxyBody): void {
  const world = state();
  const box = boxAround(piece, proxy);
  if (isEmptyBox(box)) return;
  const firstColumn = cellOf(f32x4.extract_lane(box, 0));
  const firstRow = cellOf(f32x4.extract_lane(box, 1));
  const columns = f64(cellOf(f32x4.extract_lane(box, 2))) - firstColumn + 1;
  const lastRow = cellOf(f32x4.extract_lane(box, 3));
  if (columns >= world.rowKeys || (f64(lastRow) - firstRow + 1) * world.rowKeys >= world.keyCount) {
    considerWithin(box, 0, world.slotCount, piece, proxy);
    return;
  }
  // The box's rows share no keys, so no vertex is met twice. The repeated keys let a row run on past the last.
  for (let row = firstRow; row <= lastRow; row++) {
    const key = keyOf(firstColumn, row);
    considerWithin(
      box,
      loadInteger(world.keyStarts, key),
      loadInteger(world.keyStarts, key + i32(columns)),
      piece,
      proxy,
    );
  }
}

/** Far cells share keys, so most of a run may lie outside the box. */
function considerWithin(box: v128, firstSlot: i32, endSlot: i32, piece: Piece, proxy: ProxyBody): void {
  for (let slot = firstSlot; slot < endSlot; slot += 4) {
    const x = v128.load(state().sortedX + (slot << 2));
    const y = v128.load(state().sortedY + (slot << 2));
    const isWithinX = v128.and(
      f32x4.ge(x, v128.shuffle<f32>(box, box, 0, 0, 0, 0)),
      f32x4.le(x, v128.shuffle<f32>(box, box, 2, 2, 2, 2)),
    );
    const isWithinY = v128.and(
      f32x4.ge(y, v128.shuffle<f32>(box, box, 1, 1, 1, 1)),
      f32x4.le(y, v128.shuffle<f32>(box, box, 3, 3, 3, 3)),
    );
    let lanes = i32x4.bitmask(v128.and(isWithinX, isWithinY)) & ((1 << min(endSlot - slot, 4)) - 1);
    for (; lanes !== 0; lanes &= lanes - 1)
      consider(loadInteger(state().sortedVertices, slot + ctz(lanes)), piece, proxy);
  }
}

function consider(vertex: i32, piece: Piece, proxy: ProxyBody): void {
  const world = state();
  const inverseMass: f64 = loadFloat(world.inverseMasses, vertex);
  const isWater = vertex >= world.firstWater;
  const collides = isWater ? piece.stopsWater : loadInteger(world.layers, vertex) & piece.layers;
  if (collides === 0 || inverseMass + proxy.inverseMass === 0) return;
  const movedX: f64 = loadFloat(world.motions, 4 * vertex);
  const movedY: f64 = loadFloat(world.motions, 4 * vertex + 1);
  const armX = loadFloat(world.positions, 2 * vertex) - proxy.x + movedX - proxy.movedX;
  const armY = loadFloat(world.positions, 2 * vertex + 1) - proxy.y + movedY - proxy.movedY;
  const speedX =
    (movedX - loadFloat(world.motions, 4 * vertex + 2)) / world.substepSeconds -
    proxy.velocityX +
    proxy.spin * armY;
  const speedY =
    (movedY - loadFloat(world.motions, 4 * vertex + 3)) / world.substepSeconds -
    proxy.velocityY -
    proxy.spin * armX;
  const reach =
    RADIUS + (isWater ? SLIT_RANGE : SLACK) + sqrt(speedX * speedX + speedY * speedY) * world.passSeconds;
  const distance = measure(piece, cosine * armX + sine * armY, cosine * armY - sine * armX, reach);
  if (!(distance < reach) || world.contactCount === world.contactCapacity) return;
  if (isPinnedTo(vertex, piece.owner)) return;

  let normalX = cosine * outwardX - sine * outwardY;
  let normalY = sine * outwardX + cosine * outwardY;
  let gap = distance - RADIUS;
  // A loose vertex can be caught among masses, but it leaves a shape by itself.
  const mayBeTangled = world.watchesForTangles && (isLinked(vertex) || isMass(proxy));
  const mostForce = mayBeTangled ? steerVertex(vertex, piece.owner, normalX, normalY, gap) : Infinity;
  if (mostForce === 0) return;
  const isSteered = mostForce < Infinity;
  if (isSteered) {
    normalX = world.steeredX;
    normalY = world.steeredY;
    gap = STEERED_GAP;
  }

  const contact = contactAt(world.contactCount++);
  contact.vertex = vertex;
  contact.proxy = piece.proxy;
  contact.owner = piece.owner;
  contact.normalX = normalX;
  contact.normalY = normalY;
  contact.lever = armX * normalY - armY * normalX;
  contact.tangentLever = armX * normalX + armY * normalY;
  contact.gap =
    gap -
    normalX * (movedX - proxy.movedX) -
    normalY * (movedY - proxy.movedY) +
    contact.lever * proxy.turned;
  contact.isSteered = i32(isSteered);
  contact.nudgeForce = mayBeTangled ? world.nudgeForce : 0;
  contact.friction = isWater || isSteered ? 0 : piece.friction;
  contact.mostImpulse = mostForce * world.substepSeconds;
  contact.wallShare = piece.cornerCount === 0 ? min(max(piece.radius / RADIUS - 1, 0), 1) : 1;
  proxy.isTouched = 1;
  if (!isWater && isLinked(vertex)) proxy.meetsLinks = 1;
  startFromLastPass(contact, gap);
}

/** Whatever force one touch takes is no longer there for the vertex's next one. */
export function startFromLastPass(contact: Contact, gap: f64): void {
  const world = state();
  const vertex = contact.vertex;
  const normalX = contact.normalX;
  const normalY = contact.normalY;
  const pushX: f64 = loadFloat(world.pushes, 2 * vertex);
  const pushY: f64 = loadFloat(world.pushes, 2 * vertex + 1);
  const normalForce = gap < SLACK ? greater(pushX * normalX + pushY * normalY, 0) : 0;
  const grip = contact.friction * normalForce;
  const tangentForce = within(pushY * normalX - pushX * normalY, -grip, grip);
  contact.normalImpulse = normalForce * world.substepSeconds;
  contact.tangentImpulse = tangentForce * world.substepSeconds;
  store<f32>(world.pushes + (vertex << 3), f32(pushX - normalForce * normalX + tangentForce * normalY));
  store<f32>(world.pushes + (vertex << 3), f32(pushY - normalForce * normalY - tangentForce * normalX), 4);
}

/**
 * The signed distance from a point to the piece's part of the outline, or infinity if that is beyond `reach` or
 * another piece owns the nearest feature. Each edge owns the strip in front of it and the wedge at its first
 * corner, so a vertex slides over a seam without a bump.
 */
export function measure(piece: Piece, x: f64, y: f64, reach: f64): f64 {
  if (piece.cornerCount === 0) return awayFrom(piece.centerX, piece.centerY, x, y) - piece.radius;
  let isInside = true;
  let nearestInside: f64 = -Infinity;
  let found: f64 = Infinity;
  for (let index = 0; index < piece.cornerCount; index++) {
    const corner = cornerAt(piece, index);
    const offsetX = x - corner.x;
    const offsetY = y - corner.y;
    const height = offsetX * corner.normalX + offsetY * corner.normalY;
    if (height > reach) return Infinity;
    if (height > 0) isInside = false;
    if (corner.length < 0 || found < Infinity) continue;
    const along = offsetY * corner.normalX - offsetX * corner.normalY;
    if (along < 0 && offsetX * corner.arrivalX + offsetY * corner.arrivalY > 0) {
      found = awayFrom(corner.x, corner.y, x, y);
    } else if (height > 0 ? along >= 0 && along <= corner.length : height > nearestInside) {
      if (height > 0) found = height;
      else nearestInside = height;
      outwardX = corner.normalX;
      outwardY = corner.normalY;
    }
  }
  return isInside && nearestInside > -Infinity ? nearestInside : found;
}

function awayFrom(centerX: f64, centerY: f64, x: f64, y: f64): f64 {
  const distance = sqrt((x - centerX) * (x - centerX) + (y - centerY) * (y - centerY));
  outwardX = distance > 0 ? (x - centerX) / distance : 0;
  outwardY = distance > 0 ? (y - centerY) / distance : 1;
  return distance;
}
