// A gap of less than a spacing is closed to the lattice. That suits a piston, which should seal although it has some
// play. A lid, though, would float on its pot. So a seam leaks by its true width, unless the body is a plug: one that
// has another such seam on its opposite side.
import { add, dot, scale, type Vector } from "../../../base/vector.ts";
import { SOUND_SPEED } from "../../../scene/air-state.ts";
import type { Air } from "../../../solvers/air/air.ts";
import { BURIED, type Face, type Pressing } from "../../../solvers/air/faces.ts";
import { Reservoir } from "../../../solvers/air/sources.ts";
import type { Placing } from "../../../solvers/air/walls.ts";
import type { Placed } from "./bodies.ts";

/** Metres to the first wall on a line, if there is one. */
export type Clearance = (from: Vector, to: Vector) => number | undefined;

/** Metres. Things that are closer than this touch, and a ray starts so far within its body. */
const TOUCHING = 0.004;
const RAY_INSET = 0.02;
/** Spacings: wider than any gap that the lattice closes. */
const WIDEST_SEAM = 2;
/** Faces. A face reads the air a little to each side, so a seam reaches this far into those that have air. */
const BLUR = 3;
const MOST_RAYS = 16;
/** Of the flow through a sharp gap. */
const DISCHARGE = 0.6;
/** Atmospheres. A smaller difference is not worth the rays. */
const LEAST_DIFFERENCE = 1e-4;

interface Seam {
  readonly regions: readonly [number, number];
  /** Its narrowest place: the width in metres, and the normal of the body there. */
  readonly gap: number;
  readonly normal: Vector;
}

function throatOf(faces: readonly Face[], placing: Placing, reach: number, clearance: Clearance) {
  const { x, y, cosine, sine } = placing;
  let throat: Omit<Seam, "regions"> | undefined;
  const stride = Math.ceil(faces.length / MOST_RAYS);
  for (let index = 0; index < faces.length; index += stride) {
    const face = faces[index];
    const point: Vector = [x + cosine * face.x - sine * face.y, y + sine * face.x + cosine * face.y];
    const normal: Vector = [
      cosine * face.normalX - sine * face.normalY,
      sine * face.normalX + cosine * face.normalY,
    ];
    const distance = clearance(add(point, scale(normal, -RAY_INSET)), add(point, scale(normal, reach)));
    if (distance !== undefined && !(throat && throat.gap <= distance - RAY_INSET))
      throat = { gap: distance - RAY_INSET, normal };
  }
  return throat;
}

/** The faces of each stretch of a ring that lies between two regions. */
function* stretchesOf(ring: readonly Face[], regions: Int32Array) {
  const count = ring.length;
  const first = regions.findIndex((region) => region !== BURIED);
  for (let last = first, next = first + 1; first >= 0 && next <= first + count; next++) {
    if (regions[next % count] === BURIED) continue;
    const from = regions[last % count];
    const to = regions[next % count];
    if (from !== to && from >= 0 && to >= 0) {
      const start = last + 1 - BLUR + BLUR * count;
      const faces = Array.from(
        { length: next - last - 1 + 2 * BLUR },
        (_, place) => ring[(start + place) % count],
      );
      yield { regions: [Math.min(from, to), Math.max(from, to)] as const, faces };
    }
    last = next;
  }
}

/** Lets gas through the seams of one body for so many seconds. Returns whether any passed. */
export function leakPast(
  air: Air,
  placed: Placed,
  pressing: Pressing,
  clearance: Clearance,
  seconds: number,
): boolean {
  if (![...pressing.sweeps.values()].some(([, , , pressure]) => Math.abs(pressure - 1) > LEAST_DIFFERENCE))
    return false;
  const { spacing } = air.lattice;
  const seams = placed.outline.faces.flatMap((ring, index) =>
    [...stretchesOf(ring, pressing.regions[index])].flatMap(({ regions, faces }): Seam[] => {
      const throat = throatOf(faces, placed.placing, WIDEST_SEAM * spacing, clearance);
      return throat ? [{ regions, ...throat }] : [];
    }),
  );
  const isPlugged = ({ normal }: Seam): boolean => seams.some((other) => dot(other.normal, normal) < -0.5);
  const leaking = seams.filter((seam) => seam.gap > TOUCHING && !isPlugged(seam));
  for (const { regions, gap } of leaking) {
    const [low, high] = regions
      .map((region) => new Reservoir(air, region))
      .sort((a, b) => a.pressure - b.pressure);
    const difference = high.pressure - low.pressure;
    if (difference === 0) continue;
    // u = √(2·Δp/ρ), which chokes at the speed of sound. No more passes than would level the two.
    const speed = SOUND_SPEED * Math.min(1, Math.sqrt((2 * difference) / high.pressure));
    const passing = (DISCHARGE * (gap - TOUCHING) * speed * high.pressure * seconds) / (spacing * spacing);
    const amount = Math.min(passing, difference / (1 / low.volume + 1 / high.volume));
    high.add(-amount);
    low.add(amount);
  }
  return leaking.length > 0;
}
