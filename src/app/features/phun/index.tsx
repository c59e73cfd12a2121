// What a scene says about how it is to be shown: its title card, and its "selected" and "tracked" groups.
import { effect } from "@preact/signals";
import { Info } from "lucide-preact";
import { add, subtract, type Vector } from "../../../base/vector.ts";
import { SELECTED_GROUP, TRACKED_GROUP } from "../../../scene/kinds/group.ts";
import type { Frame } from "../../../world/frame.ts";
import { setCamera, view } from "../../camera.ts";
import type { Feature } from "../../feature.ts";
import { client, select } from "../../state.ts";
import { groups } from "../select/hover.ts";
import { card, hasCard, isCardVisible, TitleCard } from "./title-card.tsx";

/** A frame knows where the followed shapes are. Without any, it is the middle of the followed vertices and masses. */
function focusOf({ rigid, vertices, springModels }: Frame): Vector | undefined {
  if (rigid.focus) return rigid.focus;
  const followed = new Set(
    groups.peek().flatMap(({ name, members }) => (name === TRACKED_GROUP ? members : [])),
  );
  const lists = [
    ...vertices.layout.objects
      .filter(({ id }) => followed.has(id))
      .map(({ firstVertex: first, vertexCount }) =>
        vertices.positions.subarray(2 * first, 2 * (first + vertexCount)),
      ),
    ...springModels.positions.filter((_, index) => followed.has(springModels.layout[index].model.id)),
  ];
  const sum = [0, 0];
  for (const list of lists) for (let at = 0; at < list.length; at++) sum[at % 2] += list[at];
  const count = lists.reduce((total, list) => total + list.length / 2, 0);
  return count > 0 ? [sum[0] / count, sum[1] / count] : undefined;
}

let lastFocus: Vector | undefined;
let lastTime = 0;

// The view moves with the tracked group, so the user can still pan around it. It stays when the group is moved by
// hand, or the ground would slide from under the pointer.
effect(() => {
  const frame = client.frame.value;
  if (!frame) return;
  const [focus, { center, zoom }] = [focusOf(frame), view.peek()];
  if (focus && lastFocus && frame.time !== lastTime)
    setCamera({ center: add(center, subtract(focus, lastFocus)), zoom });
  lastFocus = focus;
  lastTime = frame.time;
});

async function onOpened(): Promise<void> {
  card.value = "offered";
  groups.value = await client.execute({ type: "groups" });
  select({ ids: groups.value.flatMap(({ name, members }) => (name === SELECTED_GROUP ? members : [])) });
  const frame = client.frame.peek();
  lastFocus = frame && focusOf(frame);
  if (lastFocus) setCamera({ center: lastFocus, zoom: view.peek().zoom });
}

export const feature: Feature = {
  onOpened,
  Overlay: TitleCard,
  actions: [
    {
      label: "About this scene",
      icon: Info,
      menu: "View",
      isEnabled: hasCard,
      isChecked: () => isCardVisible.value && hasCard(),
      run() {
        card.value = isCardVisible.value ? "closed" : "asked";
      },
    },
  ],
};
