import { Blocks } from "lucide-preact";
import { boundsOf, overlap } from "../../../base/bounds.ts";
import { boundsOfSand } from "../../../scene/kinds/sand.ts";
import type { Tool } from "../../feature.ts";
import { client, edit, select } from "../../state.ts";

export const cellsToShape: Tool = {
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
