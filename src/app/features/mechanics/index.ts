import { Eraser, Slice } from "lucide-preact";
import type { Feature, Tool, ToolEvent } from "../../feature.ts";
import { sketching } from "../../sketch.ts";
import { client } from "../../state.ts";
import { fasteningActions } from "./fastening.ts";
import { jointTools } from "./joints.tsx";
import { LeaderField } from "./leader-field.tsx";
import { partTools } from "./parts.tsx";

/** These are too large to lose to a passing stroke. */
const SCENERY = ["plane", "sand"];

let hasErased = false;

async function eraseAt(
  { exactPoint: point, tolerance }: ToolEvent,
  spared: readonly string[],
): Promise<void> {
  const [thing] = await client.execute({ type: "thingsAt", point, tolerance });
  if (!thing || spared.includes(thing.kind)) return;
  await client.execute({ type: "erase", ids: thing.ids, continues: hasErased });
  hasErased = true;
}

const cuttingTools: Tool[] = [
  {
    label: "Knife",
    icon: Slice,
    group: "knife",
    shortcut: "K",
    hint: "Draw right through a shape or a vertex object to cut it.",
    ...sketching({
      isFreehand: true,
      finish: (path) => path.length > 1 && client.execute({ type: "cut", path }),
    }),
  },
  {
    label: "Eraser",
    icon: Eraser,
    group: "knife",
    hint: "Click or drag over things to remove them.",
    press(event) {
      hasErased = false;
      return eraseAt(event, ["sand"]);
    },
    drag: (event) => eraseAt(event, SCENERY),
  },
];

export const feature: Feature = {
  InspectorBasics: LeaderField,
  actions: fasteningActions,
  tools: [...jointTools, ...partTools, ...cuttingTools],
};
