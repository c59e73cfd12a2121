import { solveCoupled } from "./coupling/solve.ts";
import type { Matter, StepContext } from "./matter/matter.ts";
import type { Matters } from "./subsystems.ts";

/** One step: forces, then the coupled solve, then the sand's ticks, then breakage and chemistry. */
export function stepMatters(matters: Matters, context: StepContext): void {
  const all: readonly Matter[] = Object.values(matters);
  for (const matter of all) matter.beforeStep?.(context);
  solveCoupled(matters, context);
  matters.coupling.coverCells(context);
  for (const matter of all) matter.step?.(context);
  for (const matter of all) matter.afterStep?.(context);
}
