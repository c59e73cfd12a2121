import { gravityOf, stepSeconds } from "../scene/settings.ts";
import type { Matter, StepContext } from "./matter.ts";
import type { Matters } from "./matters.ts";
import { ShapeProxies } from "./shape-proxies.ts";

/** One step: forces, then the coupled solve, then breakage and chemistry. */
export function stepMatters(matters: Matters, context: StepContext): void {
  const all: readonly Matter[] = Object.values(matters);
  for (const matter of all) matter.beforeStep?.(context);
  solveCoupled(matters, context);
  for (const matter of all) matter.step?.(context);
  for (const matter of all) matter.afterStep?.(context);
}

/** Vertices go first, against proxies of the shapes, and the shapes then follow. */
function solveCoupled(matters: Matters, { settings }: StepContext): void {
  const [seconds, gravity] = [stepSeconds(settings), gravityOf(settings)];
  const rigid = matters.rigid.solver;
  const vertices = matters.vertices.solver;
  if (vertices.count > 0) {
    const bounds = vertices.beginStep(seconds, gravity);
    const proxies = new ShapeProxies(rigid, vertices.proxies, gravity, seconds);
    proxies.addBodiesWithin(bounds);
    vertices.finishStep(seconds, () => proxies.tieTouchedBodies());
    proxies.applyImpulses();
  }
  rigid.step(seconds);
}
