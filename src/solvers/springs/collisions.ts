// Masses bounce off each other by a change of velocity alone; an overlap is never pushed apart.
import { hypot } from "../../base/math.ts";
import { type Masses, STRIDE, VX, VY, X, Y } from "./masses.ts";

/** A sweep stops after so many trials. Masses that lie in one heap would otherwise meet without end. */
const MOST_TRIALS = 20_000_000;
/** It also stops after finding so many overlaps. */
const MOST_OVERLAPS = 1_000_000;

/** Returns false if there were too many to do them all. */
export function collideMasses(masses: Masses, state: Float64Array): boolean {
  const count = masses.radii.length;
  const { pairs, isWhole } = findOverlaps(masses, state);
  for (const pair of pairs.sort((a, b) => a - b))
    collide(masses, state, Math.floor(pair / count), pair % count);
  return isWhole;
}

/** Sweeps along x. Each pair i < j is coded as i·count + j, to be sorted, since each bounce affects the next. */
function findOverlaps({ radii }: Masses, state: Float64Array): { pairs: number[]; isWhole: boolean } {
  const count = radii.length;
  const lefts = radii.map((radius, mass) => state[STRIDE * mass + X] - radius);
  const order = [...radii.keys()].sort((a, b) => lefts[a] - lefts[b]);
  const pairs: number[] = [];
  let trials = 0;
  for (let first = 0; first < count; first++) {
    if (trials > MOST_TRIALS || pairs.length > MOST_OVERLAPS) return { pairs, isWhole: false };
    const i = order[first];
    const right = state[STRIDE * i + X] + radii[i];
    for (let second = first + 1; second < count && lefts[order[second]] <= right; second++) {
      const j = order[second];
      trials++;
      const distance = hypot(
        state[STRIDE * j + X] - state[STRIDE * i + X],
        state[STRIDE * j + Y] - state[STRIDE * i + Y],
      );
      if (distance < radii[i] + radii[j]) pairs.push(Math.min(i, j) * count + Math.max(i, j));
    }
  }
  return { pairs, isWhole: true };
}

/** With d = xj − xi and u = vi − vj, the two share (1 + e)·(u·d)·d / |d|² in inverse proportion to their masses. */
function collide({ model, isFixed }: Masses, state: Float64Array, i: number, j: number): void {
  const [a, b] = [STRIDE * i, STRIDE * j];
  const [dx, dy] = [state[b + X] - state[a + X], state[b + Y] - state[a + Y]];
  const [ux, uy] = [state[a + VX] - state[b + VX], state[a + VY] - state[b + VY]];
  // Each axis is judged alone, as in XSpringies, so a pair that is already parting can be caught.
  if (!(ux * dx > 0 || uy * dy > 0)) return;
  const rebound = 1 + (model.elasticities[i] + model.elasticities[j]) / 2;
  const approach = (ux * dx + uy * dy) / (dx * dx + dy * dy);
  const share = (own: number, other: number): number => {
    if (isFixed[own]) return 0;
    return isFixed[other] ? rebound : rebound / (1 + model.masses[own] / model.masses[other]);
  };
  state[a + VX] -= approach * dx * share(i, j);
  state[a + VY] -= approach * dy * share(i, j);
  state[b + VX] += approach * dx * share(j, i);
  state[b + VY] += approach * dy * share(j, i);
}
