import { laser, pen, thruster } from "./attachments.ts";
import { group } from "./group.ts";
import { jointKinds } from "./joints.ts";
import { box, circle, plane, polygon } from "./shapes.ts";

export const rigidKinds = [circle, box, polygon, plane, ...jointKinds, pen, thruster, laser, group] as const;
