import { defineKind, type EntityOfKind } from "../kind.ts";
import { references } from "../property.ts";

/** A group of this name is the selection when a scene opens. */
export const SELECTED_GROUP = "selected";
/** The camera follows a group of this name. */
export const TRACKED_GROUP = "tracked";

export const group = defineKind(
  "group",
  'Entities that are selected together. The camera follows a group named "tracked".',
  { members: references({ help: "The entities in it, of any kinds." }) },
  { sites: [], transform: () => ({}), isObserver: true },
);

export type Group = EntityOfKind<typeof group>;
