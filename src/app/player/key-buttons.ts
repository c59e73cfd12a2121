import type { BoundKey } from "../../world/keys.ts";
import { keyCapOf } from "../key-names.ts";

/** A button for each of a scene's keys, which is down for as long as it is pressed. */
export function keyButtons(
  bound: readonly BoundKey[],
  send: (key: string, isDown: boolean) => unknown,
): HTMLElement[] {
  return [...new Set(bound.map(([key]) => key))].map((key) => {
    const effects = new Set(bound.flatMap(([own, effect]) => (own === key ? effect : [])));
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(
      Object.assign(document.createElement("kbd"), { textContent: keyCapOf(key) }),
      `: ${[...effects].join(", ")}`,
    );
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      send(key, true);
    };
    button.addEventListener("lostpointercapture", () => send(key, false));
    // A click that comes from the keyboard has no pointer, and is a tap.
    button.onclick = ({ detail }) => detail === 0 && [true, false].map((isDown) => send(key, isDown));
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  });
}
