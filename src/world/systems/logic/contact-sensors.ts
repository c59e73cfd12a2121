// What touches a shape, a vertex object or water, for the logic component that counts that.

import { InputError } from "../../../base/errors.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import { TOUCHING_GAP } from "../../../solvers/vertices/contacts.ts";
import type { StepContext } from "../../context.ts";
import type { Coupling } from "../../coupling/coupling.ts";
import { GROUND_ID } from "../../matter/rigid/roster.ts";
import type { SensorSystem } from "../sensors/sensor-system.ts";

export class ContactSensors {
  constructor(
    private readonly rigid: RigidSolver,
    private readonly coupling: Coupling,
    private readonly sensors: SensorSystem,
  ) {}

  /** How many entities touch the target, or were in that sensor during the last step; or whether `only` does. */
  count({ entities }: StepContext, target: number | undefined, only: number | undefined): number {
    const part = this.rigid.structure.parts.get(target ?? Number.NaN);
    if (!part && !["vertexObject", "water"].includes(entities.get(target ?? Number.NaN)?.kind ?? ""))
      throw new InputError("a contact sensor needs a shape, a vertex object or water as its target");
    const others = new Set(this.sensors.visitsTo(target).map(({ id }) => id));
    for (const { a, b, separation, normalForce } of part ? this.rigid.contactsOf(part.body) : [])
      if ((a === part || b === part) && (separation < TOUCHING_GAP || normalForce > 0))
        others.add(a === part ? b.id : a.id);
    // Contacts that were found only for a listener must change no result.
    const { use, pairs } = this.coupling.ledger;
    for (const { id, other } of use === "needed" ? pairs.values() : []) {
      const met = id === target ? (other ?? GROUND_ID) : other === target ? id : undefined;
      if (met !== undefined && (entities.has(met) || met === GROUND_ID)) others.add(met);
    }
    return only === undefined ? others.size : Number(others.has(only));
  }
}
