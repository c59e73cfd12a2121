// Where the things that may be tangled are, at one moment.
import { constants } from "#generated/vertices-kernel";
import { type Bounds, boundsOf } from "../../../base/bounds.ts";
import { clamp, hypot } from "../../../base/math.ts";
import { MultiMap } from "../../../base/multi-map.ts";
import { add, length, normalize, pointAt, rotate, type Vector } from "../../../base/vector.ts";
import { clearancesOf } from "../../../scene/clearances.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import { geometryOf, ringsOf, shapeContains } from "../../../scene/shape-geometry.ts";
import type { Part } from "../../../solvers/rigid/body.ts";
import { type Placement, vertexMassOf } from "../../../solvers/vertices/arrangement.ts";
import type { Matters } from "../../matter/matters.ts";
import { type CellField, SOLID } from "../cell-field.ts";
import { pointsAlong } from "../outline.ts";

/** A shape, a spring model, the solid cells of a grid, or all that links connect to one vertex of an object, which is counted from 0. */
export interface Thing {
  readonly id: number;
  readonly vertex?: number;
}

export interface Disc {
  readonly position: Vector;
  readonly radius: number;
  readonly mass: number;
}

/** The way out of a surface, and the distance from it, which is negative inside. */
export interface Face {
  readonly normal: Vector;
  readonly distance: number;
}

export interface Form {
  /** Kilograms, of what can move. */
  readonly mass: number;
  /** Its vertices, its masses, or points of a shape. Cells have none. */
  readonly discs: readonly Disc[];
  /** The faces within `reach` of a point. */
  facesNear(point: Vector, reach: number): Face[];
  /** From its surface to a point. Past `reach` it may be too short. */
  distanceTo(point: Vector, reach: number): number;
}

/** Metres: the side of the squares that discs are sorted into. */
const SQUARE = 0.2;
/** Squares this many apart share a key. */
const KEYS_PER_ROW = 32_768;

const movable = (kilograms: number): number => (kilograms < Infinity ? kilograms : 0);

class DiscsForm implements Form {
  readonly mass: number;
  private readonly bounds: Bounds;
  private readonly widest: number;
  private squares: MultiMap<number, Disc> | undefined;

  constructor(readonly discs: readonly Disc[]) {
    this.mass = discs.reduce((sum, { mass }) => sum + movable(mass), 0);
    this.widest = discs.reduce((most, { radius }) => Math.max(most, radius), 0);
    this.bounds = boundsOf(
      discs.map(({ position }) => position),
      this.widest,
    );
  }

  facesNear(point: Vector, reach: number): Face[] {
    const faces: Face[] = [];
    this.visitNear(point, reach, (x, y, radius) => {
      const span = hypot(x, y);
      if (span - radius < reach)
        faces.push({ normal: span > 0 ? [x / span, y / span] : [0, 1], distance: span - radius });
    });
    return faces;
  }

  distanceTo(point: Vector, reach: number): number {
    const [left, bottom, right, top] = this.bounds;
    const outside = Math.max(left - point[0], point[0] - right, bottom - point[1], point[1] - top);
    if (outside > reach) return outside;
    let least = reach;
    this.visitNear(point, reach, (x, y, radius) => {
      least = Math.min(least, Math.sqrt(x * x + y * y) - radius);
    });
    return least;
  }

  /** Gives the offset of the point from each disc that may be within `reach` of it. */
  private visitNear(
    [x, y]: Vector,
    reach: number,
    visit: (x: number, y: number, radius: number) => void,
  ): void {
    const squareOf = (coordinate: number): number => Math.floor(coordinate / SQUARE);
    const keyOf = (column: number, row: number): number =>
      (row % KEYS_PER_ROW) * KEYS_PER_ROW + (column % KEYS_PER_ROW);
    if (!this.squares) {
      this.squares = new MultiMap();
      for (const disc of this.discs)
        this.squares.add(keyOf(squareOf(disc.position[0]), squareOf(disc.position[1])), disc);
    }
    const range = reach + this.widest;
    for (let row = squareOf(y - range); row <= squareOf(y + range); row++)
      for (let column = squareOf(x - range); column <= squareOf(x + range); column++)
        for (const { position, radius } of this.squares.get(keyOf(column, row)))
          visit(x - position[0], y - position[1], radius);
  }
}

/** Metres between the points that stand for a shape, unless it is so large that it would have more than this many across. */
const POINT_SPACING = 0.04;
const MOST_POINTS_ACROSS = 100;

/** Along its outline and throughout its inside, in its own frame. */
function pointsOf(shape: Shape): Vector[] {
  const rings = ringsOf(shape);
  const [left, bottom, right, top] = boundsOf(rings.flat());
  const spacing = Math.max(POINT_SPACING, Math.sqrt((right - left) * (top - bottom)) / MOST_POINTS_ACROSS);
  const points = pointsAlong(rings, POINT_SPACING)
    .flat()
    .map(({ x, y }): Vector => [x, y]);
  for (let y = bottom + spacing / 2; y < top; y += spacing)
    for (let x = left + spacing / 2; x < right; x += spacing)
      if (shapeContains(shape, [x, y])) points.push([x, y]);
  return points;
}

