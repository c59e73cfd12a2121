import { add, type Pose, rotate } from "../base/vector.ts";
import {
  type Attachment,
  isAttachment,
  type Laser,
  type Pen,
  type Thruster,
} from "../scene/kinds/attachments.ts";
import { type Group, TRACKED_GROUP } from "../scene/kinds/group.ts";
import type { Hinge, Joint, Pulley } from "../scene/kinds/joints.ts";
import type { Shape } from "../scene/kinds/shapes.ts";
import type { Part } from "../solvers/rigid/body.ts";
import type { RigidSolver } from "../solvers/rigid/solver.ts";
import type { Structure } from "../solvers/rigid/structure.ts";

/** The ground plane is a setting, so it takes an id that no entity can have. */
export const GROUND_ID = -1;

export type RigidItem = Shape | Joint | Attachment;

/** The entities that need each sort of work in a step, so that a step costs nothing for what a scene lacks. */
export interface Roster {
  /** From back to front. At equal depth, shapes lie behind the rest, and earlier entities behind later ones. */
  readonly layout: readonly RigidItem[];
  /** The part of each shape in `layout`. */
  readonly layoutParts: readonly (Part | undefined)[];
  readonly moving: readonly { readonly part: Part; readonly shape: Shape; readonly isDamped: boolean }[];
  readonly attractors: readonly Shape[];
  readonly adhesive: readonly Shape[];
  readonly steered: readonly Shape[];
  readonly hasKillers: boolean;
  readonly keyedHinges: readonly Hinge[];
  readonly breakable: readonly Hinge[];
  readonly pulleys: readonly Pulley[];
  readonly pens: readonly Pen[];
  readonly thrusters: readonly Thruster[];
  readonly lasers: readonly Laser[];
  readonly keyed: readonly RigidItem[];
  readonly tracked: readonly number[];
}

export function rosterOf(structure: Structure, extras: ReadonlyMap<number, Attachment | Group>): Roster {
  const shapes = [...structure.shapes.values()].filter(({ id }) => id !== GROUND_ID);
  const [joints, others] = [[...structure.joints.values()], [...extras.values()]];
  const hinges = joints.filter((joint) => joint.kind === "hinge");
  const layout = [...shapes, ...joints, ...others.filter(isAttachment)].sort((a, b) => a.depth - b.depth);
  const moving = shapes.map((shape) => ({
    part: structure.parts.get(shape.id) as Part,
    shape,
    isDamped: shape.velocityDamping[0] + shape.velocityDamping[1] + shape.spinDamping > 0,
  }));
  return {
    layout,
    layoutParts: layout.map(({ id }) => structure.parts.get(id)),
    moving: moving.filter(({ part }) => !part.body.isStatic),
    attractors: shapes.filter(({ attraction }) => attraction !== 0),
    adhesive: shapes.filter(({ adhesion }) => adhesion > 0),
    steered: shapes.filter(({ controllerKeys }) => controllerKeys !== ""),
    hasKillers: shapes.some(({ killer }) => killer),
    keyedHinges: hinges.filter(({ forwardKey, backKey, brakeKey }) => forwardKey + backKey + brakeKey !== ""),
    breakable: hinges.filter(
      ({ impulseLimit, distanceLimit }) => Math.min(impulseLimit, distanceLimit) < Infinity,
    ),
    pulleys: joints.filter((joint) => joint.kind === "pulley"),
    pens: others.filter((other) => other.kind === "pen"),
    thrusters: others.filter((other) => other.kind === "thruster"),
    lasers: others.filter((other) => other.kind === "laser"),
    keyed: layout.filter(({ destroyKey, mirrorKey }) => destroyKey !== "" || mirrorKey !== ""),
    tracked: others.flatMap((other) =>
      other.kind === "group" && other.name === TRACKED_GROUP ? other.members : [],
    ),
  };
}

/** Where an attachment is in the world, and where it points. */
export function poseOfAttachment({ states, structure }: RigidSolver, attachment: Attachment): Pose {
  const part = attachment.shape === null ? undefined : structure.parts.get(attachment.shape);
  const own = attachment.kind === "pen" ? 0 : attachment.angle;
  if (!part) return { position: attachment.anchor, angle: own };
  const { position, angle } = states.ofPart(part);
  const turns = attachment.kind !== "pen" && attachment.followsShape;
  return { position: add(position, rotate(attachment.anchor, angle)), angle: own + (turns ? angle : 0) };
}
