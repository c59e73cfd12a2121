// Contacts of masses with shapes, with the masses of other models, and with their own model's walls.

import { constants } from "#generated/vertices-kernel";
import { hypot } from "../../base/math.ts";
import { distance, dot, length, normalize, rotate, subtract, type Vector } from "../../base/vector.ts";
import { clearancesOf } from "../../scene/clearances.ts";
import { frictionAgainst } from "../../scene/friction.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { modelToWorld, type SpringModel } from "../../scene/kinds/spring-model.ts";
import { geometryOf } from "../../scene/shape-geometry.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import { GROUND_ID } from "../matter/rigid/roster.ts";
import type { Holders } from "./holders.ts";
import { MASS_FRICTION, type Mass, type MassProxies } from "./mass-proxies.ts";
import { type Holder, type Row, type Rows, rowKey } from "./rows.ts";

/** Metres by which two things may come nearer in a step than their speeds suggest. */
const SLACK = 0.02;

/** A contact that bore more than this many times its gentle push in the last step was pressed. */
const PRESSED = 1.01;
/** The share of its radius by which a mass between two shapes gives way, before it bears any load. */
const PINCH_SHARE = 0.2;
const { BEARABLE_MASSES, FACING_COSINE, SLIGHT_OVERLAP, TIED_PUSH_OUT } = constants;

/** A mass's contact with a shape. */
interface Touch {
  readonly holder: Holder;
  /** The shape's body's, in kilograms. */
  readonly mass: number;
  readonly row: Row;
}

/** Whether a pin joins a model to an entity, so that the two pass through each other. */
export type IsPinned = (model: number, other: number) => boolean;

/** A model with a floor of its own, at or above the ground, bounces on that by its own rules. */
const ignoresGround = ({ wallBottom, origin }: SpringModel): boolean => wallBottom && origin[1] >= 0;

export function meetShapes(
  masses: MassProxies,
  rigid: RigidSolver,
  holders: Holders,
  rows: Rows,
  isPinned: IsPinned,
  seconds: number,
): void {
  const { structure, states } = rigid;
  const touches = new Map<Mass, readonly Touch[]>();
  const sorted = masses.all.toSorted((a, b) => a.position[0] - b.position[0]);
  const widest = sorted.reduce((most, { radius, travel }) => Math.max(most, radius + travel), 0);
  const lowest = sorted.reduce((least, { position }) => Math.min(least, position[1]), Infinity);
  const highest = sorted.reduce((most, { position }) => Math.max(most, position[1]), -Infinity);
  for (const part of structure.parts.values()) {
    const { body, id } = part;
    const shape = structure.shapes.get(id) as Shape;
    const { velocity, spin } = states.motion(body);
    const margin = SLACK + (length(velocity) + Math.abs(spin) * body.reach) * seconds;
    const [centerX, centerY] = states.toWorld(body, part.pose.position);
    const extent = geometryOf(shape).reach + margin + widest;
    if (centerY + extent < lowest || centerY - extent > highest) continue;
    const [cosine, sine] = states.arm(body, rotate([1, 0], part.pose.angle));
    for (
      let place = firstFrom(sorted, centerX - extent);
      place < sorted.length && sorted[place].position[0] <= centerX + extent;
      place++
    ) {
      const mass = sorted[place];
      const { model } = mass.solver;
      const x = mass.position[0];
      const y = mass.position[1];
      if (hypot(x - centerX, y - centerY) > extent || (model.layers & shape.layers) === 0) continue;
      if ((body.isStatic && mass.mass === Infinity) || (id === GROUND_ID && ignoresGround(model))) continue;
      const local: Vector = [
        cosine * (x - centerX) + sine * (y - centerY),
        cosine * (y - centerY) - sine * (x - centerX),
      ];
      const clearances = clearancesOf(shape, local, mass.radius + mass.travel + margin);
      if (clearances.length === 0 || isPinned(model.id, id)) continue;
      const friction = frictionAgainst(shape, MASS_FRICTION);
      for (const [face, clearance] of clearances.entries()) {
        const normalX = cosine * clearance.normal[0] - sine * clearance.normal[1];
        const normalY = sine * clearance.normal[0] + cosine * clearance.normal[1];
        const [key, gap] = [rowKey(mass.id, id, face), clearance.distance - mass.radius];
        const holder = holders.of(body);
        // A mass that is inside, and was not pressed there, must be free to go deeper: its model may leave by the far side.
        const recoveryForce =
          id === GROUND_ID ? Infinity : recoveryForceOf(gap, mass.mass, body.isStatic ? Infinity : body.mass);
        const isFree = clearance.distance < 0 && rows.lastForce(model.id, key) <= PRESSED * recoveryForce;
        const plain: Row = {
          key,
          other: id,
          radius: mass.radius,
          x,
          y,
          normalX,
          normalY,
          gap,
          recoveryForce,
          friction: isFree && id !== GROUND_ID ? 0 : friction,
          strength: isFree ? recoveryForce : Infinity,
        };
        // The ground leads every mass the same way, and with all the force that it takes.
        const row = id === GROUND_ID ? plain : rows.steered(model.id, plain);
        if (!row) continue;
        rows.add(model.id, holder, masses.holderOf(mass), rows.recovering(model.id, mass.modelMass, row));
        if (row.strength !== Infinity) continue;
        const touch = { holder, mass: body.isStatic ? Infinity : body.mass, row };
        const others = touches.get(mass) ?? [];
        for (const other of others) addPinch(mass, other, touch, rows);
        touches.set(mass, [...others, touch]);
      }
    }
  }
}

