import { vertexConstraintKinds } from "./vertex-constraints.ts";
import { vertexObject } from "./vertex-object.ts";
import { water } from "./water.ts";

export const vertexKinds = [vertexObject, water, ...vertexConstraintKinds] as const;
