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
function solveCoupled({ rigid: { solver: rigid }, vertices }: Matters, context: StepContext): void {
  const { settings } = context;
  const seconds = stepSeconds(settings);
  const { solver } = vertices;
  if (solver.count === 0) {
    rigid.step(seconds);
    return;
  }
  const velocities = context.wantsContactEvents ? solver.velocities.slice() : undefined;
  const bounds = solver.beginStep(vertices.conditions(context));
  const proxies = new ShapeProxies(rigid, solver.proxies, gravityOf(settings), seconds);
  proxies.addBodiesWithin(bounds);
  for (const { tie, shape, anchor } of solver.status.rigging.shapeTies)
    solver.tieToProxy(tie, ...proxies.holdOf(shape, anchor));
  solver.finishStep(settings, () => proxies.tieTouchedBodies());
  proxies.applyImpulses();
  if (velocities) vertices.emitCollisions(context, velocities);
  rigid.step(seconds);
  vertices.settle(context, proxies.killers);
}
