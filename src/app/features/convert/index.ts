import { Blocks, Droplets, Grip, Hourglass, type LucideIcon } from "lucide-preact";
import { boundsOf, overlap } from "../../../base/bounds.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { boundsOfSand } from "../../../scene/kinds/sand.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import type { Action, Feature, Tool } from "../../feature.ts";
import { client, edit, select, selectedEntities } from "../../state.ts";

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
      for (const { id } of selectedEntities.value.filter(isConvertible))
        made.push(
          ...((await edit({ type: "act", id, action: { type: "convert", to } }, made.length > 0)) ?? []),
        );
      if (made.length > 0) select({ ids: to === "sand" ? [] : made });
    },
  };
}

const cellsToShape: Tool = {
  label: "Cells to shape",
  icon: Blocks,
  group: "sand",
  hint: "Click a patch of solid cells to turn it into a shape that can move.",
  async press({ exactPoint: at }) {
    const grids = client.frame.value?.sand.layout.grids ?? [];
    const grid = grids.findLast((each) => overlap(boundsOfSand(each), boundsOf([at])));
    const ids = grid && (await edit({ type: "act", id: grid.id, action: { type: "convert", at } }));
    if (ids) select({ ids });
  },
};

export const feature: Feature = {
  tools: [cellsToShape],
  actions: [
    conversion("Convert to vertices", Grip, "vertexObject"),
    conversion("Convert to water", Droplets, "water"),
    conversion("Convert to sand", Hourglass, "sand"),
  ],
};
