import { add, ORIGIN, scale, type Vector } from "../../../base/vector.ts";
import { isAttachment, type Laser, type Pen } from "../../../scene/kinds/attachments.ts";
import { isJoint } from "../../../scene/kinds/joints.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import { TRAIL_NUMBERS } from "../../../solvers/rigid/trails.ts";
import type { Keys } from "../../keys.ts";
import { isOn } from "../../keys.ts";
import { beamsOf } from "./events.ts";
import { PLACE_NUMBERS, type RigidPicture } from "./picture.ts";
import { poseOfAttachment, type Roster } from "./roster.ts";

interface Moment {
  readonly trails: ReadonlyMap<number, readonly number[]>;
  readonly keys: Keys;
  readonly time: number;
}

export function drawRigid(solver: RigidSolver, roster: Roster, moment: Moment): RigidPicture {
  const { layout, layoutParts, tracked } = roster;
  const { mouseJoint, states, structure } = solver;
  const places = new Float32Array(layout.length * PLACE_NUMBERS);
  const strokes: Record<number, Float32Array> = {};
  layout.forEach((item, index) => {
    const part = layoutParts[index];
    if (part) {
      states.writePose(part, places, index * PLACE_NUMBERS);
      return;
    }
    if (isJoint(item)) {
      places.set(solver.anchorsOf(item).flat(), index * PLACE_NUMBERS);
      return;
    }
    if (!isAttachment(item)) return;
    const { position, angle } = poseOfAttachment(solver, item);
    const isLive = item.kind === "pen" || isOn(item, moment.keys);
    if (item.kind === "pen") strokes[item.id] = trailOf(item, position, moment);
    if (item.kind === "laser" && isLive) strokes[item.id] = lightOf(solver, roster, item);
    places.set([position[0], position[1], angle, Number(isLive)], index * PLACE_NUMBERS);
  });
  const followed = tracked
    .flatMap((id) => structure.parts.get(id) ?? [])
    .map(({ body, center }) => states.toWorld(body, center));
  const focus = followed.length > 0 ? scale(followed.reduce(add, ORIGIN), 1 / followed.length) : undefined;
  return {
    layout,
    places,
    strokes,
    focus,
    pull: mouseJoint && [states.toWorld(mouseJoint.body, mouseJoint.anchor), mouseJoint.target],
  };
}

function trailOf(pen: Pen, tip: Vector, { trails, time }: Moment): Float32Array {
  const trail = [...(trails.get(pen.id) ?? []), ...tip, time];
  const opacityAt = (then: number): number => Math.max(0, 1 - (time - then) / pen.fadeTime) || 0;
  return Float32Array.from(trail, (value, index) => (index % TRAIL_NUMBERS === 2 ? opacityAt(value) : value));
}

function lightOf(solver: RigidSolver, roster: Roster, laser: Laser): Float32Array {
  const numbers = beamsOf(solver, roster, laser).flatMap(({ origin, end, strength, travelled }) => {
    const [first, last] = travelled.map((metres) => strength * (1 - metres / laser.range) || 0);
    return [...origin, first, ...end, last];
  });
  return Float32Array.from(numbers);
}
