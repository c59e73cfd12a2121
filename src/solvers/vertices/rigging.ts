// The constraints on single vertices, resolved to the kernel's vertex numbers. Springs, pins, anchors and slots
// become the kernel's joints; rockets, charges and heat are forces.
import { constants, layouts } from "#generated/vertices-kernel";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import { hypot, sin } from "../../base/math.ts";
import { ORIGIN, type Vector } from "../../base/vector.ts";
import type { VertexConstraint } from "../../scene/kinds/vertex-constraints.ts";
import { type Arrangement, groupsOf } from "./arrangement.ts";
import { Charges } from "./charges.ts";
import type { VertexKernel } from "./kernel.ts";

export const NO_VERTEX: number = constants.NONE;
/** N/m. As good as infinite, and still a number to compute with. */
const STIFFEST = 1e30;

type OfKind<Kind> = Extract<VertexConstraint, { kind: Kind }>;
type KernelJoint = OfKind<"vertexSpring" | "pin" | "anchor" | "slot">;
export type JointRecord = KernelRecord<keyof typeof layouts.Joint.fields>;

/** A constraint with the vertices of its ends, each of which but the first may be `NO_VERTEX`. */
export interface Fitting<Constraint = VertexConstraint> {
  readonly constraint: Constraint;
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

/** Vertices that have an amount of something. */
interface Sources {
  readonly vertices: readonly number[];
  readonly amounts: readonly number[];
}

export interface Rigging {
  readonly constraints: ReadonlyMap<number, VertexConstraint>;
  /** All whose vertices exist. */
  readonly fittings: readonly Fitting[];
  readonly joints: readonly Fitting<KernelJoint>[];
  readonly jointOfId: ReadonlyMap<number, number>;
  readonly proxyEnds: readonly { readonly joint: number; readonly shape: number; readonly anchor: Vector }[];
  readonly actuators: readonly number[];
  readonly rockets: readonly Fitting<OfKind<"rocket">>[];
  readonly charges: Charges;
  readonly heats: Sources;
}

export function rig(constraints: ReadonlyMap<number, VertexConstraint>, arrangement: Arrangement): Rigging {
  const fittings = [...constraints.values()].flatMap(
    (constraint) => fittingOf(constraint, arrangement) ?? [],
  );
  const ofKinds = <Kind extends string>(...kinds: Kind[]) =>
    fittings.filter(({ constraint }) => kinds.includes(constraint.kind as Kind)) as Fitting<OfKind<Kind>>[];
  const joints = ofKinds("vertexSpring", "pin", "anchor", "slot");
  const charges = ofKinds("charge").map(({ a, constraint }) => [a, constraint.charge]);
  const heats = ofKinds("heat").map(({ a, constraint }) => [a, constraint.heat]);
  for (const { object, firstVertex, vertexCount } of arrangement.ordered) {
    if (object.kind === "water" || (object.charge === null && object.heat === 0)) continue;
    for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
      if (object.charge !== null) charges.push([vertex, object.charge]);
      if (object.heat > 0) heats.push([vertex, object.heat]);
    }
  }
  const sources = (pairs: number[][]): Sources => ({
    vertices: pairs.map(([vertex]) => vertex),
    amounts: pairs.map(([, amount]) => amount),
  });
  const { vertices, amounts } = sources(charges);
  const groups = vertices.length > 0 ? groupsOf(arrangement) : [];
  return {
    constraints,
    fittings,
    joints,
    jointOfId: new Map(joints.map(({ constraint }, joint) => [constraint.id, joint])),
    proxyEnds: joints.flatMap(({ constraint }, joint) =>
      "anchorB" in constraint && constraint.anchorB && constraint.b !== null
        ? [{ joint, shape: constraint.b, anchor: constraint.anchorB }]
        : [],
    ),
    actuators: joints.flatMap(({ constraint }, joint) =>
      "drive" in constraint && constraint.drive !== "none" ? joint : [],
    ),
    rockets: ofKinds("rocket"),
    charges: new Charges(
      vertices,
      amounts,
      vertices.map((vertex) => groups[vertex]),
    ),
    heats: sources(heats),
  };
}

/** A constraint whose vertex has been edited away does nothing. */
function fittingOf(constraint: VertexConstraint, { placements }: Arrangement): Fitting | undefined {
  let isWhole = true;
  const vertexOf = (id: number | null, place: number): number => {
    const placement = id === null ? undefined : placements.get(id);
    if (placement && place >= placement.vertexCount) isWhole = false;
    return placement ? placement.firstVertex + place : NO_VERTEX;
  };
  const isFixedSlot = constraint.kind === "slot" && constraint.direction !== "vertices";
  const a = vertexOf(constraint.a, constraint.vertexA);
  const b = "b" in constraint && !isFixedSlot ? vertexOf(constraint.b, constraint.vertexB) : NO_VERTEX;
  const c = "c" in constraint && !isFixedSlot ? vertexOf(constraint.c, constraint.vertexC) : NO_VERTEX;
  return isWhole && a !== NO_VERTEX ? { constraint, a, b, c } : undefined;
}

