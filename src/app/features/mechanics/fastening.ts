// Commands that fasten the selected shapes, or set them free.

import { CircleDot, Combine, Unlink2 } from "lucide-preact";
import { toWorld } from "../../../base/vector.ts";
import { placedShapes } from "../../../runtime/editing/picking.ts";
import { isJoint } from "../../../scene/kinds/joints.ts";
import { isShape, type Shape } from "../../../scene/kinds/shapes.ts";
import { geometryOf } from "../../../scene/shape-geometry.ts";
import type { Action } from "../../feature.ts";
import { client, edit, fittings, make, selectedEntities } from "../../state.ts";
import { idOf, markValues, targetAt } from "./targets.ts";

const chosenShapes = (): Shape[] =>
  selectedEntities.value.filter(isShape).filter(({ kind }) => kind !== "plane");
const idsOf = (entities: readonly { readonly id: number }[]): number[] => entities.map(({ id }) => id);
const layout = () => client.frame.peek()?.rigid.layout ?? [];

function hingeCenters(): unknown {
  const [picture, chosen] = [client.frame.peek()?.rigid, new Set(idsOf(chosenShapes()))];
  const hinges = (picture ? placedShapes(picture, ({ id }) => chosen.has(id)) : []).map(({ shape, pose }) => {
    const at = toWorld(pose, geometryOf(shape).centroid);
    const holder = targetAt(at).shapes.find((other) => !chosen.has(other.shape.id));
    return { kind: "hinge", a: shape.id, b: idOf(holder), at, ...markValues() };
  });
  return make(hinges);
}

/** What was glued to any of them stays so. */
function glue(): unknown {
  const [shapes, chosen] = [layout().filter(isShape), chosenShapes()];
  const bodies = new Set(chosen.map(({ body }) => body));
  const ids = idsOf([...chosen, ...shapes.filter(({ body }) => body !== null && bodies.has(body))]);
  const body = 1 + shapes.reduce((most, shape) => Math.max(most, shape.body ?? 0), 0);
  return edit({ type: "set", ids, values: { body } });
}

function loosen(): unknown {
  const ids = new Set<number | null>(idsOf(chosenShapes()));
  const joints = [...layout(), ...(fittings.peek() ?? [])].filter(
    (item) => isJoint(item) && (ids.has(item.a) || ids.has(item.b)),
  );
  return edit({ type: "revise", put: [...ids].map((id) => ({ id, body: null })), remove: idsOf(joints) });
}

const fastening = {
  menu: "Selection",
  section: "fastening",
  isEnabled: () => chosenShapes().length > 0,
} as const;

export const fasteningActions: readonly Action[] = [
  { ...fastening, label: "Hinge at the centre", icon: CircleDot, run: hingeCenters },
  {
    ...fastening,
    label: "Glue together",
    icon: Combine,
    isEnabled: () => chosenShapes().length > 1,
    run: glue,
  },
  { ...fastening, label: "Loosen", icon: Unlink2, run: loosen },
];
