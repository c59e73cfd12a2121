// The one rule by which the start and the run stay in step: what an action changed in one is changed in the other.
import { InputError } from "../../base/errors.ts";
import { distance } from "../../base/vector.ts";
import { after, type Change, type Editable, followedBy } from "../../scene/change.ts";
import { completed } from "../../scene/edits.ts";
import { IdCounter } from "../../scene/entities.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { isShape } from "../../scene/kinds/shapes.ts";
import { type Settings, worldProperties } from "../../scene/settings.ts";
import { planRemoval, withoutLooseEnds } from "../../scene/topology.ts";
import { type Difference, isSame, Untranslatable } from "./difference.ts";
import { withFastenings } from "./fastening.ts";
import { EntityMerger } from "./merge-entity.ts";
import { mergeValues } from "./merge-values.ts";

/** Metres. A shape that has settled by less than a cell crumbles into the same cells. */
const CELL_SLACK = 0.025;

export function mergedSettings(difference: Difference, target: Settings): Settings | undefined {
  const { before, after } = difference;
  const named = difference.namedIn(null);
  if (before.settings === after.settings && named.length === 0) return undefined;
  const merged = mergeValues(
    worldProperties,
    { before: before.settings, after: after.settings, target },
    named,
  );
  return isSame(merged, target) ? undefined : (merged as Settings);
}

/** Cells cannot be carried to where the shape that they came from started. */
function checkCrumbling({ before, after, ids }: Difference, target: Editable): void {
  if (!ids.some((id) => after.find(id)?.kind === "sand")) return;
  for (const id of ids.filter((each) => !after.find(each))) {
    const shape = before.find(id);
    const start = target.find(id);
    if (
      shape &&
      start &&
      isShape(shape) &&
      isShape(start) &&
      distance(shape.position, start.position) > CELL_SLACK
    )
      throw new Untranslatable();
  }
}

function planned(difference: Difference, target: Editable, firstNewId: number): Change {
  const { ids, before, textures } = difference;
  checkCrumbling(difference, target);
  const merger = new EntityMerger(difference, target);
  const exists = (id: number): boolean => Boolean(target.find(id) ?? (ids.includes(id) && !before.find(id)));
  const put = ids.flatMap((id): Entity[] => {
    const entity = difference.after.find(id);
    if (!entity || (isSame(entity, before.find(id)) && difference.namedIn(id).length === 0)) return [];
    const merged = merger.merge(entity);
    // Grouping or following a fragment is no reason to give up the start.
    return [merged.kind === "group" ? { ...merged, members: merged.members.filter(exists) } : merged];
  });
  const fastened = withFastenings({ put, removed: [] }, difference, target, firstNewId);
  const counter = new IdCounter(Math.max(difference.nextId, target.nextId));
  const change = {
    ...completed(fastened.put, target, counter),
    settings: mergedSettings(difference, target.settings),
    textures,
  };
  const gone = ids.filter((id) => !difference.after.find(id) && target.find(id));
  return withoutLooseEnds(
    gone.length > 0 ? followedBy(change, planRemoval(gone, after(target, change))) : change,
    target,
  );
}

/** Gives `undefined` if what `plan` works out cannot be said of its scene. */
export function ifTranslatable(plan: () => Change): Change | undefined {
  try {
    return plan();
  } catch (error) {
    if (error instanceof Untranslatable || error instanceof InputError) return undefined;
    throw error;
  }
}

/** The change that does to `target` what the difference did. Ids from `firstNewId` up were made during this run. */
export const carryOver = (difference: Difference, target: Editable, firstNewId: number): Change | undefined =>
  ifTranslatable(() => planned(difference, target, firstNewId));