/** The kernel's joints. A record that is returned is valid until the next call. */
export class KernelJoints {
  private readonly record: JointRecord;

  constructor(private readonly kernel: VertexKernel) {
    this.record = kernelRecord(layouts.Joint, kernel.memory, 0);
  }

  at(joint: number): JointRecord {
    this.record.address = this.kernel.state.joints + joint * layouts.Joint.bytes;
    return this.record;
  }

  /** The records of the present joints, which `upload` can go on from. */
  save({ joints }: Rigging): Map<VertexConstraint, Int32Array> {
    const words = layouts.Joint.bytes / 4;
    const all = this.kernel.integers("joints", words * joints.length).slice();
    return new Map(
      joints.map(({ constraint }, joint) => [constraint, all.subarray(joint * words, (joint + 1) * words)]),
    );
  }

  upload(
    { joints }: Rigging,
    arrangement: Arrangement,
    saved: ReadonlyMap<VertexConstraint, Int32Array>,
  ): void {
    const { kernel } = this;
    const words = layouts.Joint.bytes / 4;
    const all = kernel.integers("joints", words * joints.length).fill(0);
    joints.forEach((fitting, index) => {
      const before = saved.get(fitting.constraint);
      if (before) all.set(before, index * words);
      else this.describe(this.at(index), fitting);
      const joint = this.at(index);
      [joint.a, joint.b, joint.c, joint.proxy] = [fitting.a, fitting.b, fitting.c, constants.NONE];
    });
    const keys = new Float64Array(joints.flatMap((fitting) => exemptionOf(fitting, arrangement))).sort();
    new Float64Array(kernel.memory.buffer, kernel.state.exemptions, keys.length).set(keys);
    kernel.state.jointCount = joints.length;
    kernel.state.exemptionCount = keys.length;
  }

  private describe(joint: JointRecord, { constraint, a, b }: Fitting<KernelJoint>): void {
    joint.isNew = 1;
    [joint.x, joint.y] = ("point" in constraint ? constraint.point : constraint.anchorB) ?? ORIGIN;
    if (constraint.kind === "slot") {
      joint.sort = constants.JOINT_SLOT;
      [joint.normalX, joint.normalY] = constraint.direction === "vertical" ? [1, 0] : [0, 1];
    } else if (constraint.kind === "vertexSpring") {
      const positions = this.kernel.floats("positions", 2 * this.kernel.state.count);
      const [x, y] = b === NO_VERTEX ? [joint.x, joint.y] : [positions[2 * b], positions[2 * b + 1]];
      const isOnShape = b === NO_VERTEX && constraint.b !== null;
      joint.sort = constants.JOINT_SPRING;
      joint.normalX = 1;
      joint.length = constraint.length ?? 0;
      joint.span = isOnShape ? joint.length : hypot(positions[2 * a] - x, positions[2 * a + 1] - y);
      joint.stiffness = Math.min(constraint.stiffness, STIFFEST);
      joint.damping = constraint.damping;
    } else joint.sort = constants.JOINT_PIN;
  }

  /** Sets each actuator growing so that it ends the step at  l·(1 + sin(a·t − b)/2),  or at  a·other + b. */
  drive({ joints, jointOfId, actuators }: Rigging, time: number, seconds: number): void {
    for (const index of actuators) {
      const { drive, length, rate, phase, leader, gain, offset } = joints[index]
        .constraint as OfKind<"vertexSpring">;
      const followed = jointOfId.get(leader[0]);
      const lengthAt = (moment: number): number => {
        if (drive === "sine") return (length ?? 0) * (1 + sin(rate * moment - phase) / 2);
        return followed === undefined ? (length ?? 0) : Math.max(gain * this.at(followed).span + offset, 0);
      };
      const [start, end] = [lengthAt(time), lengthAt(time + seconds)];
      const joint = this.at(index);
      if (joint.isNew) [joint.length, joint.isNew] = [start, 0];
      joint.growth = (end - joint.length) / seconds;
    }
  }
}

/** See kernels/vertices/exemptions.ts. */
function exemptionOf({ constraint, a, b }: Fitting, { components }: Arrangement): number[] {
  if (constraint.kind !== "pin" || constraint.b === null) return [];
  if (b === NO_VERTEX)
    return [components[a] * constants.KEYS_PER_COMPONENT + constants.FIRST_OWNER + constraint.b];
  return [
    Math.min(components[a], components[b]) * constants.KEYS_PER_COMPONENT +
      Math.max(components[a], components[b]),
  ];
}