/** Newtons. More would wind up the springs of a model whose masses are pushed out on opposite sides. */
export function recoveryForceOf(gap: number, massA: number, massB: number): number {
  return gap < -SLIGHT_OVERLAP ? TIED_PUSH_OUT * Math.min(massA, massB) : Infinity;
}

/** Two heavy shapes with a mass between them push each other directly; see `solvePinch` in the vertex kernel. */
function addPinch({ mass, solver }: Mass, first: Touch, second: Touch, rows: Rows): void {
  const normalOf = ({ row }: Touch): Vector => [row.normalX, row.normalY];
  const lighter = Math.min(first.mass, second.mass);
  if (first.holder === second.holder || dot(normalOf(first), normalOf(second)) >= FACING_COSINE) return;
  if (lighter === Infinity || lighter <= BEARABLE_MASSES * mass) return;
  const [normalX, normalY] = normalize(subtract(normalOf(first), normalOf(second)));
  const { x, y, radius = 0 } = first.row;
  rows.add(solver.model.id, first.holder, second.holder, {
    key: rowKey(first.row.key, second.row.key, 0),
    x,
    y,
    normalX,
    normalY,
    gap: first.row.gap + second.row.gap + PINCH_SHARE * radius,
  });
}

/** The place of the first mass that is not to the left of x. */
function firstFrom(sorted: readonly Mass[], x: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle].position[0] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Within one model, its own `collisions` decide. */
export function meetOtherModels(masses: MassProxies, rows: Rows, isPinned: IsPinned): void {
  if (masses.all[0]?.solver === masses.all.at(-1)?.solver) return;
  const reachOf = ({ radius, travel }: Mass): number => radius + travel + SLACK / 2;
  const leftOf = (mass: Mass): number => mass.position[0] - reachOf(mass);
  const sorted = masses.all.toSorted((a, b) => leftOf(a) - leftOf(b));
  for (const [place, first] of sorted.entries()) {
    const right = first.position[0] + reachOf(first);
    for (let next = place + 1; next < sorted.length && leftOf(sorted[next]) < right; next++) {
      if (first.solver === sorted[next].solver) continue;
      const [a, b] =
        first.solver.model.id < sorted[next].solver.model.id ? [first, sorted[next]] : [sorted[next], first];
      const [modelA, modelB, span] = [a.solver.model, b.solver.model, distance(a.position, b.position)];
      if (span === 0 || span > reachOf(a) + reachOf(b) || (modelA.layers & modelB.layers) === 0) continue;
      if (isPinned(modelA.id, modelB.id) || isPinned(modelB.id, modelA.id)) continue;
      const [[x, y], [normalX, normalY]] = [b.position, normalize(subtract(b.position, a.position))];
      const [key, gap] = [rowKey(b.id, modelA.id, a.id), span - a.radius - b.radius];
      const recoveryForce = recoveryForceOf(gap, a.mass, b.mass);
      // Masses that were drawn in each other must be free to go deeper, or every tremor of their models would wind them up.
      const isFree =
        gap < -Math.min(a.radius, b.radius) / 2 && rows.lastForce(modelB.id, key) <= PRESSED * recoveryForce;
      const plain: Row = {
        key,
        other: modelA.id,
        radius: b.radius,
        x,
        y,
        normalX,
        normalY,
        gap,
        recoveryForce,
        strength: isFree ? recoveryForce : Infinity,
        friction: isFree ? 0 : MASS_FRICTION,
      };
      const row = rows.steered(modelB.id, plain);
      if (row)
        rows.add(
          modelB.id,
          masses.holderOf(a),
          masses.holderOf(b),
          rows.recovering(modelB.id, b.modelMass, row),
        );
    }
  }
}

/** A mass that lies against its model's wall must be able to bear a load. One that is bouncing off it is let be. */
export function leanOnWalls(masses: MassProxies, holders: Holders, rows: Rows): void {
  for (const [mass, holder] of masses.holders) {
    const { solver, index, position, velocity, freeVelocity } = mass;
    const room = solver.roomOf(index);
    for (const [side, limit] of room.entries()) {
      if (!Number.isFinite(limit) || mass.mass === Infinity) continue;
      const [axis, inward] = [side & 1, side < 2 ? 1 : -1];
      const gap = inward * (position[axis] - modelToWorld(solver.model, [limit, limit])[axis]);
      const isBouncing = Math.min(-inward * velocity[axis], inward * freeVelocity[axis]) > 0;
      const isCopied = mass.outerAcceleration !== undefined;
      if (gap < -SLACK || (isCopied ? gap > SLACK + mass.travel : gap > SLACK || isBouncing)) continue;
      const [normalX, normalY] = axis === 0 ? [inward, 0] : [0, inward];
      const [x, y] = position;
      rows.add(solver.model.id, holders.background, holder, {
        key: rowKey(mass.id, solver.model.id, side),
        x,
        y,
        normalX,
        normalY,
        gap,
        isOwn: isCopied,
      });
    }
  }
}
