// Fills the kernel for a new arrangement. What a scene does not hold, such as the load on a rod, is carried over
// from the old one, so that an edit or a split does not jolt the world.
import { constants, layouts } from "#generated/vertices-kernel";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import { type Arrangement, groupsOf, type Placement, pointsOf, vertexMassOf } from "./arrangement.ts";
import { uploadChambers } from "./gas.ts";
import type { VertexKernel } from "./kernel.ts";
import { uploadMaterials } from "./materials.ts";
import { LANES } from "./rod-colors.ts";
import { uploadTriangles } from "./triangles.ts";

export const BLOCK_WORDS = constants.ROD_BLOCK_BYTES / 4;
/** Bytes from one vertex's motion to the next. Blocks name vertices by that offset. */
export const MOTION_BYTES = 16;
/** A particle's `Drop`, and the places of two of its fields, in words. */
export const DROP_WORDS = layouts.Drop.bytes / 4;
export const EXPOSURE_WORD = layouts.Drop.fields.exposure.offset / 4;
const ALLOWANCE_WORD = layouts.Drop.fields.allowance.offset / 4;
const ALL_LAYERS = -1;
/** Metres: a vertex's width, less what rounding may take from a stick of just that length. */
const PRIMED_LENGTH = 0.999 * constants.DIAMETER;

/** The word of the rod blocks that holds a slot's first vertex. Its other fields follow, `LANES` words apart. */
export const laneOf = (slot: number): number => BLOCK_WORDS * Math.floor(slot / LANES) + (slot % LANES);

/** `edited` holds the ids of the objects whose positions and velocities are to come from the entity. */
export function upload(
  kernel: VertexKernel,
  old: Arrangement,
  next: Arrangement,
  edited: ReadonlySet<number>,
): void {
  const copy = (name: "positions" | "velocities" | "remainders" | "pushes") =>
    kernel.floats(name, 2 * old.sizes.vertices).slice();
  const saved = { positions: copy("positions"), velocities: copy("velocities") };
  const caches = { remainders: copy("remainders"), pushes: copy("pushes") };
  const drops = kernel.floats("drops", DROP_WORDS * old.sizes.particles).slice();
  const oldNewness = kernel.integers("newness", old.sizes.vertices).slice();
  const creeps = kernel.floats("rodCreeps", LANES * old.sizes.rodBlocks).slice();

  kernel.layOut(next.sizes);
  const { vertices, particles } = next.sizes;
  kernel.integers("components", vertices).set(next.components);
  kernel.integers("groups", vertices).set(groupsOf(next));
  const newness = kernel.integers("newness", vertices + 1).fill(constants.NEW_VERTEX);
  for (const placement of next.ordered) {
    const { object, firstVertex, vertexCount } = placement;
    uploadVertices(kernel, placement);
    const before = old.placements.get(object.id);
    const isSameSize = before?.vertexCount === vertexCount;
    if (object.kind === "water") {
      const own = kernel
        .floats("drops", DROP_WORDS * particles)
        .subarray(DROP_WORDS * (firstVertex - vertices + particles));
      const first = before?.firstVertex ?? 0;
      const count = before?.vertexCount ?? 0;
      const start = DROP_WORDS * (first - old.sizes.vertices + old.sizes.particles);
      const ownBefore = drops.subarray(start, start + DROP_WORDS * count);
      const pointsBefore = saved.positions.subarray(2 * first, 2 * (first + count));
      if (isSameSize && !edited.has(object.id)) own.set(ownBefore);
      else carryDrops(ownBefore, pointsBefore, own, object.particles);
    }
    if (!isSameSize) continue;
    if (!edited.has(object.id))
      newness.set(oldNewness.subarray(before.firstVertex, before.firstVertex + vertexCount), firstVertex);
    for (const [name, values] of Object.entries(edited.has(object.id) ? caches : { ...caches, ...saved })) {
      const own = values.subarray(2 * before.firstVertex, 2 * (before.firstVertex + vertexCount));
      kernel.floats(name as keyof typeof caches, 2 * vertices).set(own, 2 * firstVertex);
    }
  }
  uploadRods(kernel, next);
  uploadMaterials(kernel, next);
  uploadTriangles(kernel, next.ordered);
  uploadChambers(kernel, next);
  carryCreeps(creeps, old, kernel.floats("rodCreeps", LANES * next.sizes.rodBlocks), next);
}

/**
 * A particle that an edit has left where it was keeps its state, and the rest are new. If all were new, deep water would
 * take its compression for overlap and go soft, each time that a drain took a particle. Edits keep the order of particles.
 */
