import { Info, Keyboard, Search } from "lucide-preact";
import type { JSX } from "preact";
import { version } from "../../../../package.json";
import { allCommands, shortcutsOf } from "../../actions.ts";
import { showDialog } from "../../controls/index.ts";
import type { Action, Feature } from "../../feature.ts";
import { actions } from "../../registry.ts";
import { MENUS } from "../../shell/menus.tsx";
import { SKETCH_KEYS } from "../../sketch.ts";
import { client } from "../../state.ts";
import { Palette } from "./palette.tsx";
import "./help.css";

type Rows = readonly (readonly [left: string, right: string])[];

function Table({ title, rows }: { readonly title: string; readonly rows: Rows }): JSX.Element {
  return (
    <section class="facts">
      <h3>{title}</h3>
      <dl>
        {rows.map(([term, meaning]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

const POINTER: Rows = [
  ["Pan", "Right-drag, or two fingers"],
  ["Zoom", "Wheel, or pinch"],
  ["Switch snapping", "Shift or Caps Lock"],
  ["Next thing under the pointer", "Tab"],
  ["Add to the selection", "Ctrl+click"],
  ["One member of a group", "Alt+click"],
  ["The whole object or machine", "Double-click"],
];

function Shortcuts(): JSX.Element {
  const groupOf = (command: Action): string =>
    command.menu ?? (actions.includes(command) ? "Keys alone" : "Tools");
  const rowsIn = (group: string): Rows =>
    allCommands()
      .filter((command) => command.shortcut && groupOf(command) === group)
      .map((command) => [command.label, shortcutsOf(command).join(" or ")]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll only what can take the focus
    <div class="shortcuts" tabIndex={0}>
      {["Tools", ...MENUS, "Keys alone"].map((group) => (
        <Table key={group} title={group} rows={rowsIn(group)} />
      ))}
      <Table title="While drawing" rows={SKETCH_KEYS.map(([keys, effect]) => [effect, keys])} />
      <Table title="Pointer" rows={POINTER} />
    </div>
  );
}

function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

function About(): JSX.Element {
  const onOrOff = (isOn: boolean): string => (isOn ? "on" : "off");
  const status = client.status.value;
  const rows: Rows = [
    // The solvers have no other build, so they run only if the browser has it.
    ["WebAssembly SIMD", onOrOff(status !== undefined)],
    ["Shared memory", crossOriginIsolated ? "on" : "off: the page is not cross-origin isolated"],
    ["Threads", `${status?.threads ?? 0}, on ${navigator.hardwareConcurrency} cores`],
    ["WebGL 2", onOrOff(hasWebGl())],
    ["WebGPU", "gpu" in navigator ? "offered by the browser" : "off"],
    ["Video encoding", "VideoEncoder" in globalThis ? "offered by the browser" : "off"],
    ["Undo and rewind", onOrOff(status?.canRewind ?? false)],
  ];
  return (
    <>
      <p class="hint">
        Version {version}. A physics sandbox in which machines, soft bodies, water, springs and sand share one
        world.
      </p>
      <Table title="On this device" rows={rows} />
    </>
  );
}

export const feature: Feature = {
  actions: [
    {
      label: "Find a command…",
      icon: Search,
      menu: "Help",
      shortcut: "Ctrl+K",
      otherShortcuts: ["/"],
      run: () => showDialog("Find a command", Palette),
    },
    {
      label: "Shortcuts",
      icon: Keyboard,
      menu: "Help",
      shortcut: "?",
      run: () => showDialog("Shortcuts", Shortcuts, true),
    },
    { label: "About Jostle", icon: Info, menu: "Help", run: () => showDialog("About Jostle", About) },
  ],
};
