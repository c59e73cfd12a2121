// Writes an object's vertices and rods into the kernel.
import { constants, layouts } from "#generated/vertices-kernel";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import type { Arrangement } from "./arrangement.ts";
import type { VertexKernel } from "./kernel.ts";
import { RodMaterials } from "./materials.ts";
import type { Meshes } from "./meshes.ts";
import { type Placement, vertexMassOf } from "./placement.ts";
import { LANES, Treatment } from "./rod-colors.ts";
import { DROP_WORDS, type Staged } from "./staging.ts";

const BLOCK_WORDS = constants.ROD_BLOCK_BYTES / 4;
/** Bytes from one vertex's motion to the next. Blocks name vertices by that offset. */
export const MOTION_BYTES = 16;
const REST_WORDS = layouts.Rest.bytes / 4;
const STRAY_WORD = layouts.Rest.fields.stray.offset / 4;
const ALL_LAYERS = -1;
/** Metres: a vertex's width, less what rounding may take from a stick of just that length. */
const PRIMED_LENGTH = 0.999 * constants.DIAMETER;

/** The word of the rod blocks that holds a slot's first vertex. Its other fields follow, `LANES` words apart. */
const laneOf = (slot: number): number => BLOCK_WORDS * Math.floor(slot / LANES) + (slot % LANES);

/** `placements`, `staged` and `meshes.ordered` are of the same objects. */
export function uploadVertices(
  kernel: VertexKernel,
  placements: readonly Placement[],
  staged: readonly Staged[],
  meshes: Meshes,
): void {
  const { count, firstWater } = kernel.state;
  for (const name of ["positions", "velocities", "remainders", "pushes"] as const) {
    const pairs = kernel.floats(name, 2 * count);
    for (const [index, { firstVertex, vertexCount }] of placements.entries())
      pairs
        .fill(0, 2 * firstVertex, 2 * (firstVertex + vertexCount))
        .set(staged[index][name], 2 * firstVertex);
  }
  const rests = kernel.floats("rests", REST_WORDS * count);
  const inverseMasses = kernel.floats("inverseMasses", count);
  const drops = kernel.floats("drops", DROP_WORDS * (count - firstWater));
  const [layers, newness, embeddings, firmness, components, groups, islands] = (
    ["layers", "newness", "embeddings", "firmness", "components", "groups", "islands"] as const
  ).map((name) => kernel.integers(name, count));
  for (const [index, { object, firstVertex, vertexCount }] of placements.entries()) {
    const isWater = object.kind === "water";
    const shift = firstVertex - meshes.ordered[index].firstVertex;
    const inverseMass = 1 / vertexMassOf(object);
    for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
      inverseMasses[vertex] = inverseMass;
      layers[vertex] = isWater ? ALL_LAYERS : object.layers;
      islands[vertex] = 0;
      for (let word = 0; word < REST_WORDS; word++)
        rests[REST_WORDS * vertex + word] = word === STRAY_WORD ? Infinity : 0;
      newness[vertex] = constants.NEW_VERTEX;
      embeddings[vertex] = 1;
      firmness[vertex] = Number(meshes.treatments[vertex - shift] === Treatment.firm);
      components[vertex] = meshes.components[vertex - shift] + shift;
      groups[vertex] = isWater ? constants.WATER_GROUP : vertex;
    }
    if (isWater) drops.set(staged[index].drops, DROP_WORDS * (firstVertex - firstWater));
    else {
      // Vertices of one group do not collide: all water, and connected vertices if they have rods. With sticks alone they do.
      for (const end of object.sticks)
        groups[firstVertex + end] = constants.FIRST_STICK_GROUP + firstVertex + end;
      for (const end of object.rods)
        groups[firstVertex + end] = constants.FIRST_ROD_GROUP + components[firstVertex + end];
    }
  }
}

/** As in Phyz, a bomb whose vertices overlap goes off at once, however strong it is. */
function strengthOf(object: VertexObject, stick: number): number {
  const isExplosive = (object.stickExplosiveness[stick] ?? object.explosiveness) > 0;
  const isPrimed = isExplosive && object.stickLengths[stick] < PRIMED_LENGTH;
  return isPrimed ? 0 : (object.stickStrengths[stick] ?? object.strength);
}

