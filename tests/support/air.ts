// Scene builders for tests and benchmarks of the atmosphere. It is always entity 1.
import { rotate } from "../../src/base/vector.ts";

export const atmosphere = ([left, bottom, right, top], properties = {}) => ({
  id: 1,
  kind: "atmosphere",
  origin: [left, bottom],
  size: [right - left, top - bottom],
  ...properties,
});

export const block = ([left, bottom, right, top], properties = {}) => ({
  kind: "box",
  position: [(left + right) / 2, (bottom + top) / 2],
  size: [right - left, top - bottom],
  ...properties,
});

export const wall = (bounds) => block(bounds, { static: true, friction: 0 });

/** Four walls around a rectangle. The last is its lid. */
export const room = ([left, bottom, right, top], thickness = 0.05) => [
  wall([left - thickness, bottom - thickness, right + thickness, bottom]),
  wall([left - thickness, bottom, left, top]),
  wall([right, bottom, right + thickness, top]),
  wall([left - thickness, top, right + thickness, top + thickness]),
];

/** A bore 1 m wide with its closed end at the origin, and 2 m of air under piston 2. All is turned by `tilt`. */
export function cylinder(mass, tilt = 0, piston = {}) {
  const turned = (shape) => ({ ...shape, position: rotate(shape.position, tilt), angle: tilt });
  return [
    turned(block([-0.49, 2, 0.49, 2.2], { id: 2, density: mass / 0.196, friction: 0, ...piston })),
    { id: 3, kind: "slider", a: 2, at: rotate([0, 2.1], tilt), axis: tilt + Math.PI / 2 },
    ...room([-0.5, 0, 0.5, 2.6]).slice(0, 3).map(turned),
  ];
}

/** Metres of air under that piston. */
export const columnOf = (world, tilt = 0) => rotate(world.stateOf(2).position, -tilt)[1] - 0.1;

export const airAt = (world, x, y) => world.query(1, { at: [x, y] });

/** A grid of the built-in physics over a rectangle, filled with [element, rect] pairs. */
export const grid = ([left, bottom, right, top], fills, properties = {}) => ({
  id: 9,
  kind: "sand",
  origin: [left, bottom],
  size: [Math.round(40 * (right - left)), Math.round(40 * (top - bottom))],
  fill: fills.map(([element, rect]) => ({ element, rect })),
  ...properties,
});

/** The middles of all that grid's cells of one element. */
export function cellsOf(world, element) {
  const { cells, origin, size } = world.find(9);
  const wanted = cells.elements.indexOf(element);
  const points = [];
  cells.words.forEach((word, index) => {
    if ((word & 255) === wanted)
      points.push([
        origin[0] + ((index % size[0]) + 0.5) / 40,
        origin[1] + (Math.floor(index / size[0]) + 0.5) / 40,
      ]);
  });
  return points;
}

export const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
