// Water hardly shrinks, so a pressure that is the same all round it changes nothing, except for what it wets. Pressed
// onto particles, though, it would set them seething, and a suction would pluck them off the surface. So each body of
// water takes the lowest pressure that touches it as given, and its particles feel only what is more than that.
import { type Air, FREE, SEALED, VENTED } from "./air.ts";
import { SIDES } from "./lattice.ts";
import type { Obstacles } from "./obstacles.ts";
import { Reservoir } from "./sources.ts";

/** Writes that pressure for each filled node that has water in it. */
export function findReferences(air: Air, obstacles: Obstacles): void {
  const { steps } = air.lattice;
  const { state, region } = air.planes;
  const { water, references } = obstacles.splat;
  const isSeen = new Uint8Array(water.length);
  const pressures = new Map<number, number>();
  const pressureOf = (number: number): number => {
    if (!pressures.has(number)) pressures.set(number, new Reservoir(air, number).pressure);
    return pressures.get(number) as number;
  };
  for (let first = 0; first < water.length; first++) {
    if (water[first] === 0 || isSeen[first] || state[first] & FREE) continue;
    const body = [first];
    isSeen[first] = 1;
    let lowest = Infinity;
    for (const node of body) {
      for (let side = 0; side < SIDES; side++) {
        const next = node + steps[side];
        if (!obstacles.isPassable(node, side) || isSeen[next]) continue;
        if (!(state[next] & FREE) && water[next] > 0) {
          isSeen[next] = 1;
          body.push(next);
        } else if ((state[next] & (FREE | VENTED)) === FREE)
          lowest = Math.min(lowest, state[next] & SEALED ? pressureOf(region[next]) : 1);
      }
    }
    for (const node of body) references[node] = lowest === Infinity ? 0 : lowest - 1;
  }
}
