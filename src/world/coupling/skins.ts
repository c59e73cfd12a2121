// The skin of a vertex object: the places on which liquid can press. Short rods hold cells out, so the skin passes
// round a vertex wherever two of those leave a wide angle open between them. See kernels/coupling/disc-forces.ts.
import { constants } from "#generated/coupling-kernel";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";

const { LONGEST_PLUGGED, NO_NEIGHBOUR } = constants;

/** In quarter turns, roughly. The rods of a narrower angle leave no room between them. */
const NARROWEST_OPENING = 0.8;

/** Grows from 0 to 4 with a direction's angle. */
function quartersOf(x: number, y: number): number {
  const share = y / (Math.abs(x) + Math.abs(y));
  return x < 0 ? 2 - share : y < 0 ? 4 + share : share;
}

function findOpenings({ vertices, rods, sticks }: VertexObject): Int32Array {
  const neighbours = Array.from(
    { length: vertices.length / 2 },
    (): { vertex: number; angle: number }[] => [],
  );
  for (const ends of [rods, sticks]) {
    for (let end = 0; end < ends.length; end++) {
      const [own, vertex] = [ends[end], ends[end ^ 1]];
      const x = vertices[2 * vertex] - vertices[2 * own];
      const y = vertices[2 * vertex + 1] - vertices[2 * own + 1];
      const squared = x * x + y * y;
      if (squared > 0 && squared < LONGEST_PLUGGED * LONGEST_PLUGGED)
        neighbours[own].push({ vertex, angle: quartersOf(x, y) });
    }
  }
  const openings: number[] = [];
  for (const [own, around] of neighbours.entries()) {
    if (around.length === 0) openings.push(own, NO_NEIGHBOUR, NO_NEIGHBOUR);
    around.sort((a, b) => a.angle - b.angle);
    for (const [place, from] of around.entries()) {
      const isLast = place === around.length - 1;
      const to = around[isLast ? 0 : place + 1];
      if (to.angle + (isLast ? 4 : 0) - from.angle >= NARROWEST_OPENING)
        openings.push(own, from.vertex, to.vertex);
    }
  }
  return Int32Array.from(openings);
}

const known = new WeakMap<VertexObject, Int32Array>();

/** Its `Opening` records, by its shape when it was last edited. */
export function openingsOf(object: VertexObject): Int32Array {
  const openings = known.get(object) ?? findOpenings(object);
  known.set(object, openings);
  return openings;
}
