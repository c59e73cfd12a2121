// What a sand grid does to shapes: it presses on them, slows them and bears them.
import { add, dot, length, ORIGIN } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import type { Body, Part } from "../../solvers/rigid/body.ts";
import { LARGEST_FRICTION } from "../../solvers/rigid/box2d/shapes.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import type { Bonds } from "./bonds.ts";
import { type CellField, FIRM, POWDER, WET } from "./cell-field.ts";
import { CELL_FRICTION, type Face, faceAt, supportOf } from "./ground.ts";
import type { Holders } from "./holders.ts";
import { type OutlinePoint, outlineOf, poseOf, sortsNear } from "./outline.ts";
import { dragOf, feel, felt, SKIN_SHARE } from "./pressure.ts";

/** A body that speeds up takes this share of the liquid that it displaces along with it. */
const ADDED_MASS_SHARE = 0.3;
/** Steps. An outline looks this far ahead, in at most so many half cells. */
const [LOOK_AHEAD, LONGEST_LOOK] = [1.5, 256];

export interface NearShape {
  readonly part: Part;
  readonly shape: Shape;
  readonly isNearGround: boolean;
}

/** The movable shapes that may meet cells in the coming step, by body. */
export function shapesNearCells(
  field: CellField,
  rigid: RigidSolver,
  seconds: number,
): Map<Body, NearShape[]> {
  const near = new Map<Body, NearShape[]>();
  for (const body of rigid.structure.bodies.values()) {
    if (body.isStatic) continue;
    const travel = LOOK_AHEAD * seconds * length(rigid.states.motion(body).velocity);
    for (const part of body.parts) {
      const shape = rigid.structure.shapes.get(part.id) as Shape;
      const sorts = shape.layers & field.entity.layers ? sortsNear(field, rigid, part, shape, travel) : 0;
      if ((sorts & (FIRM | WET)) === 0) continue;
      const found = { part, shape, isNearGround: (sorts & FIRM) !== 0 };
      if (!near.get(body)?.push(found)) near.set(body, [found]);
    }
  }
  return near;
}

/**
 * Applies the weight of powder, and the pressure and drag of liquid. Returns the kilograms that move with the body:
 * all that it carries, and some of what it displaces. `gravity` is downward.
 */
export function pressOnBody(
  field: CellField,
  rigid: RigidSolver,
  body: Body,
  shapes: readonly NearShape[],
  gravity: number,
  seconds: number,
): number {
  const { cellSize } = field.entity;
  const pose = poseOf(rigid, { body });
  const { cosine, sine } = pose;
  const { velocity, spin } = rigid.states.motion(body);
  // Per unit of gravity, and then drag with its coefficients for sliding and turning.
  let [pushX, pushY, moment] = [0, 0, 0];
  let [dragX, dragY, dragTorque, resistance, turningResistance] = [0, 0, 0, 0, 0];
  for (const { part, shape } of shapes) {
    for (const ring of outlineOf(part, shape, cellSize)) {
      const [heads, densities] = headsAround(field, ring, pose, shape.collideWater);
      for (let index = 0; index < ring.length; index++) {
        if (!(heads[index] >= 0)) continue;
        const { x, y, normalX, normalY, width } = ring[index];
        const armX = cosine * x - sine * y;
        const armY = sine * x + cosine * y;
        // Powder only weighs; its push from the side is met by its own friction.
        const outX = densities[index] > 0 ? cosine * normalX - sine * normalY : 0;
        const outY = sine * normalX + cosine * normalY;
        const lever = armX * outY - armY * outX;
        pushX -= heads[index] * width * outX;
        pushY -= heads[index] * width * outY;
        moment -= heads[index] * width * lever;
        const speedX = velocity[0] - spin * armY;
        const speedY = velocity[1] + spin * armX;
        const speed = speedX * outX + speedY * outY;
        const drag = dragOf(densities[index], width, speed);
        const x1 = -drag * (speed * outX + SKIN_SHARE * speedX);
        const y1 = -drag * (speed * outY + SKIN_SHARE * speedY);
        dragX += x1;
        dragY += y1;
        dragTorque += armX * y1 - armY * x1;
        resistance += drag * (1 + SKIN_SHARE);
        turningResistance += drag * (lever * lever + SKIN_SHARE * (armX * armX + armY * armY));
      }
    }
  }
  if (pushX === 0 && pushY === 0 && resistance === 0) return 0;
  const carried = gravity > 0 ? Math.max(-pushY, ADDED_MASS_SHARE * pushY) : 0;
  // Implicit, F = −c·v / (1 + c·Δt/m), so that drag can stop the lightest body but never turn it back.
  const eased =
    1 /
    (1 + (seconds * (resistance / body.mass + turningResistance / body.inertia)) / (1 + carried / body.mass));
  rigid.applyForce(
    body,
    gravity * pushX + eased * dragX,
    gravity * pushY + eased * dragY,
    gravity * moment + eased * dragTorque,
  );
  return carried;
}

