import { Droplets, Grip, Hourglass, type LucideIcon } from "lucide-preact";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import type { Action, Feature } from "../../feature.ts";
import { edit, select, selectedEntities } from "../../state.ts";
import { giveAir, grid } from "../sand/state.ts";

const isConvertible = (entity: Entity): boolean => isShape(entity) && entity.kind !== "plane";

/** Converts each selected shape, as one undoable edit, and selects what it has become. */
function conversion(label: string, icon: LucideIcon, to: string): Action {
  return {
    label,
    icon,
    menu: "Selection",
    section: "convert",
    isEnabled: () => selectedEntities.value.some(isConvertible),
    async run() {
      const made: number[] = [];
      const hadGrid = grid.value !== undefined;
      for (const { id } of selectedEntities.value.filter(isConvertible))
        made.push(
          ...((await edit({ type: "act", id, action: { type: "convert", to } }, made.length > 0)) ?? []),
        );
      if (to === "sand" && !hadGrid && made.length > 0) await giveAir(made[0]);
      if (made.length > 0) select({ ids: to === "sand" ? [] : made });
    },
  };
}

export const feature: Feature = {
  actions: [
    conversion("Convert to vertices", Grip, "vertexObject"),
    conversion("Convert to water", Droplets, "water"),
    conversion("Convert to sand", Hourglass, "sand"),
  ],
};
