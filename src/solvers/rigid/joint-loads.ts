// The most that each joint bears in a step, in newtons, for telling whether it breaks. A blow has an impulse but no
// force of its own, so it is taken to last a fixed time. The length of the step then does not matter.
import { constants } from "#generated/rigid-kernel";
import { add, length, ORIGIN, scale, type Vector } from "../../base/vector.ts";
import { breakForceOf } from "../../scene/kinds/joints.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import type { BuiltJoint } from "./joints.ts";

/** The force on each joint that can break, at the ends of the last few steps, newest last. */
export type RecentForces = ReadonlyMap<number, readonly Vector[]>;

export class JointLoads {
  /** It is replaced, never changed. Nothing else here lasts from one step to the next. */
  recent: RecentForces = new Map();
  private readonly tensions = new Map<number, number>();

  constructor(private readonly box2d: Box2dWorld) {}

  setTension(pulley: number, newtons: number): void {
    this.tensions.set(pulley, newtons);
  }

  afterStep(builtJoints: Iterable<BuiltJoint>, seconds: number): void {
    const watched = [...builtJoints].filter(({ joint }) => breakForceOf(joint) < Infinity);
    if (watched.length + this.recent.size === 0) return;
    const earlier = Math.ceil(constants.IMPACT_SECONDS / 2 / seconds);
    this.recent = new Map(
      watched.map(({ joint, handle }) => [
        joint.id,
        [...(this.recent.get(joint.id) ?? [ORIGIN]).slice(-earlier), this.box2d.joints.force(handle)],
      ]),
    );
  }

  /** A force is steady if it has lasted half as long as a blow. A jerk at the very end of a step is not. */
  peakOn({ joint, handle }: BuiltJoint): number {
    const forces = this.recent.get(joint.id) ?? [ORIGIN];
    const steady = forces.reduce((least, force) => (length(force) < length(least) ? force : least));
    return length(add(steady, scale(this.box2d.joints.impact(handle), 1 / constants.IMPACT_SECONDS)));
  }

  tensionOf(pulley: number): number {
    return this.tensions.get(pulley) ?? 0;
  }
}
