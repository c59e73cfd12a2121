// Explosions throw every kind of matter. A blast is a pressure that fades to nothing at its reach, and a thing takes
// it on the side that faces the blast:  J = impulse per metre · width · (1 − r/reach).
import { clamp } from "../../base/math.ts";
import { add, length, rotate, scale, subtract, toLocal, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { VERTEX_DIAMETER } from "../../scene/kinds/vertex-object.ts";
import { stepSeconds } from "../../scene/settings.ts";
import { geometryOf } from "../../scene/shape-geometry.ts";
import { vertexMassOf } from "../../solvers/vertices/arrangement.ts";
import { BLAST_FORCE, BLAST_RADIUS } from "../../solvers/vertices/blasts.ts";
import { type CellField, EMPTY, GAS, POWDER } from "../coupling/cell-field.ts";
import { clearancesOf } from "../coupling/clearances.ts";
import type { CoupledMatters } from "../coupling/coupling.ts";
import type { StepContext } from "../matter/matter.ts";

/** Cells. Reactions within one square of this side are one blast, which reaches this far. */
const [SQUARE_CELLS, REACH_CELLS] = [8, 80];
/** N·s/m for each metre of exploding cell, and the most cells that count in one square in a step. */
const [CELL_IMPULSE, MOST_CELLS] = [0.7, 160];
/** m/s that a blast gives anything in one step, at most. */
const FASTEST_THROW = 12;
/** A cell's speed, from 1 to 100, for each unit of a stick's explosiveness. */
const CELL_THROW = 8;

interface Blast {
  readonly center: Vector;
  /** Metres. */
  readonly reach: number;
  /** N·s/m at its centre. */
  readonly impulse: number;
  readonly layers: number;
}

function blastsIn(matters: CoupledMatters, field: CellField): Blast[] {
  const { id, origin, cellSize, layers } = field.entity;
  const squares = new Map<number, { x: number; y: number; cells: number }>();
  for (const { x, y, radius } of matters.sand.grids.get(id)?.explosions ?? []) {
    // A stamp that leaves no gas, such as a flower that opens, is no explosion.
    if (radius > 0 && field.classAt(x, y) > GAS) continue;
    const key = Math.floor(y / SQUARE_CELLS) * field.grid.width + Math.floor(x / SQUARE_CELLS);
    const [sum, cells] = [squares.get(key) ?? { x: 0, y: 0, cells: 0 }, 1 + Math.PI * radius * radius];
    squares.set(key, { x: sum.x + cells * x, y: sum.y + cells * y, cells: sum.cells + cells });
  }
  return [...squares.values()].map(({ x, y, cells }) => ({
    center: add(origin, scale([x / cells + 0.5, y / cells + 0.5], cellSize)),
    reach: REACH_CELLS * cellSize,
    impulse: CELL_IMPULSE * cellSize * Math.min(cells, MOST_CELLS),
    layers,
  }));
}

/** m/s for a disc. */
function throwOfDisc(
  blasts: readonly Blast[],
  x: number,
  y: number,
  layers: number,
  widthPerMass: number,
): Vector {
  let [throwX, throwY] = [0, 0];
  for (const { center, reach, impulse, layers: blastLayers } of blasts) {
    const dx = x - center[0];
    const dy = y - center[1];
    const span = Math.sqrt(dx * dx + dy * dy);
    if (span >= reach || span === 0 || (layers & blastLayers) === 0) continue;
    const speed = (impulse * widthPerMass * (1 - span / reach)) / span;
    throwX += speed * dx;
    throwY += speed * dy;
  }
  return limited([throwX, throwY], FASTEST_THROW);
}

const limited = (vector: Vector, most: number): Vector =>
  length(vector) > most ? scale(vector, most / length(vector)) : vector;

function throwShapes({ rigid }: CoupledMatters, blasts: readonly Blast[], seconds: number): void {
  const { structure, states } = rigid.solver;
  for (const part of structure.parts.values()) {
    const { body } = part;
    if (body.isStatic) continue;
    const shape = structure.shapes.get(part.id) as Shape;
    const [middle, geometry] = [states.toWorld(body, part.center), geometryOf(shape)];
    let [total, point, weight]: [Vector, Vector, number] = [[0, 0], [0, 0], 0];
    for (const { center, reach, impulse, layers } of blasts) {
      const away = subtract(middle, center);
      if ((layers & shape.layers) === 0 || length(away) > reach + 2 * geometry.reach || length(away) === 0)
        continue;
      const [nearest] = clearancesOf(shape, toLocal(part.pose, states.toLocal(body, center)), reach);
      if (!nearest) continue;
      const span = Math.max(0, nearest.distance);
      const strength = impulse * Math.min(Math.sqrt(geometry.area), reach) * (1 - span / reach);
      const inward = states.arm(body, rotate(nearest.normal, part.pose.angle + Math.PI));
      // It acts between the nearest point and the middle, so that what is thrown tumbles.
      const direction =
        span > 0 ? scale(add(inward, scale(away, 1 / length(away))), 0.5) : scale(away, 1 / length(away));
      total = add(total, scale(direction, strength));
      point = add(point, scale(add(add(center, scale(inward, span)), middle), strength / 2));
      weight += strength;
    }
    if (weight > 0)
      rigid.applyForce(
        part.id,
        scale(limited(total, FASTEST_THROW * body.mass), 1 / seconds),
        0,
        scale(point, 1 / weight),
      );
  }
}

function throwMasses({ springModels }: CoupledMatters, blasts: readonly Blast[]): void {
  for (const solver of springModels.solvers.values()) {
    for (const index of solver.masses.free) {
      const { position, radius, mass } = solver.disc(index);
      solver.applyImpulse(
        index,
        scale(throwOfDisc(blasts, ...position, solver.model.layers, (2 * radius) / mass), mass),
      );
    }
  }
}

function throwVertices({ vertices: { solver } }: CoupledMatters, blasts: readonly Blast[]): void {
  const { positions, velocities } = solver;
  for (const { object, firstVertex, vertexCount } of solver.status.arrangement.ordered) {
    // The vertices of an object shield each other, as the parts of a shape do.
    const width = VERTEX_DIAMETER / Math.sqrt(Math.min(vertexCount, 16));
    const layers = object.kind === "water" ? -1 : object.layers;
    for (let x = 2 * firstVertex; x < 2 * (firstVertex + vertexCount); x += 2) {
      const [throwX, throwY] = throwOfDisc(
        blasts,
        positions[x],
        positions[x + 1],
        layers,
        width / vertexMassOf(object),
      );
      velocities[x] += throwX;
      velocities[x + 1] += throwY;
    }
  }
}

/** Gives loose cells the speeds with which a physics file's own explosions throw them. */
function throwCells(field: CellField, center: Vector, explosiveness: number): void {
  const [x, y, reach] = [
    field.columnOf(center[0]),
    field.rowOf(center[1]),
    BLAST_RADIUS / field.entity.cellSize,
  ];
  for (let row = Math.max(0, Math.floor(y - reach)); row < Math.min(field.grid.height, y + reach); row++) {
    for (
      let column = Math.max(0, Math.floor(x - reach));
      column < Math.min(field.grid.width, x + reach);
      column++
    ) {
      const found = field.classAt(column, row);
      if (found === EMPTY || found > POWDER) continue;
      const [dx, dy] = [column + 0.5 - x, row + 0.5 - y];
      const span = Math.sqrt(dx * dx + dy * dy);
      const cell = field.grid.get(column, row);
      if (span >= reach || span === 0 || cell >>> 16 !== 0) continue;
      const speed = clamp(CELL_THROW * explosiveness * (1 - span / reach), 0, 100) / span;
      // A positive speed is downward, and what is blown downward rebounds.
      field.grid.set(
        column,
        row,
        cell | ((Math.round(speed * dx) & 255) << 16) | (-Math.round(speed * Math.abs(dy)) << 24),
      );
    }
  }
}

/** Call it at the end of a step. Each solver has already dealt with its own explosions. */
export function throwThings(
  matters: CoupledMatters,
  fields: readonly CellField[],
  { settings }: StepContext,
): void {
  const seconds = stepSeconds(settings);
  const ofCells = fields.flatMap((field) => blastsIn(matters, field));
  if (ofCells.length > 0) throwVertices(matters, ofCells);
  const ofSticks = matters.vertices.solver.status.blasts.map(
    ({ x, y, explosiveness, secondsLeft }): Blast => {
      for (const field of fields) throwCells(field, [x, y], explosiveness);
      const impulse = (explosiveness * BLAST_FORCE * Math.min(seconds, secondsLeft)) / VERTEX_DIAMETER;
      return { center: [x, y], reach: BLAST_RADIUS, impulse, layers: -1 };
    },
  );
  const all = [...ofCells, ...ofSticks];
  if (all.length === 0) return;
  throwShapes(matters, all, seconds);
  throwMasses(matters, all);
}
