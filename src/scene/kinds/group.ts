import { defineKind, type EntityOfKind } from "../kind.ts";
import { references } from "../property.ts";

/** Groups of these names are the selection when a scene opens, and what the camera follows. */
export const [SELECTED_GROUP, TRACKED_GROUP] = ["selected", "tracked"];

export const group = defineKind(
  "group",
  'Entities that are selected together. The camera follows a group named "tracked".',
  { members: references({ help: "The entities in it, of any kinds." }) },
);

export type Group = EntityOfKind<typeof group>;
