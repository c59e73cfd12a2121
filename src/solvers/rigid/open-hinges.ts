// A hinge whose anchors lie apart would snap shut and launch its shapes. So Box2D is given it as if it were shut where
// it is. In each step the kernel then moves its bodies a little together, which gives them no speed, and the anchor follows.
import { add, length, scale, subtract, type Vector } from "../../base/vector.ts";
import type { BodyStates } from "./body-states.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import type { BuiltJoint } from "./joints.ts";

/** Seconds over which a hinge is closed. */
const CLOSING_SECONDS = 0.5;
/** Metres. A smaller gap is left to Box2D. */
const SMALLEST_EASED_GAP = 0.001;

export interface OpenHinge {
  readonly built: BuiltJoint;
  /** What is left to close: from its first anchor to where Box2D has that, in the first body's frame. */
  readonly gap: Vector;
  readonly secondsLeft: number;
}

/** For a joint that has just been built. */
export function openingOf(box2d: Box2dWorld, states: BodyStates, built: BuiltJoint): OpenHinge[] {
  const { law, handle, a, b } = built;
  if (law.type !== "point") return [];
  const meeting = states.toLocal(a.body, states.toWorld(b.body, b.anchor));
  const gap = subtract(meeting, a.anchor);
  if (length(gap) <= SMALLEST_EASED_GAP) return [];
  box2d.joints.moveFirstAnchor(handle, meeting);
  return [{ built, gap, secondsLeft: CLOSING_SECONDS }];
}

/** Call it before a step, and `followClosing` after its first solve. */
export function closeHinge(
  box2d: Box2dWorld,
  states: BodyStates,
  hinge: OpenHinge,
  seconds: number,
): OpenHinge {
  const { built, gap, secondsLeft } = hinge;
  const share = Math.min(1, seconds / secondsLeft);
  box2d.joints.closeHinge(built.handle, states.arm(built.a.body, scale(gap, -share)));
  return { built, gap: scale(gap, 1 - share), secondsLeft: secondsLeft - seconds };
}

export function followClosing(box2d: Box2dWorld, { built, gap }: OpenHinge): void {
  box2d.joints.moveFirstAnchor(built.handle, add(built.a.anchor, gap));
}
