// The lines of a file that hold settings. The reader and the writer both work from this table.
import type { SpringModel } from "../../scene/kinds/spring-model.ts";

/** Each keyword, and the properties that its numbers set. `gravity` is a switch, like the true-or-false ones. */
export const SETTING_LINES: ReadonlyMap<string, readonly (keyof SpringModel)[]> = new Map([
  ["cmas", ["mass"]],
  ["elas", ["elasticity"]],
  ["kspr", ["stiffness"]],
  ["kdmp", ["damping"]],
  ["shws", ["showSprings"]],
  ["frce 0", ["gravity", "gravityStrength", "gravityDirection"]],
  ["frce 1", ["centering", "centeringStiffness", "centeringDamping"]],
  ["frce 2", ["attraction", "attractionStrength", "attractionExponent"]],
  ["frce 3", ["repulsion", "repulsionStrength", "repulsionExponent"]],
  ["frce 4", ["collisions"]],
  ["visc", ["viscosity"]],
  ["stck", ["stickiness"]],
  ["step", ["timeStep"]],
  ["prec", ["precision"]],
  ["adpt", ["adaptive"]],
  ["wall", ["wallTop", "wallLeft", "wallRight", "wallBottom"]],
]);

/** Settings of the original's editor, with their defaults. They are kept as text, for export. */
export const EDITOR_LINES: Readonly<Record<string, string>> = { fixm: "0", gsnp: "20 0" };
