// From outlines and lines to vertex objects and water, as input for an `add` edit or a scene.
import { boundsOf } from "../base/bounds.ts";
import { InputError } from "../base/errors.ts";
import { checkLimit, limits } from "../base/limits.ts";
import { cos, sin, TAU } from "../base/math.ts";
import { type Ring, rectangleRing } from "../base/polygon.ts";
import { add, distance, normalize, perpendicular, scale, subtract, type Vector } from "../base/vector.ts";
import { WATER_SPACING } from "./kinds/water.ts";
import { integer, number, type ValuesOf } from "./property.ts";
import { readValues } from "./values.ts";
import { forEachRod, type Lattice } from "./vertex-lattice.ts";

export const builderProperties = {
  spacing: number(0.125, {
    unit: "m",
    range: [0.01, 10],
    help: "From vertex to vertex. Below 0.1 they overlap, and burst apart unless rods hold them.",
  }),
  autoConnect: integer(1, { range: [0, 2], help: "0 makes no rods, 1 about four a vertex, 2 about two." }),
  lineWidth: integer(1, { range: [1, 100], help: "Vertices across a line. 1 makes a chain." }),
};

export type BuilderOptions = Partial<ValuesOf<typeof builderProperties>> & {
  /** Hears how many points and edges are about to be tried, and may refuse by throwing. */
  readonly onWork?: (amount: number) => void;
};

export interface BuiltObject {
  readonly kind: "vertexObject";
  readonly vertices: Float64Array;
  readonly rods: Uint32Array;
}

const ELLIPSE_CORNERS = 128;
/** An outline may span this many lattice points, of which few need be inside it. */
const MOST_POINTS = 16 * limits.vertices;

const readBuilderOptions = (options: BuilderOptions) => readValues(builderProperties, options, "the builder");

/** Fills rings, which are in the world, by the even-odd rule. */
export function buildVertexObject(rings: readonly Ring[], options: BuilderOptions = {}): BuiltObject {
  const { spacing, autoConnect } = readBuilderOptions(options);
  const lattice = latticeWithin(rings, spacing, options);
  const vertexOf = new Uint32Array(lattice.labels.length);
  for (let cell = 1; cell < vertexOf.length; cell++)
    vertexOf[cell] = vertexOf[cell - 1] + lattice.labels[cell - 1];
  const rods: number[] = [];
  forEachRod(lattice, autoConnect, (a, b) => rods.push(vertexOf[a], vertexOf[b]));
  return { kind: "vertexObject", vertices: lattice.points, rods: new Uint32Array(rods) };
}

export function buildVertexRectangle(
  center: Vector,
  [width, height]: Vector,
  options?: BuilderOptions,
): BuiltObject {
  return buildVertexObject([rectangleRing(width, height).map((corner) => add(center, corner))], options);
}

/** The size is the full width and height. */
export function buildVertexEllipse(
  center: Vector,
  [width, height]: Vector,
  options?: BuilderOptions,
): BuiltObject {
  const ring = Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = (TAU * corner) / ELLIPSE_CORNERS;
    return add(center, [(width / 2) * cos(angle), (height / 2) * sin(angle)]);
  });
  return buildVertexObject([ring], options);
}

/** Follows a path. One that ends where it starts becomes a loop. */
export function buildVertexLine(path: readonly Vector[], options: BuilderOptions = {}): BuiltObject {
  const { spacing, autoConnect, lineWidth } = readBuilderOptions(options);
  if (path.length === 0) throw new InputError("a line needs at least one point");
  const spine = resample(path, spacing, lineWidth, options);
  const isLoop = spine.length > 3 && distance(spine[0], spine[spine.length - 1]) < spacing / 2;
  const count = spine.length - Number(isLoop);
  const vertices = spine.slice(0, count).flatMap((point, index) => {
    const before = spine[index - 1] ?? (isLoop ? spine[count - 1] : point);
    const across =
      count > 1 ? perpendicular(normalize(subtract(spine[index + 1] ?? point, before))) : ([0, 1] as const);
    return Array.from({ length: lineWidth }, (_, lane) =>
      add(point, scale(across, (lane - (lineWidth - 1) / 2) * spacing)),
    );
  });
  const rods: number[] = [];
  // A loop's last row is its first.
  forEachRod(
    { columns: lineWidth, labels: new Uint8Array(spine.length * lineWidth).fill(1) },
    autoConnect,
    (a, b) => {
      if (a < vertices.length) rods.push(a, b % vertices.length);
    },
  );
  return { kind: "vertexObject", vertices: new Float64Array(vertices.flat()), rods: new Uint32Array(rods) };
}

