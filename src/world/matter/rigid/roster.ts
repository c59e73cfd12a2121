import { add, type Pose, rotate } from "../../../base/vector.ts";
import {
  type Aimed,
  type Attachment,
  isAttachment,
  type Laser,
  type Mount,
  type Pen,
  type Thruster,
} from "../../../scene/kinds/attachments.ts";
import { type Group, TRACKED_GROUP } from "../../../scene/kinds/group.ts";
import type { Hinge, Joint, Pulley } from "../../../scene/kinds/joints.ts";
import { isShape, type Shape } from "../../../scene/kinds/shapes.ts";
import { isBrittle } from "../../../scene/toughness.ts";
import type { Part } from "../../../solvers/rigid/body.ts";
import type { BodyStates } from "../../../solvers/rigid/body-states.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import type { Structure } from "../../../solvers/rigid/structure.ts";
import { MovingShape, ShapeSample } from "./solids.ts";

/** The ground plane is a setting, so it takes an id that no entity can have. */
export const GROUND_ID = -1;

export type RigidItem = Shape | Joint | Attachment;

const isDamped = ({ velocityDamping, spinDamping }: Shape): boolean =>
  velocityDamping[0] + velocityDamping[1] + spinDamping > 0;

/** Whether a shape needs work of its own in each step. */
export const isBusy = (shape: Shape): boolean =>
  shape.attraction !== 0 ||
  shape.charge !== 0 ||
  shape.sensor ||
  shape.adhesion > 0 ||
  shape.controllerKeys !== "" ||
  shape.killer ||
  isBrittle(shape) ||
  isDamped(shape);

/** What a step must visit beside the joints: attachments, groups and busy shapes. */
export type Extras = ReadonlyMap<number, Attachment | Group | Shape>;

/** The entities that need each sort of work in a step, so that a step costs nothing for what a scene lacks. */
export class Roster {
  readonly damped: readonly MovingShape[];
  readonly attractors: readonly Shape[];
  readonly charged: readonly Shape[];
  readonly sensors: readonly Shape[];
  readonly adhesive: readonly Shape[];
  readonly steered: readonly Shape[];
  readonly brittle: readonly Shape[];
  readonly hasKillers: boolean;
  readonly keyedHinges: readonly Hinge[];
  readonly breakable: readonly Hinge[];
  readonly pulleys: readonly Pulley[];
  readonly pens: readonly Pen[];
  readonly thrusters: readonly Thruster[];
  readonly lasers: readonly Laser[];
  readonly tracked: readonly number[];
  private readonly fittings: readonly RigidItem[];
  /** The lists that hold every shape are made only when they are asked for. */
  private readonly made: { layout?: RigidItem[]; layoutParts?: (Part | undefined)[]; sample?: ShapeSample } =
    {};

  constructor(
    readonly structure: Structure,
    readonly extras: Extras,
    private readonly states: BodyStates,
  ) {
    const [joints, others] = [[...structure.joints.values()], [...extras.values()]];
    const [shapes, hinges] = [others.filter(isShape), joints.filter((joint) => joint.kind === "hinge")];
    this.fittings = [...joints, ...others.filter(isAttachment)];
    this.damped = this.movingAmong(shapes.filter(isDamped));
    this.attractors = shapes.filter(({ attraction }) => attraction !== 0);
    this.charged = shapes.filter(({ charge }) => charge !== 0);
    this.sensors = shapes.filter(({ sensor }) => sensor);
    this.adhesive = shapes.filter(({ adhesion }) => adhesion > 0);
    this.steered = shapes.filter(({ controllerKeys }) => controllerKeys !== "");
    this.brittle = shapes.filter(isBrittle);
    this.hasKillers = shapes.some(({ killer }) => killer);
    this.keyedHinges = hinges.filter(
      ({ forwardKey, backKey, brakeKey }) => forwardKey + backKey + brakeKey !== "",
    );
    this.breakable = hinges.filter(
      ({ impulseLimit, distanceLimit }) => Math.min(impulseLimit, distanceLimit) < Infinity,
    );
    this.pulleys = joints.filter((joint) => joint.kind === "pulley");
    this.pens = others.filter((other) => other.kind === "pen");
    this.thrusters = others.filter((other) => other.kind === "thruster");
    this.lasers = others.filter((other) => other.kind === "laser");
    this.tracked = others.flatMap((other) =>
      other.kind === "group" && other.name === TRACKED_GROUP ? other.members : [],
    );
  }

  /** From back to front. At equal depth, shapes lie behind the rest, and earlier entities behind later ones. */
  get layout(): readonly RigidItem[] {
    this.made.layout ??= [...this.structure.shapes.values(), ...this.fittings]
      .filter(({ id }) => id !== GROUND_ID)
      .sort((a, b) => a.depth - b.depth);
    return this.made.layout;
  }

  /** The part of each shape in `layout`. */
  get layoutParts(): readonly (Part | undefined)[] {
    this.made.layoutParts ??= this.layout.map(({ id }) => this.structure.parts.get(id));
    return this.made.layoutParts;
  }

  /** Of every shape that can move. */
  get sample(): ShapeSample {
    this.made.sample ??= new ShapeSample(this.movingAmong([...this.structure.shapes.values()]));
    return this.made.sample;
  }

  private movingAmong(shapes: readonly Shape[]): MovingShape[] {
    const moving: MovingShape[] = [];
    for (const shape of shapes) {
      const part = this.structure.parts.get(shape.id) as Part;
      if (!part.body.isStatic) moving.push(new MovingShape(part, shape, this.states));
    }
    return moving;
  }
}

/** Where an attachment is in the world, and where it points. */
export function poseOfAttachment({ states, structure }: RigidSolver, attachment: Mount | Aimed): Pose {
  const part = attachment.shape === null ? undefined : structure.parts.get(attachment.shape);
  const own = "angle" in attachment ? attachment.angle : 0;
  if (!part) return { position: attachment.anchor, angle: own };
  const { position, angle } = states.ofPart(part);
  const turns = "angle" in attachment && attachment.followsShape;
  return { position: add(position, rotate(attachment.anchor, angle)), angle: own + (turns ? angle : 0) };
}
