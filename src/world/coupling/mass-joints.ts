// Pins and springs from masses to shapes and to other masses.
import { distance, normalize, subtract, type Vector } from "../../base/vector.ts";
import type { MassJoint } from "../../scene/kinds/mass-joints.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import { jointEnd } from "../../solvers/rigid/structure.ts";
import type { SpringSolver } from "../../solvers/springs/solver.ts";
import type { Holders } from "./holders.ts";
import type { MassProxies } from "./mass-proxies.ts";
import type { Rows } from "./rows.ts";

export interface CouplingPicture {
  readonly joints: readonly {
    readonly id: number;
    readonly kind: MassJoint["kind"];
    readonly ends: readonly [Vector, Vector];
  }[];
}

/** Where a joint's two ends are now. One whose mass has been edited away has none, and does nothing. */
export function endsOf(
  joint: MassJoint,
  models: ReadonlyMap<number, SpringSolver>,
  rigid: RigidSolver,
): [Vector, Vector] | undefined {
  const massAt = (model: number | null, id: number): Vector | undefined => {
    const solver = model === null ? undefined : models.get(model);
    const index = solver?.model.massIds.indexOf(id) ?? -1;
    return index < 0 ? undefined : solver?.position(index);
  };
  const held = joint.anchorB && jointEnd(rigid.structure, joint.b, joint.anchorB);
  const [a, b] = [
    massAt(joint.a, joint.massA),
    held ? rigid.states.toWorld(held.body, held.anchor) : massAt(joint.b, joint.massB),
  ];
  return a && b && [a, b];
}

export function addMassJoint(
  joint: MassJoint,
  masses: MassProxies,
  rigid: RigidSolver,
  holders: Holders,
  rows: Rows,
): void {
  const mass = masses.find(joint.a, joint.massA);
  const held = joint.anchorB && jointEnd(rigid.structure, joint.b, joint.anchorB);
  const other = held ? undefined : masses.find(joint.b, joint.massB);
  const b = held ? holders.of(held.body) : other && masses.holderOf(other);
  if (!mass || !b) return;
  const a = masses.holderOf(mass);
  const farPoint: Vector = held ? rigid.states.toWorld(held.body, held.anchor) : [b.x, b.y];
  const [x, y] = mass.position;
  const shared = { x, y, farPoint, isJoint: true };
  if (joint.kind === "massPin") {
    rows.add(joint.id, a, b, { ...shared, key: 0, normalX: 1, normalY: 0, gap: farPoint[0] - x });
    rows.add(joint.id, a, b, { ...shared, key: 1, normalX: 0, normalY: 1, gap: farPoint[1] - y });
    return;
  }
  const span = distance(mass.position, farPoint);
  const [normalX, normalY] = span > 0 ? normalize(subtract(farPoint, mass.position)) : [0, 1];
  const { stiffness, damping } = joint;
  rows.add(joint.id, a, b, {
    ...shared,
    key: 0,
    normalX,
    normalY,
    gap: span - (joint.length ?? 0),
    stiffness,
    damping,
  });
}
