// Whether one thing is caught in another, so that its contacts cannot lead it out. What is only squeezed by the other, such
// as a plug in a slot or a jelly in a tight bag, is not caught, and must never be led through the wall.
import {
  add,
  distance,
  distanceToSegment,
  scale,
  segmentsCross,
  subtract,
  type Vector,
} from "../../../base/vector.ts";
import { DIRECTIONS } from "./directions.ts";
import { type Disc, type Form, type Link, LONGEST_LINK } from "./form.ts";

/** Metres. From within a mesh, there is a link this near in every direction. A bag that holds two particles is wider. */
const MESH_REACH = 0.14;
/** Metres: the least step along a link, in looking for a wall. It is less than any wall is thick. */
const LEAST_STEP = 0.005;

/** `discs` are those of the mover that are near the obstacle. */
export function isCaught(mover: Form, discs: readonly Disc[], obstacle: Form): boolean {
  const isSmallShape = obstacle.discs.length === 0 && obstacle.reach < MESH_REACH;
  if (isSmallShape && isInMesh(obstacle.center, mover)) return true;
  return discs.some((disc) => {
    const { position, radius } = disc;
    const gap = obstacle.distanceTo(position, LONGEST_LINK);
    if (gap < 0) return true;
    if (gap >= LONGEST_LINK) return false;
    return (
      mover.linksNear(position, 0).some((link) => link[0] === position && passesThrough(link, obstacle)) ||
      isLodged(disc, obstacle) ||
      obstacle.discsNear(position, radius).some((other) => isLodged(other, mover))
    );
  });
}

/** Whether a disc lies on a link, between its two ends, or has links all round it. */
function isLodged({ position, radius }: Disc, form: Form): boolean {
  const isOn = (link: Link): boolean => distanceToSegment(position, ...link) < radius;
  return form.linksNear(position, radius).some(isOn) || isInMesh(position, form);
}

function isInMesh(point: Vector, form: Form): boolean {
  const links = form.linksNear(point, MESH_REACH);
  return DIRECTIONS.every((direction) => {
    const ray: Link = [point, add(point, scale(direction, MESH_REACH))];
    return links.some((link) => segmentsCross(...ray, ...link));
  });
}

function passesThrough(link: Link, obstacle: Form): boolean {
  const [from, to] = link;
  const span = distance(from, to);
  if (obstacle.discs.length > 0)
    return obstacle.linksNear(from, span).some((other) => segmentsCross(...link, ...other));
  for (let along = 0; along < span; ) {
    const gap = obstacle.distanceTo(add(from, scale(subtract(to, from), along / span)), span);
    if (gap < 0) return true;
    along += Math.max(gap, LEAST_STEP);
  }
  return false;
}
