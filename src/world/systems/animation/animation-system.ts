import type { Hasher } from "../../../base/hash.ts";
import { wrapAngle } from "../../../base/math.ts";
import { distance, type Pose, rotate, scale, subtract } from "../../../base/vector.ts";
import { type Animation, animation, poseAt } from "../../../scene/kinds/animation.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import type { Json } from "../../../scene/property.ts";
import { stepSeconds } from "../../../scene/settings.ts";
import { frameRangeOf } from "../../../scene/time-settings.ts";
import type { Part } from "../../../solvers/rigid/body.ts";
import { place, setMotion } from "../../../solvers/rigid/placing.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import type { StepContext } from "../../context.ts";
import type { System } from "../../system.ts";

/** Frames. Summed steps fall short of a whole frame by less than this. */
const ROUNDING = 1e-6;
/** Metres, at any point of the body. A shape that is farther off its path is put there, and not swept there. */
const LARGEST_LAG = 0.01;

/** By id, each with the frame that it has reached. */
type Animations = ReadonlyMap<number, Animation>;

/** Where a body's centre is when one of its shapes has a pose. */
function poseOfBody({ pose }: Part, { position, angle }: Pose): Pose {
  return {
    position: subtract(position, rotate(pose.position, angle - pose.angle)),
    angle: angle - pose.angle,
  };
}

/** Keyframed shapes. Each is given the velocity that takes it to its next pose, so that it pushes and carries. */
export class AnimationSystem implements System<Animations, readonly Animation[]> {
  readonly kinds = [animation.name];
  private animations: Animations = new Map();

  constructor(private readonly rigid: RigidSolver) {}

  apply(put: readonly Entity[], removed: readonly number[]): void {
    const animations = new Map(this.animations);
    for (const id of removed) animations.delete(id);
    for (const entity of put) animations.set(entity.id, entity as Animation);
    this.animations = animations;
    this.rigid.setDriven(new Set([...animations.values()].map(({ shape }) => shape as number)));
  }

  steerShapes({ settings }: StepContext): void {
    if (this.animations.size === 0) return;
    const range = settings.onLastFrame === "loopAnimation" ? frameRangeOf(settings) : undefined;
    const advanced = [...this.animations.values()].map((each): [number, Animation] => {
      const frame = range && each.frame > range[1] - ROUNDING ? range[0] : each.frame;
      const next = frame + 1 / (settings.substeps + 1);
      const part = this.rigid.structure.parts.get(each.shape as number);
      if (part) this.steer(part, poseAt(each, frame), poseAt(each, next), stepSeconds(settings));
      return [each.id, { ...each, frame: next }];
    });
    this.animations = new Map(advanced);
  }

  private steer(part: Part, from: Pose, to: Pose, seconds: number): void {
    const { box2d, states } = this.rigid;
    const { body } = part;
    const [start, end, now] = [from, to, states.ofPart(part)].map((pose) => poseOfBody(part, pose));
    const lag =
      distance(now.position, start.position) + Math.abs(wrapAngle(now.angle - start.angle)) * body.reach;
    const origin = lag > LARGEST_LAG ? start : now;
    if (origin === start) place(box2d, states, body, start.position, start.angle);
    const turn = end.angle - start.angle + wrapAngle(start.angle - origin.angle);
    box2d.bodies.wake(body.handle);
    setMotion(
      box2d,
      states,
      body,
      scale(subtract(end.position, origin.position), 1 / seconds),
      turn / seconds,
    );
  }

  read(entity: Entity): Entity {
    return this.animations.get(entity.id) ?? entity;
  }

  report(entity: Entity): Record<string, Json> {
    return { frame: (this.read(entity) as Animation).frame };
  }

  draw(): readonly Animation[] {
    return [...this.animations.values()];
  }

  hash(hasher: Hasher): void {
    for (const { frame } of this.animations.values()) hasher.number(frame);
  }

  snapshot(): Animations {
    return this.animations;
  }

  restore(snapshot: Animations): void {
    this.animations = snapshot;
  }
}
