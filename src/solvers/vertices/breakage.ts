// A rod that breaks is only emptied where it lies, and marked by a strength of NaN. Its object is split later.
import { constants } from "#generated/vertices-kernel";
import type { Vector } from "../../base/vector.ts";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import type { Settings } from "../../scene/settings.ts";
import { type Arrangement, ownerOf, type Placement } from "./arrangement.ts";
import { BLAST_DURATION, type StickBlast } from "./blasts.ts";
import { type Cable, cableRecord } from "./cables.ts";
import type { VertexKernel } from "./kernel.ts";
import { LANES } from "./rod-colors.ts";
import { BLOCK_WORDS, laneOf, MOTION_BYTES } from "./upload.ts";

export interface Break {
  readonly object: number;
  readonly point: Vector;
  readonly blast: StickBlast | undefined;
}

const rodsOfSlots = new WeakMap<Arrangement, Int32Array>();

function rodOfSlot(arrangement: Arrangement, slot: number): number {
  let rods = rodsOfSlots.get(arrangement);
  if (!rods) {
    rods = new Int32Array(LANES * arrangement.sizes.rodBlocks);
    for (let rod = 0; rod < arrangement.slots.length; rod++) rods[arrangement.slots[rod]] = rod;
    rodsOfSlots.set(arrangement, rods);
  }
  return rods[slot];
}

/** Tells, for a rod counted through all objects, whether it has broken. It is valid until the next edit. */
export function brokenTest(kernel: VertexKernel, { slots, sizes }: Arrangement): (rod: number) => boolean {
  const strengths = kernel.floats("rodStrengths", LANES * sizes.rodBlocks);
  return (rod) => Number.isNaN(strengths[slots[rod]]);
}

/** Breaks what is overloaded, and the explosive sticks with an end that a blast has reached. */
export function breakRods(
  kernel: VertexKernel,
  arrangement: Arrangement,
  cables: readonly Cable[],
  { breakable, breakingForce }: Settings,
  scorched: ReadonlySet<number>,
): Break[] {
  const { ordered, rodEnds } = arrangement;
  const breaks: Break[] = [];
  if (!breakable && !ordered.some(({ object }) => object.kind !== "water" && object.sticks.length > 0))
    return breaks;
  const rodLimit = breakable ? breakingForce : Infinity;
  const nextBreak = (slot: number): number => kernel.exports.findBreak(slot, breakingForce, rodLimit);
  for (let slot = nextBreak(0); slot >= 0; slot = nextBreak(slot + 1))
    breaks.push(snap(kernel, arrangement, rodOfSlot(arrangement, slot)));

  const isBroken = brokenTest(kernel, arrangement);
  for (const placement of new Set([...scorched].map((vertex) => ownerOf(arrangement, vertex)))) {
    for (let rod = placement.firstRod; rod < placement.firstRod + placement.rodCount; rod++) {
      if (explosivenessOf(placement, rod) === 0 || isBroken(rod)) continue;
      if (scorched.has(rodEnds[2 * rod]) || scorched.has(rodEnds[2 * rod + 1]))
        breaks.push(snap(kernel, arrangement, rod));
    }
  }
  for (const [index, cable] of cables.entries()) {
    const record = cableRecord(kernel, index);
    if (record.length === Infinity) continue;
    const rod = overloadedRodOf(kernel, arrangement, cable, record.load, breakingForce, rodLimit);
    if (rod !== undefined) breaks.push(snap(kernel, arrangement, rod));
    if (cable.rods.some(isBroken)) record.length = Infinity;
  }
  return breaks;
}

/** The rod that is farthest past its limit, with its cable's load on top of its own. See `findBreak` in the kernel. */
function overloadedRodOf(
  kernel: VertexKernel,
  arrangement: Arrangement,
  { rods, vertices }: Cable,
  cableLoad: number,
  stickLimit: number,
  rodLimit: number,
): number | undefined {
  const { slots, sizes, isCrowded } = arrangement;
  const { substepSeconds } = kernel.state;
  const creeps = kernel.floats("rodCreeps", LANES * sizes.rodBlocks);
  const strengths = kernel.floats("rodStrengths", LANES * sizes.rodBlocks);
  const creepPerLoad =
    (substepSeconds * substepSeconds * constants.CREEP_SHARE) / (1 - constants.CREEP_SHARE);
  const mobility =
    (isCrowded[vertices[0]] ? 1 : 2) * kernel.floats("inverseMasses", sizes.vertices)[vertices[0]];
  let worst: number | undefined;
  let mostExcess = 0;
  for (const rod of rods) {
    const strength = strengths[slots[rod]] / mobility;
    const load = cableLoad + creeps[slots[rod]] / (creepPerLoad * mobility);
    const excess = load - strength * (strength < 0 ? -rodLimit : stickLimit);
    if (!(excess > mostExcess)) continue;
    worst = rod;
    mostExcess = excess;
  }
  return worst;
}

const stickOf = ({ object, firstRod }: Placement, rod: number): number =>
  rod - firstRod - (object as VertexObject).rodLengths.length;

function explosivenessOf(placement: Placement, rod: number): number {
  const { stickExplosiveness, explosiveness } = placement.object as VertexObject;
  const stick = stickOf(placement, rod);
  return stick < 0 ? 0 : (stickExplosiveness[stick] ?? explosiveness);
}

function snap(kernel: VertexKernel, arrangement: Arrangement, rod: number): Break {
  const { slots, rodEnds, sizes } = arrangement;
  const lane = laneOf(slots[rod]);
  const words = kernel.integers("rodBlocks", BLOCK_WORDS * sizes.rodBlocks);
  words[lane] = words[lane + LANES] = sizes.vertices * MOTION_BYTES;
  words[lane + 2 * LANES] = 0;
  kernel.floats("rodCreeps", LANES * sizes.rodBlocks)[slots[rod]] = 0;
  kernel.floats("rodStrengths", LANES * sizes.rodBlocks)[slots[rod]] = Number.NaN;

  const [a, b] = [rodEnds[2 * rod], rodEnds[2 * rod + 1]];
  const [[x, y], [velocityX, velocityY]] = (["positions", "velocities"] as const).map((name) => {
    const values = kernel.floats(name, 2 * sizes.vertices);
    return [(values[2 * a] + values[2 * b]) / 2, (values[2 * a + 1] + values[2 * b + 1]) / 2];
  });
  const placement = ownerOf(arrangement, a);
  const explosiveness = explosivenessOf(placement, rod);
  const secondsLeft =
    BLAST_DURATION * (placement.object as VertexObject).stickLengths[stickOf(placement, rod)];
  const blast = explosiveness > 0 ? { x, y, velocityX, velocityY, explosiveness, secondsLeft } : undefined;
  return { object: placement.object.id, point: [x, y], blast };
}
