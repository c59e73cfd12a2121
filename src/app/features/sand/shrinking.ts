import type { Vector } from "../../../base/vector.ts";
import type { Edit } from "../../../scene/edits.ts";
import { client } from "../../state.ts";

async function questionFor(ids: readonly number[], size: Vector): Promise<string | undefined> {
  const counts = await Promise.all(ids.map((id) => client.execute({ type: "cellsBeyond", id, size })));
  const count = counts.reduce((sum, each) => sum + each, 0);
  if (count === 0) return undefined;
  return `A grid of ${size.join(" × ")} cells leaves out ${count.toLocaleString("en-US")} that are filled. Delete them?`;
}

/** Asks before a smaller size drops any cells. */
export function questionAbout(edit: Edit): Promise<string | undefined> | undefined {
  if (edit.type !== "set" || !Array.isArray(edit.values.size) || "cells" in edit.values) return undefined;
  const size = edit.values.size as unknown as Vector;
  const shrunk = (client.frame.peek()?.sand.layout.grids ?? []).filter(
    (grid) => edit.ids.includes(grid.id) && grid.size.some((count, axis) => size[axis] < count),
  );
  return shrunk.length > 0
    ? questionFor(
        shrunk.map(({ id }) => id),
        size,
      )
    : undefined;
}
