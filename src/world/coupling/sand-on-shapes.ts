// What a sand grid does to shapes: it presses on them, slows them and bears them.

import { constants, layouts } from "#generated/coupling-kernel";
import { length } from "../../base/vector.ts";
import { frictionAgainst } from "../../scene/friction.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import type { Body, Part } from "../../solvers/rigid/body.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import { CELL_FRICTION, type CellField, FIRM, WET } from "./cell-field.ts";
import type { CellFunctions } from "./cell-kernel.ts";
import type { Holders } from "./holders.ts";
import { poseOf } from "./outline.ts";
import { type Rows, rowKey } from "./rows.ts";
import { copyOutline, sortsNear } from "./shape-copies.ts";

/** A body that speeds up takes this share of the liquid that it displaces along with it. */
const ADDED_MASS_SHARE = 0.3;

/** kg/m. Flowing liquid clings to a lighter outline than this, and makes up the difference. */
export const LEAST_MASS_PER_METRE = 0.04;

interface NearShape {
  readonly part: Part;
  readonly shape: Shape;
  readonly isNearGround: boolean;
}

export interface NearBody {
  readonly body: Body;
  readonly shapes: readonly NearShape[];
}

/** The movable bodies that may meet cells in the coming step. */
export function bodiesNearCells(field: CellField, rigid: RigidSolver, seconds: number): NearBody[] {
  const near: NearBody[] = [];
  field.use();
  for (const body of rigid.structure.bodies.values()) {
    if (body.isStatic) continue;
    const travel = constants.LOOK_AHEAD * seconds * length(rigid.states.motion(body).velocity);
    const [pose, shapes] = [poseOf(rigid, body), [] as NearShape[]];
    for (const part of body.parts) {
      const shape = rigid.structure.shapes.get(part.id) as Shape;
      const sorts = shape.layers & field.entity.layers ? sortsNear(field, part, shape, pose, travel) : 0;
      if (sorts & (FIRM | WET)) shapes.push({ part, shape, isNearGround: (sorts & FIRM) !== 0 });
    }
    if (shapes.length > 0) near.push({ body, shapes });
  }
  return near;
}

function useBody(field: CellField, rigid: RigidSolver, body: Body): CellFunctions {
  const cells = field.use();
  const { x, y, cosine, sine } = poseOf(rigid, body);
  const { velocity, spin } = rigid.states.motion(body);
  cells.placeBody(x, y, cosine, sine);
  cells.moveBody(velocity[0], velocity[1], spin);
  return cells;
}

/**
 * Applies the weight of powder, and the pressure and drag of liquid. Returns the kilograms that move with the body:
 * all that it carries, and some of what it displaces.
 */
export function pressOnBody(
  field: CellField,
  rigid: RigidSolver,
  { body, shapes }: NearBody,
  seconds: number,
): number {
  const cells = useBody(field, rigid, body);
  const { load } = field.kernel;
  load.pushX = load.pushY = load.moment = load.wetWidth = 0;
  load.dragX = load.dragY = load.dragTorque = load.resistance = load.turningResistance = 0;
  for (const { part, shape } of shapes) {
    let { points, ringCounts } = copyOutline(field, part, shape);
    for (const count of ringCounts) {
      cells.pressOnRing(load.address, points, count, shape.collideWater);
      points += count * layouts.Point.bytes;
    }
  }
  const { pushX, pushY, resistance, turningResistance } = load;
  if (pushX === 0 && pushY === 0 && resistance === 0) return 0;
  const lifted = field.gravity > 0 ? pushY / field.gravity : 0;
  const carried = field.flow
    ? Math.max(0, LEAST_MASS_PER_METRE * load.wetWidth - body.mass)
    : Math.max(-lifted, ADDED_MASS_SHARE * lifted);
  // Implicit, F = −c·v / (1 + c·Δt/m), so that drag can stop the lightest body but never turn it back.
  const eased =
    1 /
    (1 + (seconds * (resistance / body.mass + turningResistance / body.inertia)) / (1 + carried / body.mass));
  rigid.applyForce(
    body,
    pushX + eased * load.dragX,
    pushY + eased * load.dragY,
    load.moment + eased * load.dragTorque,
    "matter",
  );
  return carried;
}

/** Adds a contact wherever a body's outlines meet firm cells, or are about to. */
export function standOnCells(
  field: CellField,
  rigid: RigidSolver,
  { body, shapes }: NearBody,
  holders: Holders,
  rows: Rows,
  seconds: number,
): void {
  for (const { part, shape, isNearGround } of shapes) {
    if (!isNearGround) continue;
    const { points, count, faces } = copyOutline(field, part, shape);
    const found = useBody(field, rigid, body).findFacesOfOutline(faces, points, count, seconds);
    const friction = frictionAgainst(shape, CELL_FRICTION);
    for (let index = 0; index < found; index++) {
      const face = field.kernel.faceAt(faces, index);
      const [holder, own] = [holders.under(field, face), holders.of(body)];
      if (holder === own) continue;
      const { x, y, normalX, normalY, gap, strength } = face;
      const [key, other] = [rowKey(face.source, field.entity.id, 0), field.entity.id];
      rows.add(shape.id, holder, own, { key, other, x, y, normalX, normalY, gap, friction, strength });
    }
  }
}
