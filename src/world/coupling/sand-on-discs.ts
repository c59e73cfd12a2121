// What a sand grid does to vertices, water particles and masses.
import { VERTEX_DIAMETER } from "../../scene/kinds/vertex-object.ts";
import { WATER_SPACING } from "../../scene/kinds/water.ts";
import { type Placement, vertexMassOf } from "../../solvers/vertices/arrangement.ts";
import type { Forces } from "../../solvers/vertices/forces.ts";
import type { VertexSolver } from "../../solvers/vertices/solver.ts";
import type { Bonds, Holder } from "./bonds.ts";
import { BLOCK_CELLS, type CellField, FIRM, LIQUID, WET } from "./cell-field.ts";
import { CELL_FRICTION, facesAround, supportOf } from "./ground.ts";
import type { Holders } from "./holders.ts";
import type { Mass, MassProxies } from "./mass-proxies.ts";
import { dragOf, feel, felt } from "./pressure.ts";

const RADIUS = VERTEX_DIAMETER / 2;
/** Metres of surface that a vertex stands for in an object with rods: the usual spacing. */
const LINKED_WIDTH = 0.125;
/** A disc's own friction is that of a default shape. */
const DISC_FRICTION = Math.sqrt(0.5 * CELL_FRICTION);
/** Metres by which a disc may come nearer in a step than its speed suggests, and the most cells that it searches. */
const [SLACK, LONGEST_REACH] = [0.025, 64];
const SIDES = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
] as const;

export const meetsCells = ({ object }: Placement, { entity }: CellField): boolean =>
  object.kind === "water" || (object.layers & entity.layers) !== 0;

/** The force of the last `pressOnDisc`. */
const force = { x: 0, y: 0 };

/** A disc feels as a square does, 2·radius deep and `width` wide. Returns whether anything presses on it. */
function pressOnDisc(
  field: CellField,
  disc: {
    x: number;
    y: number;
    velocityX: number;
    velocityY: number;
    radius: number;
    width: number;
    mass: number;
  },
  isWettable: boolean,
  gravity: number,
  seconds: number,
): boolean {
  const { x, y, radius, width } = disc;
  let [resistanceX, resistanceY, isPressed] = [0, 0, false];
  force.x = force.y = 0;
  for (const side of SIDES) {
    const normalX = side[0];
    const normalY = side[1];
    if (
      !feel(
        field,
        field.columnOf(x + normalX * radius),
        field.rowOf(y + normalY * radius),
        normalX,
        normalY,
        isWettable,
      )
    )
      continue;
    isPressed = true;
    force.x -= gravity * felt.head * width * normalX;
    force.y -= gravity * felt.head * width * normalY;
    if (normalX === 0) resistanceY += dragOf(felt.density, width, disc.velocityY);
    else resistanceX += dragOf(felt.density, width, disc.velocityX);
  }
  // Implicit: F = (F₀ − c·v) / (1 + c·Δt/m) would weaken buoyancy at rest, so only the drag is eased.
  force.x -= (resistanceX * disc.velocityX) / (1 + (resistanceX * seconds) / disc.mass);
  force.y -= (resistanceY * disc.velocityY) / (1 + (resistanceY * seconds) / disc.mass);
  return isPressed;
}

export function pressOnVertices(
  field: CellField,
  solver: VertexSolver,
  forces: Forces,
  gravity: number,
  seconds: number,
): void {
  const { positions, velocities } = solver;
  const isWide = RADIUS / field.entity.cellSize + 4 > BLOCK_CELLS;
  for (const placement of solver.status.arrangement.ordered) {
    const { object, firstVertex, vertexCount, rodCount } = placement;
    const mass = vertexMassOf(object);
    if (!meetsCells(placement, field) || mass === Infinity) continue;
    const isWater = object.kind === "water";
    const width = isWater ? WATER_SPACING : rodCount > 0 ? LINKED_WIDTH : (Math.PI * RADIUS) / 2;
    const disc = { x: 0, y: 0, velocityX: 0, velocityY: 0, radius: RADIUS, width, mass };
    for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
      disc.x = positions[2 * vertex];
      disc.y = positions[2 * vertex + 1];
      const column = field.columnOf(disc.x);
      const row = field.rowOf(disc.y);
      if (!isWide && !field.isNear(isWater ? WET : WET | FIRM, column, row)) continue;
      // Water covers no cells, and powder sinks through it.
      if (isWater && !isInLiquid(field, column, row)) continue;
      disc.velocityX = velocities[2 * vertex];
      disc.velocityY = velocities[2 * vertex + 1];
      if (pressOnDisc(field, disc, true, gravity, seconds)) forces.push(vertex, force.x, force.y);
    }
  }
}

