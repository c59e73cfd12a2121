// What a scene says about how it is to be shown: its title card, and its "selected" and "tracked" groups.
import { effect, signal } from "@preact/signals";
import { Info, X } from "lucide-preact";
import type { JSX } from "preact";
import { add, subtract, type Vector } from "../../../base/vector.ts";
import { SELECTED_GROUP } from "../../../scene/kinds/group.ts";
import { setCamera, view } from "../../camera.ts";
import { IconButton } from "../../controls/index.ts";
import type { Feature } from "../../feature.ts";
import { client, select, settings } from "../../state.ts";
import "./title-card.css";

const isCardShown = signal(false);

function hasCard(): boolean {
  const { title = "", author = "", description = "" } = settings.value ?? {};
  return title + author + description !== "";
}

function TitleCard(): JSX.Element | null {
  if (!isCardShown.value || !settings.value || !hasCard()) return null;
  const { title, author, description } = settings.value;
  return (
    <section class="panel title-card" aria-label="About this scene">
      <div>
        {title && <h2>{title}</h2>}
        {author && <p class="hint">By {author}</p>}
        {description && <p>{description}</p>}
      </div>
      <IconButton
        icon={X}
        label="Close the title"
        onClick={() => {
          isCardShown.value = false;
        }}
      />
    </section>
  );
}

let lastFocus: Vector | undefined;

// The view moves with the tracked group, so the user can still pan around it.
effect(() => {
  const focus = client.frame.value?.rigid.focus;
  const { center, zoom } = view.peek();
  if (focus && lastFocus && String(focus) !== String(lastFocus))
    setCamera({ center: add(center, subtract(focus, lastFocus)), zoom });
  lastFocus = focus;
});

async function onOpened(): Promise<void> {
  isCardShown.value = true;
  const groups = await client.execute({ type: "groups" });
  select({ ids: groups.flatMap(({ name, members }) => (name === SELECTED_GROUP ? members : [])) });
  lastFocus = client.frame.peek()?.rigid.focus;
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
      isChecked: () => isCardShown.value && hasCard(),
      run() {
        isCardShown.value = !isCardShown.value;
      },
    },
  ],
};
