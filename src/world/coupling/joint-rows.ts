// The joints of masses, as constraint rows between proxies.
import { distance, normalize, scale, subtract, type Vector } from "../../base/vector.ts";
import type { AnySiteJoint, Law } from "../../scene/kinds/joints.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import { jointEnd } from "../../solvers/rigid/structure.ts";
import type { Holders } from "./holders.ts";
import type { MassProxies } from "./mass-proxies.ts";
import type { Rows } from "./rows.ts";
import { LIGHTEST_SUPPORT } from "./shape-proxies.ts";

/** Its first end is on a mass, and its second on a mass, a shape or the background. */
export interface RowJoint {
  readonly joint: AnySiteJoint;
  readonly law: Law;
}

/** A joint whose mass has just blown up does nothing. */
export function addJointRows(
  { joint, law }: RowJoint,
  masses: MassProxies,
  rigid: RigidSolver,
  holders: Holders,
  rows: Rows,
): void {
  const mass = masses.find(joint.a, joint.massA);
  const isOnShape = joint.b === null || rigid.structure.parts.has(joint.b);
  const end = isOnShape ? jointEnd(rigid.structure, joint.b, joint.anchorB) : undefined;
  const other = end ? undefined : masses.find(joint.b, joint.massB);
  const b = end ? holders.of(end.body) : other && masses.holderOf(other);
  if (!mass || !b) return;
  const a = masses.holderOf(mass);
  const farPoint: Vector = end ? rigid.states.toWorld(end.body, end.anchor) : [b.x, b.y];
  const [x, y] = mass.position;
  const shared = { x, y, farPoint, isJoint: true, sort: "axis" } as const;
  if (law.type !== "span") {
    // A light mass would be torn off whenever something heavy pulled or struck it. One that is anchored has no use for its inertia.
    if (end)
      masses.scaleMass(
        mass,
        end.body.isStatic ? mass.mass / LIGHTEST_SUPPORT : LIGHTEST_SUPPORT * end.body.mass,
      );
    rows.add(joint.id, a, b, { ...shared, key: 0, normalX: 1, normalY: 0, gap: farPoint[0] - x });
    rows.add(joint.id, a, b, { ...shared, key: 1, normalX: 0, normalY: 1, gap: farPoint[1] - y });
    return;
  }
  const span = distance(mass.position, farPoint);
  const along: Vector = span > 0 ? normalize(subtract(farPoint, mass.position)) : [0, 1];
  // A rope is a contact turned inside out: its slack is the clearance, and it pushes its ends together.
  const sign = law.onlyPulls ? -1 : 1;
  const [normalX, normalY] = scale(along, sign);
  const { stiffness, damping } = law;
  const gap = sign * (span - law.length);
  rows.add(joint.id, a, b, {
    ...shared,
    isJoint: !law.onlyPulls,
    sort: law.onlyPulls ? "rope" : "spring",
    key: 0,
    normalX,
    normalY,
    gap,
    stiffness,
    damping,
  });
}