function carryDrops(
  from: Float32Array,
  oldPoints: Float32Array,
  to: Float32Array,
  points: Float64Array,
): void {
  let source = 0;
  for (let particle = 0; particle < points.length / 2; particle++) {
    const x = points[2 * particle];
    const y = points[2 * particle + 1];
    while (2 * source < oldPoints.length && (oldPoints[2 * source] !== x || oldPoints[2 * source + 1] !== y))
      source++;
    if (2 * source >= oldPoints.length) to[DROP_WORDS * particle + ALLOWANCE_WORD] = constants.NEW_ALLOWANCE;
    else
      for (let word = 0; word < DROP_WORDS; word++)
        to[DROP_WORDS * particle + word] = from[DROP_WORDS * source + word];
    source++;
  }
}

function uploadVertices(kernel: VertexKernel, placement: Placement): void {
  const { object, firstVertex, vertexCount } = placement;
  const end = firstVertex + vertexCount;
  kernel.floats("positions", 2 * end).set(pointsOf(object), 2 * firstVertex);
  kernel.floats("inverseMasses", end).fill(1 / vertexMassOf(object), firstVertex);
  kernel.integers("layers", end).fill(object.kind === "water" ? ALL_LAYERS : object.layers, firstVertex);
  const velocities = kernel.floats("velocities", 2 * end).subarray(2 * firstVertex);
  if (object.kind === "water") {
    velocities.set(object.velocities);
    return;
  }
  for (let index = 0; index < velocities.length; index++)
    velocities[index] =
      object.velocity[index & 1] + (object.velocities.length > 0 ? object.velocities[index] : 0);
}

/** As in Phyz, a bomb whose vertices overlap goes off at once, however strong it is. */
function strengthOf(object: VertexObject, stick: number): number {
  const isExplosive = (object.stickExplosiveness[stick] ?? object.explosiveness) > 0;
  const isPrimed = isExplosive && object.stickLengths[stick] < PRIMED_LENGTH;
  return isPrimed ? 0 : (object.stickStrengths[stick] ?? object.strength);
}

function uploadRods(kernel: VertexKernel, arrangement: Arrangement): void {
  const { ordered, rodEnds, slots, colorStarts, isCrowded, sizes } = arrangement;
  kernel.integers("colorStarts", colorStarts.length).set(colorStarts);
  const integers = kernel.integers("rodBlocks", BLOCK_WORDS * sizes.rodBlocks);
  const floats = kernel.floats("rodBlocks", BLOCK_WORDS * sizes.rodBlocks);
  const strengths = kernel.floats("rodStrengths", LANES * sizes.rodBlocks).fill(Infinity);
  for (let block = 0; block < integers.length; block += BLOCK_WORDS)
    integers.fill(sizes.vertices * MOTION_BYTES, block, block + 2 * LANES);
  for (const { object, firstRod, rodCount } of ordered) {
    if (object.kind === "water" || object.vertexMass === Infinity) continue;
    const { rodLengths, stickLengths } = object;
    for (let rod = 0; rod < rodCount; rod++) {
      const a = rodEnds[2 * (firstRod + rod)];
      const slot = slots[firstRod + rod];
      const lane = laneOf(slot);
      const stick = rod - rodLengths.length;
      integers[lane] = a * MOTION_BYTES;
      integers[lane + LANES] = rodEnds[2 * (firstRod + rod) + 1] * MOTION_BYTES;
      floats[lane + 2 * LANES] = stick < 0 ? rodLengths[rod] : stickLengths[stick];
      const share = stick < 0 ? -1 : strengthOf(object, stick);
      // A rod that is solved twice takes half of its load in each turn.
      strengths[slot] = (share * (isCrowded[a] ? 1 : 2)) / object.vertexMass;
    }
  }
}

/** An object that keeps its rods keeps their creeps in order. Any other rod is looked up by its id. */
function carryCreeps(from: Float32Array, old: Arrangement, to: Float32Array, next: Arrangement): void {
  const keepsRods = ({ object }: Placement, other: Arrangement): boolean => {
    const twin = other.placements.get(object.id)?.object;
    if (object.kind === "water") return true;
    return twin?.kind === object.kind && twin.rodIds === object.rodIds && twin.stickIds === object.stickIds;
  };
  const forEachId = ({ object, firstRod }: Placement, visit: (id: number, rod: number) => void): void => {
    if (object.kind === "water") return;
    let rod = firstRod;
    for (const ids of [object.rodIds, object.stickIds]) for (const id of ids) visit(id, rod++);
  };
  const creepOfId = new Map<number, number>();
  for (const placement of old.ordered)
    if (!keepsRods(placement, next))
      forEachId(placement, (id, rod) => creepOfId.set(id, from[old.slots[rod]]));
  for (const placement of next.ordered) {
    const before = keepsRods(placement, old) ? old.placements.get(placement.object.id) : undefined;
    forEachId(placement, (id, rod) => {
      to[next.slots[rod]] = before
        ? from[old.slots[before.firstRod + rod - placement.firstRod]]
        : (creepOfId.get(id) ?? 0);
    });
  }
}
