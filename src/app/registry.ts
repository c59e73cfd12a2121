// All that the features have brought. It is filled once, before anything is shown.
import type { Action, Feature, Material, Panel, Tool } from "./feature.ts";

export const features: Feature[] = [];
export const actions: Action[] = [];
export const tools: Tool[] = [];
export const materials: Material[] = [];
export const panels: Panel[] = [];

/** These come first in menus and toolbars, in this order. The rest follow by name. */
const LEADING = ["files", "inspector", "select", "draw", "mechanics", "view", "world", "vertices"];

function rankOf(path: string): number {
  const rank = LEADING.indexOf(path.split("/").at(-2) ?? "");
  return rank < 0 ? LEADING.length : rank;
}

export function register(byPath: Readonly<Record<string, Feature>>): void {
  for (const [, feature] of Object.entries(byPath).sort(([a], [b]) => rankOf(a) - rankOf(b))) {
    features.push(feature);
    actions.push(...(feature.actions ?? []));
    tools.push(...(feature.tools ?? []));
    materials.push(...(feature.materials ?? []));
    panels.push(...(feature.panels ?? []));
  }
}