/** The head at each point of a ring, or NaN where nothing presses, and the density of the liquid there. */
function headsAround(
  field: CellField,
  ring: readonly OutlinePoint[],
  { x: centerX, y: centerY, cosine, sine }: ReturnType<typeof poseOf>,
  isWettable: boolean,
): [heads: number[], densities: number[]] {
  const heads: number[] = [];
  const densities: number[] = [];
  for (const { x, y, normalX, normalY, width } of ring) {
    const column = field.columnOf(centerX + cosine * x - sine * y);
    const row = field.rowOf(centerY + sine * x + cosine * y);
    const isPressed =
      width > 0 &&
      feel(
        field,
        column,
        row,
        cosine * normalX - sine * normalY,
        sine * normalX + cosine * normalY,
        isWettable,
      );
    heads.push(isPressed ? felt.head : Number.NaN);
    densities.push(isPressed ? felt.density : 0);
  }
  // Liquid seeps under a body: an underside between two wet points is wet, even on the bottom or over a bubble.
  const heightOf = ({ x, y }: OutlinePoint): number => sine * x + cosine * y;
  const isUnderside = ({ normalX, normalY, width }: OutlinePoint): boolean =>
    width === 0 || sine * normalX + cosine * normalY < 0.1;
  const count = ring.length;
  for (let from = 0; from < count; from++) {
    if (densities[from] === 0 || densities[(from + 1) % count] > 0) continue;
    let to = from + 1;
    while (densities[to % count] === 0 && isUnderside(ring[to % count])) to++;
    const [first, last] = [from, to % count];
    if (densities[last] === 0) continue;
    for (let between = from + 1; between < to; between++) {
      const index = between % count;
      const headFrom = (end: number): number =>
        heads[end] + densities[end] * (heightOf(ring[end]) - heightOf(ring[index]));
      const head = (headFrom(first) * (to - between) + headFrom(last) * (between - from)) / (to - from);
      if (head > 0) [heads[index], densities[index]] = [head, densities[first]];
    }
    from = to - 1;
  }
  return [heads, densities];
}

/** Adds a contact wherever a shape's outline meets firm cells, or is about to. */
export function standOnCells(
  field: CellField,
  rigid: RigidSolver,
  { part, shape, isNearGround }: NearShape,
  holders: Holders,
  bonds: Bonds,
  seconds: number,
): void {
  if (!isNearGround) return;
  const { cellSize, id } = field.entity;
  const { x: centerX, y: centerY, cosine, sine } = poseOf(rigid, part);
  const { velocity, spin } = rigid.states.motion(part.body);
  const found: { face: Face; key: number; x: number; y: number; gap: number; width: number }[] = [];
  let [key, highestPowder] = [id * 0x1_0000, -Infinity];
  for (const ring of outlineOf(part, shape, cellSize)) {
    for (const point of ring) {
      key++;
      const armX = cosine * point.x - sine * point.y;
      const armY = sine * point.x + cosine * point.y;
      const column = field.columnOf(centerX + armX);
      const row = field.rowOf(centerY + armY);
      const outX = cosine * point.normalX - sine * point.normalY;
      const outY = sine * point.normalX + cosine * point.normalY;
      const travelX = ((velocity[0] - spin * armY) * seconds) / cellSize;
      const travelY = ((velocity[1] + spin * armX) * seconds) / cellSize;
      const looks = Math.min(
        Math.floor(2 * LOOK_AHEAD * Math.sqrt(travelX * travelX + travelY * travelY) + 0.5),
        LONGEST_LOOK,
      );
      for (let look = 0; look <= looks; look++) {
        const ahead = look === 0 ? 0 : (LOOK_AHEAD * look) / looks;
        const face = faceAt(field, column + ahead * travelX, row + ahead * travelY, outX, outY);
        if (!face) continue;
        const approach = -(travelX * face.normalX + travelY * face.normalY);
        const clearance = face.distance + ahead * approach;
        const isPowder = field.classAt(face.column, face.row) === POWDER;
        if (isPowder) highestPowder = Math.max(highestPowder, centerY + armY);
        // The real body takes the whole step to stop, and so goes on by half its travel. Powder never pushes back.
        const early = Math.max(clearance - Math.max(0, approach / 2 - 0.5), 0);
        const gap = cellSize * (clearance > 0 || isPowder ? early : clearance);
        found.push({
          face,
          key,
          x: centerX + armX,
          y: centerY + armY,
          gap,
          width: point.width || cellSize / 2,
        });
        break;
      }
    }
  }
  if (found.length === 0) return;
  const own = holders.of(part.body);
  const friction = Math.sqrt(Math.min(shape.friction, LARGEST_FRICTION) * CELL_FRICTION);
  // Overlaps are undone only if they agree on a way out. Pushing from both sides would build up force without end.
  const overlaps = found.filter(({ gap }) => gap < 0);
  const wayOut = overlaps.reduce((sum, { face }) => add(sum, [face.normalX, face.normalY]), ORIGIN);
  const isWedged = overlaps.some(
    ({ face }) => dot(wayOut, [face.normalX, face.normalY]) <= 0.1 * overlaps.length,
  );
  for (const { face, key, x, y, gap: clearance, width } of found) {
    const gap = isWedged ? Math.max(clearance, 0) : clearance;
    const support = supportOf(field, holders, face, Math.max(0, highestPowder - y));
    if (!support || support.holder === own) continue;
    const { normalX, normalY } = face;
    bonds.add(shape.id, support.holder, own, {
      key,
      x,
      y,
      normalX,
      normalY,
      gap,
      friction,
      strength: support.pressure * width,
    });
  }
}
