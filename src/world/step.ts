import { type Settings, stepSeconds } from "../scene/settings.ts";
import type { Matters } from "./matters.ts";
import { ShapeProxies } from "./shape-proxies.ts";

/** The coupled solve: vertices go first, against proxies of the shapes, and the shapes then follow. */
export function stepMatters(matters: Matters, settings: Settings): void {
  const seconds = stepSeconds(settings);
  const rigid = matters.rigid.solver;
  const vertices = matters.vertices.solver;
  if (vertices.count > 0) {
    const bounds = vertices.beginStep(seconds, settings.gravity);
    const proxies = new ShapeProxies(rigid, vertices.proxies, settings.gravity, seconds);
    proxies.addBodiesWithin(bounds);
    vertices.finishStep(seconds, () => proxies.tieTouchedBodies());
    proxies.applyImpulses();
  }
  rigid.step(seconds);
}