export function buildWater(
  rings: readonly Ring[],
  options: BuilderOptions = {},
): {
  readonly kind: "water";
  readonly particles: Float64Array;
} {
  return { kind: "water", particles: latticeWithin(rings, WATER_SPACING, options).points };
}

/** Points at even steps along a path, no nearer than the spacing. */
function resample(
  path: readonly Vector[],
  spacing: number,
  lineWidth: number,
  { onWork }: BuilderOptions,
): Vector[] {
  const lengths = path.slice(1).map((point, index) => distance(path[index], point));
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const steps = Math.floor(total / spacing + 1e-9);
  checkLimit((steps + 1) * lineWidth, limits.vertices, "vertices");
  onWork?.((steps + 1) * lineWidth);
  const points = [path[0]];
  for (let step = 1, segment = 0, passed = 0; step <= steps; step++) {
    const along = (total * step) / steps;
    while (segment < lengths.length - 1 && passed + lengths[segment] < along) passed += lengths[segment++];
    const direction = normalize(subtract(path[segment + 1], path[segment]));
    points.push(add(path[segment], scale(direction, along - passed)));
  }
  return points;
}

/** A square lattice, centred on the rings' bounds, of which the points inside are labelled 1. */
function latticeWithin(
  rings: readonly Ring[],
  spacing: number,
  { onWork }: BuilderOptions,
): Lattice & { readonly points: Float64Array } {
  const [left, bottom, right, top] = boundsOf(rings.flat());
  const [columns, rows] = [right - left, top - bottom].map((span) =>
    Math.max(1, Math.floor(span / spacing + 1e-6)),
  );
  checkLimit(columns * rows, MOST_POINTS, "lattice points");
  const crossings = rings.flat().length * rows;
  checkLimit(crossings, MOST_POINTS, "corners for so tall an outline");
  onWork?.(columns * rows + crossings);
  const firstX = (left + right - (columns - 1) * spacing) / 2;
  const firstY = (bottom + top - (rows - 1) * spacing) / 2;
  const labels = new Uint8Array(columns * rows);
  const points: number[] = [];
  for (let row = 0; row < rows; row++) {
    const y = firstY + row * spacing;
    const crossings = crossingsAt(rings, y);
    for (let column = 0, passed = 0; column < columns; column++) {
      const x = firstX + column * spacing;
      while (crossings[passed] <= x) passed++;
      if (passed % 2 === 0) continue;
      labels[row * columns + column] = 1;
      points.push(x, y);
    }
    checkLimit(points.length / 2, limits.vertices, "vertices");
  }
  if (points.length === 0) throw new InputError("the outline is too small to hold anything");
  return { columns, labels, points: new Float64Array(points) };
}

/** Where the rings cross a horizontal line, from left to right. */
function crossingsAt(rings: readonly Ring[], y: number): number[] {
  const crossings: number[] = [];
  for (const ring of rings) {
    ring.forEach((p, index) => {
      const q = ring[(index + 1) % ring.length];
      if (p[1] > y !== q[1] > y) crossings.push(p[0] + ((y - p[1]) * (q[0] - p[0])) / (q[1] - p[1]));
    });
  }
  return crossings.sort((a, b) => a - b);
}
