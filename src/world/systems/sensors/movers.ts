// All matter as sensors see it, before a solve and after.
import type { Bounds } from "../../../base/bounds.ts";
import type { Hull } from "../../../base/convex-cast.ts";
import { ORIGIN, pointAt } from "../../../base/vector.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import { VERTEX_DIAMETER } from "../../../scene/kinds/vertex-object.ts";
import { geometryOf } from "../../../scene/shape-geometry.ts";
import type { Body } from "../../../solvers/rigid/body.ts";
import { BodyStates, VELOCITY_X, VELOCITY_Y, X, Y } from "../../../solvers/rigid/body-states.ts";
import type { Matters } from "../../matter/matters.ts";
import { cornerOf, type Motion, type Sweep } from "./sweeps.ts";

/** The vertices, particles or masses of one entity. */
interface Discs {
  readonly layers: number;
  readonly positions: ArrayLike<number>;
  readonly velocities: ArrayLike<number>;
  radiusOf(place: number): number;
}

/** Where all matter is at one moment. */
export interface Moment {
  readonly shapes: BodyStates;
  readonly discs: ReadonlyMap<number, Discs>;
}

export function momentOf({ rigid, vertices, springModels }: Matters): Moment {
  const shapes = new BodyStates();
  shapes.numbers = rigid.solver.states.numbers.slice();
  const discs = new Map<number, Discs>();
  const { positions, velocities, layers, status } = vertices.solver;
  for (const { object, firstVertex, vertexCount } of status.arrangement.ordered)
    discs.set(object.id, {
      layers: layers[firstVertex],
      positions: positions.slice(2 * firstVertex, 2 * (firstVertex + vertexCount)),
      velocities: velocities.slice(2 * firstVertex, 2 * (firstVertex + vertexCount)),
      radiusOf: () => VERTEX_DIAMETER / 2,
    });
  for (const [id, solver] of springModels.solvers) {
    const masses = [...solver.discs()];
    discs.set(id, {
      layers: solver.model.layers,
      positions: masses.flatMap(({ position }) => position),
      velocities: masses.flatMap(({ velocity }) => velocity),
      radiusOf: (place) => masses[place].radius,
    });
  }
  return { shapes, discs };
}

const discHulls = (radius: number): Hull[] => [{ corners: [ORIGIN], radius }];

export function sweepOfShape(shape: Shape, from: Motion, to: Motion, seconds: number): Sweep {
  const { pieces, reach } = geometryOf(shape);
  const form =
    shape.kind === "circle"
      ? { hulls: discHulls(shape.radius), lever: 0 }
      : { hulls: pieces.map(({ corners }) => ({ corners, radius: 0 })), lever: reach };
  return { ...form, from, to, ...cornerOf(from, to, seconds) };
}

/** Whether a point is within `reach` metres of some bounds. */
const isNear = (bounds: Bounds, x: number, y: number, reach: number): boolean =>
  x + reach >= bounds[0] && x - reach <= bounds[2] && y + reach >= bounds[1] && y - reach <= bounds[3];

/** Whether any of a body can have come within some bounds. It runs for every body in every step. */
export function canReach(
  body: Body,
  before: Moment,
  after: Moment,
  bounds: Bounds,
  seconds: number,
): boolean {
  const at = before.shapes.start(body);
  const from = before.shapes.numbers;
  const to = after.shapes.numbers;
  const moved = Math.abs(to[at + X] - from[at + X]) + Math.abs(to[at + Y] - from[at + Y]);
  const speed = Math.abs(from[at + VELOCITY_X]) + Math.abs(from[at + VELOCITY_Y]);
  return isNear(bounds, from[at + X], from[at + Y], body.reach + moved + speed * seconds);
}

/** Those of the discs that can have come within some bounds, each with its place. */
export function* sweepsOfDiscs(
  before: Discs,
  after: Discs,
  bounds: Bounds,
  seconds: number,
): Generator<[place: number, sweep: Sweep]> {
  // Masses that have blown up are gone, and the places of the rest with them.
  const earlier = before.positions.length === after.positions.length ? before : after;
  for (let place = 0; place < after.positions.length / 2; place++) {
    const x = earlier.positions[2 * place];
    const y = earlier.positions[2 * place + 1];
    const moved = Math.abs(after.positions[2 * place] - x) + Math.abs(after.positions[2 * place + 1] - y);
    const speed = Math.abs(earlier.velocities[2 * place]) + Math.abs(earlier.velocities[2 * place + 1]);
    const radius = after.radiusOf(place);
    if (!isNear(bounds, x, y, radius + moved + speed * seconds)) continue;
    const [from, to] = [earlier, after].map(({ positions, velocities }) => ({
      position: pointAt(positions, place),
      velocity: pointAt(velocities, place),
      angle: 0,
    }));
    yield [place, { hulls: discHulls(radius), lever: 0, from, to, ...cornerOf(from, to, seconds) }];
  }
}