function isInLiquid(field: CellField, column: number, row: number): boolean {
  const under = field.classAt(column, row - RADIUS / field.entity.cellSize - 0.6);
  return under === LIQUID;
}

export function pressOnMasses(
  field: CellField,
  masses: readonly Mass[],
  gravity: number,
  seconds: number,
): void {
  for (const { solver, index, position, velocity, radius, mass } of masses) {
    if ((solver.model.layers & field.entity.layers) === 0 || mass === Infinity) continue;
    const [[x, y], [velocityX, velocityY]] = [position, velocity];
    const disc = { x, y, velocityX, velocityY, radius, width: (Math.PI * radius) / 2, mass };
    if (pressOnDisc(field, disc, solver.model.collideWater, gravity, seconds))
      solver.applyForce(index, [force.x, force.y], seconds);
  }
}

/** The arguments of the kernel's `addTouch`. */
export type CellTouch = [
  vertex: number,
  proxy: number,
  owner: number,
  normalX: number,
  normalY: number,
  gap: number,
  friction: number,
  mostForce: number,
];

interface DiscContact {
  readonly holder: Holder;
  readonly normalX: number;
  readonly normalY: number;
  readonly gap: number;
  /** N/m */
  readonly pressure: number;
}

const NO_CONTACTS: readonly DiscContact[] = [];

/** `travel` is the metres that the disc may move in the step. Powder never pushes a disc back out, unless it is water. */
function contactsOf(
  field: CellField,
  holders: Holders,
  x: number,
  y: number,
  radius: number,
  travel: number,
  isWater: boolean,
): readonly DiscContact[] {
  const { cellSize } = field.entity;
  const column = field.columnOf(x);
  const row = field.rowOf(y);
  const reach = Math.min((radius + travel + SLACK) / cellSize, LONGEST_REACH);
  if (reach <= BLOCK_CELLS && !field.isNear(FIRM, column, row)) return NO_CONTACTS;
  const contacts: DiscContact[] = [];
  for (const face of facesAround(field, column, row, reach)) {
    const support = supportOf(field, holders, face, 0);
    if (!support) continue;
    const gap = face.distance * cellSize - radius;
    const { holder, pressure } = support;
    const { normalX, normalY } = face;
    contacts.push({
      holder,
      normalX,
      normalY,
      gap: pressure < Infinity && !isWater ? Math.max(gap, 0) : gap,
      pressure,
    });
  }
  return contacts;
}

export function touchesOfVertices(
  field: CellField,
  solver: VertexSolver,
  holders: Holders,
  seconds: number,
): CellTouch[] {
  const { positions, velocities } = solver;
  const touches: CellTouch[] = [];
  for (const placement of solver.status.arrangement.ordered) {
    const { object, firstVertex, vertexCount } = placement;
    if (!meetsCells(placement, field) || vertexMassOf(object) === Infinity) continue;
    const isWater = object.kind === "water";
    for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
      const travel = (Math.abs(velocities[2 * vertex]) + Math.abs(velocities[2 * vertex + 1])) * seconds;
      const contacts = contactsOf(
        field,
        holders,
        positions[2 * vertex],
        positions[2 * vertex + 1],
        RADIUS,
        travel,
        isWater,
      );
      for (const { holder, normalX, normalY, gap, pressure } of contacts) {
        const [friction, strength] = isWater ? [0, Infinity] : [DISC_FRICTION, pressure * VERTEX_DIAMETER];
        touches.push([vertex, holder.proxy, field.entity.id, normalX, normalY, gap, friction, strength]);
      }
    }
  }
  return touches;
}

export function standMassesOnCells(
  field: CellField,
  masses: MassProxies,
  holders: Holders,
  bonds: Bonds,
): void {
  for (const each of masses.all) {
    const { solver, position, radius, travel, mass } = each;
    if ((solver.model.layers & field.entity.layers) === 0 || mass === Infinity) continue;
    const [x, y] = position;
    for (const [place, contact] of contactsOf(field, holders, x, y, radius, travel, false).entries()) {
      const { holder, normalX, normalY, gap, pressure } = contact;
      const key = `${each.id} ${field.entity.id} ${place}`;
      bonds.add(solver.model.id, holder, masses.holderOf(each), {
        key,
        x,
        y,
        normalX,
        normalY,
        gap,
        friction: DISC_FRICTION,
        strength: 2 * radius * pressure,
      });
    }
  }
}
