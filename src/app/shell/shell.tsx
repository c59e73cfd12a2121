import type { JSX } from "preact";
import { keyCapOf } from "../key-names.ts";
import { Notices } from "../notices.tsx";
import { features } from "../registry.ts";
import { client, isPlaying } from "../state.ts";
import { TimeBar, TopBar } from "./bars.tsx";
import { boundKeys, heldKeys } from "./keyboard.ts";
import { Menu } from "./menus.tsx";
import { PanelButtons, SideBar } from "./side-bar.tsx";
import { Stage } from "./stage.tsx";
import { StatusBar } from "./status-bar.tsx";
import { Toolbar, ToolOptions } from "./toolbar.tsx";
import { attachTooltip } from "./tooltip.ts";

/** The running scene's own keys. They are buttons too, for a screen that has no keyboard. */
function SceneKeys(): JSX.Element | null {
  const effects = new Map<string, Set<string>>();
  for (const [key, effect] of boundKeys.value) effects.set(key, (effects.get(key) ?? new Set()).add(effect));
  if (!isPlaying.value || effects.size === 0) return null;
  const held = [...heldKeys.value.values()];
  const send = (key: string, isDown: boolean) => () => client.execute({ type: "key", key, isDown });
  return (
    <section class="scene-keys" aria-label="The scene's keys">
      {[...effects].map(([key, words]) => (
        <button
          key={key}
          type="button"
          class="panel"
          aria-pressed={held.includes(key)}
          onPointerDown={send(key, true)}
          onLostPointerCapture={send(key, false)}
          onPointerUp={send(key, false)}
          onPointerLeave={(event) => event.buttons !== 0 && send(key, false)()}
          onContextMenu={(event) => event.preventDefault()}
        >
          <kbd>{keyCapOf(key)}</kbd>
          <span>{[...words].join(", ")}</span>
        </button>
      ))}
    </section>
  );
}

export function Shell(): JSX.Element {
  return (
    <>
      <main>
        <Stage />
        {features.map(({ Overlay }) => Overlay && <Overlay key={Overlay} />)}
      </main>
      <div class="chrome">
        <TopBar />
        <Toolbar />
        <ToolOptions />
        <PanelButtons />
        <SideBar />
        <div class="messages">
          <Notices />
          <SceneKeys />
        </div>
        <TimeBar />
        <StatusBar />
      </div>
      <Menu />
      <div
        class="tooltip"
        popover="manual"
        aria-hidden="true"
        ref={(tip) => void (tip && attachTooltip(tip))}
      />
    </>
  );
}