/** The kernel's blocks of rods, as an arrangement has them. It is valid until the kernel is next laid out. */
export class RodLanes {
  private readonly words: Int32Array;
  private readonly lengths: Float32Array;
  private readonly strengths: Float32Array;
  private readonly creeps: Float32Array;
  private readonly materials: RodMaterials;
  private readonly spare: number;

  constructor(
    kernel: VertexKernel,
    private readonly arrangement: Arrangement,
  ) {
    const { rodBlocks, vertices } = arrangement.room;
    this.words = kernel.integers("rodBlocks", BLOCK_WORDS * rodBlocks);
    this.lengths = kernel.floats("rodBlocks", BLOCK_WORDS * rodBlocks);
    this.strengths = kernel.floats("rodStrengths", LANES * rodBlocks);
    this.creeps = kernel.floats("rodCreeps", LANES * rodBlocks);
    this.materials = new RodMaterials(kernel, arrangement);
    this.spare = vertices * MOTION_BYTES;
  }

  /** A lane that held a rod which has broken is marked by a strength of NaN. */
  empty(slot: number, strength = Infinity): void {
    const lane = laneOf(slot);
    this.words[lane] = this.words[lane + LANES] = this.spare;
    this.lengths[lane + 2 * LANES] = 0;
    this.creeps[slot] = 0;
    this.strengths[slot] = strength;
  }

  /** Makes a lane ready for another rod. */
  clear(slot: number): void {
    this.empty(slot);
    this.materials.set(slot, 0, 0, 0);
  }

  /** Call it once the room for vertices has changed. */
  replaceSpare(oldRoom: number, blocks: number): void {
    const { words, spare } = this;
    for (let slot = 0; slot < LANES * blocks; slot++) {
      const lane = laneOf(slot);
      if (words[lane] === oldRoom * MOTION_BYTES) words[lane] = words[lane + LANES] = spare;
    }
  }

  /** Call it once an object's vertices have moved. */
  renumber({ firstRod, rodCount }: Placement): void {
    const { words, spare } = this;
    const { slots, rodEnds } = this.arrangement;
    for (let rod = firstRod; rod < firstRod + rodCount; rod++) {
      const lane = laneOf(slots[rod]);
      if (words[lane] === spare) continue;
      words[lane] = rodEnds[2 * rod] * MOTION_BYTES;
      words[lane + LANES] = rodEnds[2 * rod + 1] * MOTION_BYTES;
    }
  }

  /** Fills lanes that are clear. `own` is the object's place among the `meshes`. */
  upload(
    { object, firstRod, rodCount }: Placement,
    creeps: Float32Array,
    meshes: Meshes,
    own: Placement,
  ): void {
    if (object.kind === "water") return;
    const { slots, rodEnds } = this.arrangement;
    const { rodLengths, stickLengths, rodStrains, stickStrains, yieldForce, vertexMass } = object;
    const yieldLimit = vertexMass === Infinity ? Infinity : (2 * yieldForce) / vertexMass;
    for (let link = 0; link < rodCount; link++) {
      const rod = firstRod + link;
      const slot = slots[rod];
      const lane = laneOf(slot);
      const stick = link - rodLengths.length;
      const end = meshes.rodEnds[2 * (own.firstRod + link)];
      this.creeps[slot] = link < creeps.length ? creeps[link] : 0;
      if (meshes.gains[end] > 0)
        this.materials.set(
          slot,
          meshes.gains[end],
          yieldLimit,
          (stick < 0 ? rodStrains[link] : stickStrains[stick]) ?? 0,
        );
      if (vertexMass === Infinity) continue;
      this.words[lane] = rodEnds[2 * rod] * MOTION_BYTES;
      this.words[lane + LANES] = rodEnds[2 * rod + 1] * MOTION_BYTES;
      this.lengths[lane + 2 * LANES] = stick < 0 ? rodLengths[link] : stickLengths[stick];
      const share = stick < 0 ? -1 : strengthOf(object, stick);
      // A rod that is solved twice takes half of its load in each turn.
      this.strengths[slot] = (share * (meshes.treatments[end] === Treatment.crowded ? 1 : 2)) / vertexMass;
    }
  }
}
