import { stateOf } from "../support/measure.ts";

export { pool, truss } from "./mixed-scene.ts";

export const CELL = 0.025;

/** A grid from x = −2 to 2 and from y = 0 to 3, filled with [element, left, bottom, right, top]. */
export function grid(fills, properties = {}) {
  const fill = fills.map(([element, ...rect]) => ({ element, rect }));
  return { id: 90, kind: "sand", origin: [-2, 0], size: [160, 120], fill, ...properties };
}

export const tank = (halfWidth) =>
  [-1, 1].map((side) => ({
    kind: "box",
    position: [side * (halfWidth + 0.1), 1.5],
    size: [0.2, 3],
    static: true,
  }));

/** An outline that is open at the top, with the middle of its underside at the origin. */
export function cupRings(width, height, wall) {
  const [outer, inner] = [width / 2, width / 2 - wall];
  const right = [
    [outer, 0],
    [outer, height],
    [inner, height],
    [inner, wall],
  ];
  return [[...right, ...right.map(([x, y]) => [-x, y]).reverse()]];
}

export function cellsOf(world, id, element) {
  const { cells, origin, cellSize } = world.find(id);
  const [wanted, points] = [cells.elements.indexOf(element), []];
  cells.words.forEach((word, index) => {
    if ((word & 255) !== wanted) return;
    const [column, row] = [index % cells.size[0], Math.floor(index / cells.size[0])];
    points.push([origin[0] + (column + 0.5) * cellSize, origin[1] + (row + 0.5) * cellSize]);
  });
  return points;
}

/** Where an entity's parts are: its centre, vertices, particles or masses. */
export function pointsOf(world, id) {
  const entity = world.find(id);
  const flat = entity.vertices ?? entity.particles ?? entity.positions;
  if (!flat) return [entity.position];
  const [[x, y], unit] = entity.positions ? [entity.origin, entity.metresPerUnit] : [[0, 0], 1];
  return Array.from({ length: flat.length / 2 }, (_, index) => [
    x + unit * flat[2 * index],
    y + unit * flat[2 * index + 1],
  ]);
}

export const meanOf = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

export const countsOf = (world, id = 90) => stateOf(world, id).counts;
