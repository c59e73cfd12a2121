import { fixjoint, hinge, spring } from "./joints.ts";
import { box, circle, plane, polygon } from "./shapes.ts";

export const rigidKinds = [circle, box, polygon, plane, hinge, fixjoint, spring] as const;