class ShapeForm implements Form {
  private points: Disc[] | undefined;
  private readonly turn: Vector;

  constructor(
    private readonly shape: Shape,
    private readonly position: Vector,
    angle: number,
    readonly mass: number,
  ) {
    this.turn = rotate([1, 0], angle);
  }

  get discs(): readonly Disc[] {
    const [cosine, sine] = this.turn;
    this.points ??= pointsOf(this.shape).map(([x, y], _, all) => ({
      position: add(this.position, [cosine * x - sine * y, sine * x + cosine * y]),
      radius: 0,
      mass: this.mass / all.length,
    }));
    return this.points;
  }

  facesNear(point: Vector, reach: number): Face[] {
    const [cosine, sine] = this.turn;
    return clearancesOf(this.shape, this.toLocal(point), reach).map(({ normal: [x, y], distance }) => ({
      normal: [cosine * x - sine * y, sine * x + cosine * y],
      distance,
    }));
  }

  distanceTo(point: Vector, reach: number): number {
    const local = this.toLocal(point);
    const outside = hypot(local[0], local[1]) - geometryOf(this.shape).reach;
    return outside > reach ? outside : clearancesOf(this.shape, local, Infinity)[0].distance;
  }

  private toLocal(point: Vector): Vector {
    const [cosine, sine] = this.turn;
    const x = point[0] - this.position[0];
    const y = point[1] - this.position[1];
    return [cosine * x + sine * y, cosine * y - sine * x];
  }
}

class CellsForm implements Form {
  readonly mass = 0;
  readonly discs = [];

  constructor(private readonly field: CellField) {}

  facesNear(point: Vector, reach: number): Face[] {
    const { field } = this;
    const { cellSize } = field.entity;
    const x = field.columnOf(point[0]);
    const y = field.rowOf(point[1]);
    if (field.classAt(Math.floor(x), Math.floor(y)) === SOLID)
      return [{ normal: [0, 1], distance: -cellSize / 2 }];
    let least = reach / cellSize;
    let away: Vector | undefined;
    for (let row = Math.floor(y - least); row < y + least; row++)
      for (let column = Math.floor(x - least); column < x + least; column++) {
        if (field.classAt(column, row) !== SOLID) continue;
        const offset: Vector = [x - clamp(x, column, column + 1), y - clamp(y, row, row + 1)];
        if (length(offset) >= least) continue;
        least = length(offset);
        away = offset;
      }
    return away ? [{ normal: normalize(away), distance: least * cellSize }] : [];
  }

  distanceTo(point: Vector, reach: number): number {
    return this.facesNear(point, reach)[0]?.distance ?? reach;
  }
}

/** It is valid until anything moves or is edited. */
export class Forms {
  private readonly ofEntities = new Map<number, Form>();
  private readonly ofComponents = new Map<number, Form>();

  constructor(
    private readonly matters: Matters,
    private readonly fields: readonly CellField[],
  ) {}

  of({ id, vertex }: Thing): Form {
    if (vertex !== undefined) return this.ofVertex(id, vertex);
    let form = this.ofEntities.get(id);
    if (!form) {
      form = this.ofEntity(id);
      this.ofEntities.set(id, form);
    }
    return form;
  }

  private ofEntity(id: number): Form {
    const discs = this.matters.springModels.solvers.get(id)?.discs();
    if (discs) return new DiscsForm(discs);
    const field = this.fields.find(({ entity }) => entity.id === id);
    if (field) return new CellsForm(field);
    const { structure, states } = this.matters.rigid.solver;
    const part = structure.parts.get(id) as Part;
    const { position, angle } = states.ofPart(part);
    return new ShapeForm(structure.shapes.get(id) as Shape, position, angle, movable(part.body.mass));
  }

  private ofVertex(id: number, place: number): Form {
    const { solver } = this.matters.vertices;
    const { components, positions } = solver;
    const { object, firstVertex, vertexCount } = solver.status.arrangement.placements.get(id) as Placement;
    const component = components[firstVertex + place];
    let form = this.ofComponents.get(component);
    if (form) return form;
    // Water and heaps have many components, each of one vertex.
    const end = solver.isLinked(component) ? firstVertex + vertexCount : component + 1;
    const mass = vertexMassOf(object);
    const discs: Disc[] = [];
    for (let vertex = component; vertex < end; vertex++)
      if (components[vertex] === component)
        discs.push({ position: pointAt(positions, vertex), radius: constants.RADIUS, mass });
    form = new DiscsForm(discs);
    this.ofComponents.set(component, form);
    return form;
  }
}
