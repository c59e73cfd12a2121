// What a scene holds, in the terms in which it is limited. A census is a sum over entities, so an edit changes it
// by what the edit touches, and never needs the rest of the scene.

import { checkLimit, checkSize, limits } from "../base/limits.ts";
import { physicsOf } from "../sand-rules/index.ts";
import { AIR_PLANE_NAMES, SOUND_SPEED } from "./air-state.ts";
import { placeOfAir } from "./kinds/atmosphere.ts";
import { type Entity, kindOf } from "./kinds/index.ts";
import { isJoint } from "./kinds/joints.ts";
import { cellsToFill } from "./kinds/sand.ts";
import { isShape } from "./kinds/shapes.ts";
import { isVertexConstraint } from "./kinds/vertex-constraints.ts";
import { type Settings, stepSeconds } from "./settings.ts";

export const EMPTY_CENSUS = {
  entities: 0,
  shapes: 0,
  attractors: 0,
  corners: 0,
  vertices: 0,
  masses: 0,
  constraints: 0,
  grids: 0,
  cells: 0,
  cellsToFill: 0,
  elementPairs: 0,
  /** In a second. */
  cellTicks: 0,
  atmospheres: 0,
  airNodes: 0,
  /** Nodes, times the spacings in a metre. */
  airFineness: 0,
  bytes: 0,
};

export type Census = Readonly<typeof EMPTY_CENSUS>;

/** About what a polygon's corner takes, as a pair of numbers. */
const CORNER_BYTES = 64;

/** Of an atmosphere's saved planes. */
const AIR_NODE_BYTES = Float32Array.BYTES_PER_ELEMENT * AIR_PLANE_NAMES.length;

const cornersOf = (entity: Entity): number =>
  entity.kind === "polygon" ? entity.rings.reduce((sum, ring) => sum + ring.length, 0) : 0;

/** The memory that an entity's lists and cells take. Work on the whole entity takes time in proportion. */
export function bytesOf(entity: Entity): number {
  if (isShape(entity)) return CORNER_BYTES * cornersOf(entity);
  if (entity.kind === "atmosphere") {
    const { columns, rows } = placeOfAir(entity);
    return AIR_NODE_BYTES * columns * rows;
  }
  if (entity.kind === "sand")
    return Math.max(
      Int32Array.BYTES_PER_ELEMENT * Math.ceil(entity.size[0] * entity.size[1]),
      entity.cells?.words.byteLength ?? 0,
    );
  return Object.values(entity).reduce<number>(
    (sum, value) => sum + (ArrayBuffer.isView(value) ? value.byteLength : 0),
    0,
  );
}

/** Every term is a whole number, so that taking an entity away undoes adding it exactly. */
function tally(census: typeof EMPTY_CENSUS, entity: Entity, sign: number): void {
  census.entities += sign;
  census.bytes += sign * bytesOf(entity);
  if (isShape(entity)) {
    census.shapes += sign;
    census.attractors += sign * Number(entity.attraction !== 0);
    census.corners += sign * cornersOf(entity);
  } else if (entity.kind === "sand") {
    const cells = Math.ceil(entity.size[0] * entity.size[1]);
    const { length: elements } = physicsOf(entity.physics).elements;
    census.grids += sign;
    census.elementPairs += sign * elements * elements;
    census.cells += sign * cells;
    census.cellsToFill += sign * cellsToFill(entity);
    census.cellTicks += sign * Math.ceil(cells * entity.tickRate);
  } else if (entity.kind === "atmosphere") {
    const { columns, rows, spacing } = placeOfAir(entity);
    census.atmospheres += sign;
    census.airNodes += sign * columns * rows;
    census.airFineness += sign * Math.ceil((columns * rows) / spacing);
  } else if (isJoint(entity) || isVertexConstraint(entity)) census.constraints += sign;
  else {
    const parts = kindOf(entity).countParts?.(entity) ?? {};
    const { vertex = 0, particle = 0, mass = 0, rod = 0, stick = 0, modelSpring = 0 } = parts;
    census.vertices += sign * (vertex + particle);
    census.masses += sign * mass;
    census.constraints += sign * (rod + stick + modelSpring);
  }
}

/** The census with some entities more and some fewer. It is refused if that passes a limit. */
export function recount(before: Census, added: Iterable<Entity>, removed: Iterable<Entity> = []): Census {
  const census = { ...before };
  for (const entity of removed) tally(census, entity, -1);
  for (const entity of added) tally(census, entity, 1);
  checkLimit(census.shapes, limits.shapes, "shapes");
  checkLimit(census.entities, limits.entities, "entities");
  checkLimit(census.corners, limits.corners, "corners of polygons");
  checkLimit(census.attractors * census.shapes, limits.attractingPairs, "pairs of shapes that attract");
  checkLimit(census.vertices, limits.vertices, "vertices and water particles");
  checkLimit(census.masses, limits.vertices, "masses");
  checkLimit(census.constraints, limits.constraints, "constraints");
  checkLimit(census.grids, limits.sandGrids, "sand grids");
  checkLimit(census.elementPairs, limits.elementPairs, "pairs of elements in the sand grids' rules");
  checkLimit(census.cells, limits.sandCells, "sand cells");
  checkLimit(census.cellsToFill, limits.cellsAtOnce, "sand cells to fill");
  checkLimit(census.atmospheres, limits.atmospheres, "atmospheres");
  checkLimit(census.airNodes, limits.airNodes, "nodes of air");
  checkSize(census.bytes, limits.unpackedBytes, "the unpacked scene");
  return census;
}

/** A step cannot be interrupted, so it must not hold too many of the grids' ticks, or of the air's substeps. */
export function checkStep({ cellTicks, airFineness }: Census, settings: Settings): void {
  checkLimit(
    Math.floor(airFineness * SOUND_SPEED * stepSeconds(settings)),
    limits.airCrossings,
    "nodes of air for sound to cross in one step",
  );
  checkLimit(
    Math.floor(cellTicks * stepSeconds(settings)),
    limits.cellsAtOnce,
    "sand cells to tick in one step",
  );
}
