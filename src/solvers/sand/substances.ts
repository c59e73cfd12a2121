// What each element of a physics is to the flow kernel.
import { constants, layouts } from "#generated/flow-kernel";
import { kernelRecord } from "../../base/kernel-record.ts";
import { COVERED } from "../../sand-rules/cell.ts";
import { DENSITY_UNIT, type Element, type Physics, phaseOf, VACUUM } from "../../sand-rules/physics.ts";

const { COVER, FIXED, HEAVY_POWDER, LIGHT_POWDER, LIQUID, OPEN, SOLID, WEIGHTLESS } = constants;

export const SUBSTANCES_BYTES = 256 * layouts.Substance.bytes;

/** Densities as a physics file has them. Under the first, as with glitter, nothing has weight to speak of. Under the second, powder drifts like snow. */
const LEAST_WEIGHTY_DENSITY = 0.1;
const LEAST_HEAVY_DENSITY = 1 / 3;

/** kg/m². A bubble is nearly as dense as oil, since it rises by the physics' own rules and need not be shot up as well. */
const BUBBLE_DENSITY = 0.6;
/** kg/m², which keeps a mod's largest numbers within 32 bits. */
const GREATEST_DENSITY = 1000;

/** 1/s. Water's drag is slight, so that a flood runs. Powder's stands for its friction. */
const WATER_DRAG = 0.04;
const POWDER_DRAG = 20;
/** A physics makes a liquid thick by a gravity under water's: its drag grows by THICKENING · shortfall². */
const WATER_GRAVITY = 0.9;
const THICKENING = 40;

function sortOf(element: Element): number {
  const phase = phaseOf(element);
  const isWeighty = element.density >= LEAST_WEIGHTY_DENSITY;
  if (phase === "solid") return element.isFixed ? FIXED : isWeighty ? SOLID : WEIGHTLESS;
  if (phase === "powder") return element.density >= LEAST_HEAVY_DENSITY ? HEAVY_POWDER : LIGHT_POWDER;
  return phase === "liquid" && isWeighty ? LIQUID : OPEN;
}

export function writeSubstances(memory: WebAssembly.Memory, address: number, { elements }: Physics): void {
  const record = kernelRecord(layouts.Substance, memory, address);
  for (const [index, element] of elements.entries()) {
    const sort = index === VACUUM ? OPEN : sortOf(element);
    const density = Math.max(LEAST_WEIGHTY_DENSITY, sort === SOLID ? element.shapeDensity : element.density);
    const shortfall = Math.max(0, WATER_GRAVITY - element.gravity);
    record.address = address + index * layouts.Substance.bytes;
    record.sort = sort;
    record.isBlown = Number(element.windborne !== 0);
    record.density = sort === OPEN ? BUBBLE_DENSITY : Math.min(GREATEST_DENSITY, DENSITY_UNIT * density);
    if (sort === LIQUID) record.drag = WATER_DRAG + THICKENING * shortfall * shortfall;
    else record.drag = sort === OPEN ? WATER_DRAG : POWDER_DRAG;
  }
  record.address = address + COVERED * layouts.Substance.bytes;
  record.sort = COVER;
}
