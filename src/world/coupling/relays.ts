// A contact in Box2D is only as stiff as its lighter body allows. A blow from heavy vertices would drive a light shape
// through what it lies on, or shoot it out. So what the contact cannot bear is relayed past it, straight to both bodies.
import type { Proxies } from "../../solvers/vertices/proxies.ts";

/** m/s². In one step, a contact's load may grow by this times its lighter body's mass. It then sinks by 3 mm. */
const BEARABLE_RISE = 1000;

/** One of Box2D's contacts, as it was copied for the proxies. */
interface CopiedContact {
  /** The copied row that pushes is the first. That of its friction may follow. */
  readonly firstRow: number;
  readonly endRow: number;
  /** Newtons that the real contact bore in the last step. */
  readonly startForce: number;
  /** m/s at which its bodies neared each other. Box2D stops that by itself. */
  readonly approach: number;
}

/** N·s along x and y, and N·m·s. */
export type Impulse = readonly [number, number, number];

export const NO_IMPULSE: Impulse = [0, 0, 0];

/** The relays of one step. */
export class Relays {
  private readonly contacts: CopiedContact[] = [];

  constructor(
    private readonly proxies: Proxies,
    private readonly seconds: number,
  ) {}

  /** Call it once a contact has been copied, as the rows from this one on. */
  watch(firstRow: number): void {
    const { proxies } = this;
    const push = proxies.copiedRowAt(firstRow);
    this.contacts.push({
      firstRow,
      endRow: proxies.copiedRowCount,
      startForce: push.force,
      approach: proxies.approachOf(push),
    });
  }

  /**
   * Call it after the solve. They are by the number of each proxy that has one. For the lighter mass m, a contact bears
   *   J = F₀·Δt + m·(approach + BEARABLE_RISE·Δt)
   */
  impulses(): ReadonlyMap<number, Impulse> {
    const { proxies, seconds } = this;
    const relayed = new Map<number, Impulse>();
    const give = (proxy: number, x: number, y: number, angular: number): void => {
      const before = relayed.get(proxy) ?? NO_IMPULSE;
      relayed.set(proxy, [before[0] + x, before[1] + y, before[2] + angular]);
    };
    for (const { firstRow, endRow, startForce, approach } of this.contacts) {
      const { a, b, impulse } = proxies.copiedRowAt(firstRow);
      const mass = 1 / Math.max(proxies.at(a).inverseMass, proxies.at(b).inverseMass);
      const bearable = startForce * seconds + mass * (approach + BEARABLE_RISE * seconds);
      if (!(impulse > bearable)) continue;
      for (let row = firstRow; row < endRow; row++) {
        const { normalX, normalY, leverA, leverB, impulse: whole } = proxies.copiedRowAt(row);
        const part = (1 - bearable / impulse) * whole;
        give(a, -part * normalX, -part * normalY, -part * leverA);
        give(b, part * normalX, part * normalY, part * leverB);
      }
    }
    return relayed;
  }
}
