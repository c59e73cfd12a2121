// A contact in Box2D is only as stiff as its lighter body allows. A blow from heavy vertices would drive a light shape
// through what it lies on, or shoot it out. So what the contact cannot bear is relayed past it, straight to both bodies.
import type { Proxies } from "../../solvers/vertices/proxies.ts";

/** m/s². In one step, a contact's load may grow by this times its lighter body's mass. It then sinks by 3 mm. */
const BEARABLE_RISE = 1000;

/** One of Box2D's contacts, as it was copied for the proxies. */
export interface CopiedContact {
  /** The number of the copied row that pushes. That of its friction is the next. */
  readonly row: number;
  readonly hasFriction: boolean;
  /** Newtons that the real contact bore in the last step. */
  readonly startForce: number;
}

/** N·s along x and y, and N·m·s. */
type Impulse = readonly [number, number, number];

export const NO_IMPULSE: Impulse = [0, 0, 0];

/** By the number of each proxy that has one. Of a contact's impulse J, the share is  1 − (F₀ + m·BEARABLE_RISE)·Δt/J. */
export function relayedImpulses(
  proxies: Proxies,
  contacts: readonly CopiedContact[],
  seconds: number,
): ReadonlyMap<number, Impulse> {
  const relayed = new Map<number, Impulse>();
  const give = (proxy: number, x: number, y: number, angular: number): void => {
    const before = relayed.get(proxy) ?? NO_IMPULSE;
    relayed.set(proxy, [before[0] + x, before[1] + y, before[2] + angular]);
  };
  for (const { row, hasFriction, startForce } of contacts) {
    const { a, b, impulse } = proxies.copiedRowAt(row);
    const mass = 1 / Math.max(proxies.at(a).inverseMass, proxies.at(b).inverseMass);
    const bearable = (startForce + mass * BEARABLE_RISE) * seconds;
    if (!(impulse > bearable)) continue;
    for (const each of hasFriction ? [row, row + 1] : [row]) {
      const { normalX, normalY, leverA, leverB, impulse: whole } = proxies.copiedRowAt(each);
      const part = (1 - bearable / impulse) * whole;
      give(a, -part * normalX, -part * normalY, -part * leverA);
      give(b, part * normalX, part * normalY, part * leverB);
    }
  }
  return relayed;
}
