// Soft, firm and yielding rods in the kernel; see kernels/vertices/materials.ts.
import { constants, layouts } from "#generated/vertices-kernel";
import type { Arrangement, Cluster, Placement } from "./arrangement.ts";
import type { VertexKernel } from "./kernel.ts";
import { LANES } from "./rod-colors.ts";
import { canYield } from "./treatments.ts";

/** Carrying this many vertices on is about as much work as solving a block of rods. */
const VERTICES_PER_BLOCK = 16;

const MATERIAL_WORDS = layouts.RodMaterial.bytes / 4;

/** A view of one field of `RodMaterial`, and the place in it of a rod that is counted through all objects. */
function fieldOf(
  kernel: VertexKernel,
  { sizes, slots }: Arrangement,
  name: keyof typeof layouts.RodMaterial.fields,
) {
  const values = kernel.floats("rodMaterials", MATERIAL_WORDS * sizes.materialBlocks);
  const firstWord = layouts.RodMaterial.fields[name].offset / 4;
  const firstBlock = sizes.rodBlocks - sizes.materialBlocks;
  const placeOf = (rod: number): number =>
    MATERIAL_WORDS * (Math.floor(slots[rod] / LANES) - firstBlock) + firstWord + (slots[rod] % LANES);
  return { values, placeOf };
}

export function uploadMaterials(kernel: VertexKernel, arrangement: Arrangement): void {
  const { ordered, rodEnds, gains, firmVertices } = arrangement;
  kernel.integers("firmVertices", firmVertices.length).set(firmVertices);
  const { values, placeOf: gainAt } = fieldOf(kernel, arrangement, "gains");
  const { placeOf: limitAt } = fieldOf(kernel, arrangement, "yieldLimits");
  const { placeOf: strainAt } = fieldOf(kernel, arrangement, "plasticStrains");
  for (const { object, firstVertex, firstRod, rodCount } of ordered) {
    if (object.kind === "water" || gains[firstVertex] === 0) continue;
    const { rodLengths, rodStrains, stickStrains, yieldForce, vertexMass } = object;
    for (let link = 0; link < rodCount; link++) {
      const rod = firstRod + link;
      const stick = link - rodLengths.length;
      values[gainAt(rod)] = gains[rodEnds[2 * rod]];
      values[limitAt(rod)] = vertexMass === Infinity ? Infinity : (2 * yieldForce) / vertexMass;
      values[strainAt(rod)] = (stick < 0 ? rodStrains[link] : stickStrains[stick]) ?? 0;
    }
  }
}

/** The object with the strains that its links have now. */
export function withStrains(
  kernel: VertexKernel,
  arrangement: Arrangement,
  { object, firstRod }: Placement,
): Cluster {
  if (object.kind === "water" || object.yieldForce === Infinity) return object;
  const { values, placeOf } = fieldOf(kernel, arrangement, "plasticStrains");
  const strainsOf = (lengths: Float64Array, first: number): Float64Array => {
    const strains = lengths.map((_, link) => values[placeOf(first + link)]);
    return strains.some((strain) => strain !== 0) ? strains : new Float64Array();
  };
  return {
    ...object,
    rodStrains: strainsOf(object.rodLengths, firstRod),
    stickStrains: strainsOf(object.stickLengths, firstRod + object.rodLengths.length),
  };
}

/** The plastic strain of each link that can have one, in the order of the objects. */
export function allStrains(kernel: VertexKernel, arrangement: Arrangement): Float32Array {
  const { values, placeOf } = fieldOf(kernel, arrangement, "plasticStrains");
  const strains: number[] = [];
  for (const { object, firstRod, rodCount } of arrangement.ordered)
    if (object.kind !== "water" && canYield(object))
      for (let rod = firstRod; rod < firstRod + rodCount; rod++) strains.push(values[placeOf(rod)] + 0);
  return Float32Array.from(strains);
}

/** One solver substep of these rods. */
export function solveMaterials(
  { softColors, firmColors, firmVertices, colorStarts }: Arrangement,
  run: (task: number, argument: number, blocks: number) => void,
): void {
  for (const color of softColors)
    run(constants.TASK_SOLVE_SOFT_RODS, color, colorStarts[color + 1] - colorStarts[color]);
  for (let sweep = 0; firmVertices.length > 0 && sweep < constants.FIRM_SWEEPS; sweep++) {
    if (sweep % 2 === 0)
      run(constants.TASK_CARRY_FIRM_VERTICES, sweep, firmVertices.length / VERTICES_PER_BLOCK);
    for (let turn = 0; turn < firmColors.length; turn++) {
      const color = firmColors[sweep % 2 === 0 ? turn : firmColors.length - 1 - turn];
      const argument = color * constants.FIRM_SWEEPS + sweep;
      run(constants.TASK_SOLVE_FIRM_RODS, argument, colorStarts[color + 1] - colorStarts[color]);
    }
  }
}
