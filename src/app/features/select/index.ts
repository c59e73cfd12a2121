import { Hand } from "lucide-preact";
import type { Feature } from "../../feature.ts";
import { client, selection } from "../../state.ts";

export const feature: Feature = {
  tools: [
    {
      label: "Drag",
      icon: Hand,
      group: "drag",
      hint: "Pull things about. Drag the sky to look around.",
      cursor: "grab",
      async press({ exactPoint: point, tolerance }) {
        const id = await client.execute({ type: "pick", point, tolerance });
        selection.value = id === undefined ? [] : [id];
        return (await client.execute({ type: "grab", point, tolerance })) ?? "pan";
      },
      drag: ({ exactPoint: point }) => client.execute({ type: "drag", point }),
      release: () => client.execute({ type: "release" }),
    },
  ],
};
