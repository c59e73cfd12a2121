// What pins and springs have in common, whether they start on a vertex or on a spring model's mass.
import { distance, ORIGIN, toLocal, toWorld, type Vector } from "../../base/vector.ts";
import type { Motion, Surroundings } from "../kind.ts";
import { number, optional, vector } from "../property.ts";

export const anchorProperties = {
  anchorB: optional(
    vector(ORIGIN, { unit: "m", help: "Where it holds a shape or the background, in that one's own frame." }),
  ),
  atB: optional(
    vector(ORIGIN, {
      unit: "m",
      isHidden: true,
      help: "A shorthand that sets anchorB to this point of the world.",
    }),
  ),
};

export const springProperties = {
  length: optional(
    number(0, { unit: "m", range: [0, 1e7], help: "Length at rest; by default, as it is made." }),
  ),
  stiffness: number(20, { unit: "N/m", range: [0, Infinity], help: "Force per metre of stretch." }),
  damping: number(0.05, { unit: "N·s/m", range: [0, 1e12], help: "Force per speed of stretching." }),
};

export interface AnchoredEnd {
  readonly b: number | null;
  readonly anchorB: Vector | null;
  readonly atB: Vector | null;
}

/** For a second end on a shape or the background. Returns it with `anchorB` set, and its distance from `start`. */
export function anchored<End extends AnchoredEnd>(
  end: End,
  start: Vector,
  surroundings: Surroundings,
): [End, number] {
  const pose = surroundings.poseOf(end.b);
  const anchorB = end.atB ? toLocal(pose, end.atB) : (end.anchorB ?? toLocal(pose, start));
  return [{ ...end, anchorB, atB: null }, distance(start, toWorld(pose, anchorB))];
}

export const moveAnchor = ({ b, anchorB }: AnchoredEnd, motion: Motion) =>
  b === null && anchorB ? { anchorB: motion.carry(anchorB) } : {};
