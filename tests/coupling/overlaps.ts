// How far two things lie in each other, measured from their entities alone.
import { distance, toLocal } from "../../src/base/vector.ts";
import { signedDistanceTo } from "../../src/scene/clearances.ts";
import { cellsOf, pointsOf } from "./support.ts";

/** Metres. A vertex, a particle, a mass of `truss`, and a cell, which is taken as its centre. */
const RADII = { vertexObject: 0.05, water: 0.05, springModel: 0.03, sand: 0 };

const discsOf = (world, { id, kind }) => (kind === "sand" ? cellsOf(world, id, "Wall") : pointsOf(world, id));

/** Metres. One of the two may be a shape. */
export function overlapOf(world, first = 1, second = 2) {
  const [a, b] = [world.find(first), world.find(second)].sort(
    (one, other) => (other.kind in RADII) - (one.kind in RADII),
  );
  const others = b.kind in RADII ? discsOf(world, b) : undefined;
  const gapOf = (point) =>
    others
      ? Math.min(...others.map((other) => distance(point, other))) - RADII[b.kind]
      : signedDistanceTo(b, toLocal(b, point));
  return RADII[a.kind] - Math.min(...discsOf(world, a).map(gapOf));
}

/** Steps for so long, and returns the greatest speed of any point of the two things. */
export function fastestIn(world, seconds) {
  const places = () => [1, 2].flatMap((id) => (world.find(id).kind === "sand" ? [] : pointsOf(world, id)));
  let fastest = 0;
  for (let before = places(), end = world.time + seconds; world.time < end; ) {
    const start = world.time;
    world.step(2);
    const now = places();
    fastest = Math.max(
      fastest,
      ...now.map((point, index) => distance(point, before[index]) / (world.time - start)),
    );
    before = now;
  }
  return fastest;
}
