// What touches a shape, a vertex object or water, for the logic component that counts that.
import { InputError } from "../../../base/errors.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import { TOUCHING_GAP } from "../../../solvers/vertices/contacts.ts";
import type { StepContext } from "../../matter/matter.ts";
import { GROUND_ID } from "../../matter/rigid/roster.ts";
import type { VertexMatter } from "../../matter/vertices/vertex-matter.ts";

export class ContactSensors {
  /** Each couple with vertices or water that touched in the last step. It is replaced, never changed. */
  heard: readonly (readonly number[])[] = [];

  constructor(
    private readonly rigid: RigidSolver,
    private readonly vertices: VertexMatter,
  ) {}

  /** Call it after each step. Without sensors, contacts are found only for listeners, who must change no result. */
  listen(hasSensors: boolean): void {
    this.heard = hasSensors
      ? Array.from(this.vertices.touching, (couple) => couple.split(" ").map(Number))
      : [];
  }

  /** How many entities touch the target; or whether `only` does. */
  count({ entities }: StepContext, target: number | undefined, only: number | undefined): number {
    const part = this.rigid.structure.parts.get(target ?? Number.NaN);
    if (!part && !["vertexObject", "water"].includes(entities.get(target ?? Number.NaN)?.kind ?? ""))
      throw new InputError("a contact sensor needs a shape, a vertex object or water as its target");
    const others = new Set<number>();
    for (const { a, b, separation, normalForce } of part ? this.rigid.contactsOf(part.body) : [])
      if ((a === part || b === part) && (separation < TOUCHING_GAP || normalForce > 0))
        others.add(a === part ? b.id : a.id);
    for (const [a, b] of this.heard) {
      const other = a === target ? b : b === target ? a : undefined;
      if (other !== undefined && (entities.has(other) || other === GROUND_ID >>> 0)) others.add(other);
    }
    return only === undefined ? others.size : Number(others.has(only));
  }
}
