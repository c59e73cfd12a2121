import {
  Activity,
  Bubbles,
  Cpu,
  Feather,
  Gauge,
  Grip,
  ImagePlus,
  type LucideIcon,
  Slash,
  Snowflake,
  Unlink,
} from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Entity } from "../../../scene/kinds/index.ts";
import { canFreeze, canRelax } from "../../../scene/resting.ts";
import type { Selection } from "../../../scene/selection.ts";
import { VERTEX_PRESETS } from "../../../scene/vertex-presets.ts";
import { showDialog } from "../../controls/index.ts";
import type { Action, Feature } from "../../feature.ts";
import { client, edit, fullSelection, isPlaying, selectedEntities, settings } from "../../state.ts";
import { drawWith } from "../draw/index.tsx";
import { choosePreset, materials, vertexMaterial } from "./materials.tsx";
import { PictureDialog } from "./picture-dialog.tsx";
import { tools } from "./tools.tsx";

const section = "vertices";

function selectionAction(
  label: string,
  icon: LucideIcon,
  suits: (entity: Entity) => boolean,
  run: (selection: Selection) => unknown,
): Action {
  const isEnabled = (): boolean => selectedEntities.value.some(suits);
  return { label, icon, menu: "Selection", section, isEnabled, run: () => run(fullSelection.value) };
}

const replacing = (replacement: "sticks" | "springs") => (selection: Selection) =>
  client.execute({ type: "replaceRods", ...selection, with: replacement });

function switchAction(
  label: string,
  icon: LucideIcon,
  name: "metaballs" | "showLoads" | "breakable" | "multithreading",
): Action {
  const isChecked = (): boolean => settings.value?.[name] ?? false;
  const run = () => edit({ type: "settings", values: { [name]: !isChecked() } });
  return { label, icon, menu: "Simulation", section, isChecked, run };
}

const hasRods = (entity: Entity): boolean => entity.kind === "vertexObject" && entity.rods.length > 0;

/** The new seed is an ordinary edit, so the run can still be saved and replayed. */
function SeedPicker(): null {
  useEffect(
    () =>
      isPlaying.subscribe((playing) => {
        if (!playing || !settings.peek()?.freshSeed || (client.frame.peek()?.step ?? 0) > 0) return;
        void edit(
          { type: "settings", values: { seed: crypto.getRandomValues(new Uint32Array(1))[0] } },
          true,
        );
      }),
    [],
  );
  return null;
}

const ROUND_PRESETS = ["Balloon", "Bomb"];

const presetActions = Object.entries(VERTEX_PRESETS).map(
  ([label, { help }]): Action => ({
    label,
    icon: Grip,
    hint: `draw a soft body material preset ${help}`,
    run() {
      choosePreset(label);
      drawWith(vertexMaterial, ROUND_PRESETS.includes(label) ? "Circle" : "Rectangle");
    },
  }),
);

export const feature: Feature = {
  materials,
  tools,
  Overlay: SeedPicker,
  actions: [
    {
      label: "Insert a picture as vertices…",
      icon: ImagePlus,
      menu: "File",
      section: "inserting",
      run: () => showDialog("Insert a picture as vertices", PictureDialog),
    },
    ...presetActions,
    selectionAction("Freeze", Snowflake, canFreeze, (selection) =>
      client.execute({ type: "freeze", ...selection }),
    ),
    selectionAction("Relax", Feather, canRelax, (selection) =>
      client.execute({ type: "relax", ...selection }),
    ),
    selectionAction("Replace rods with sticks", Slash, hasRods, replacing("sticks")),
    selectionAction("Replace rods with springs", Activity, hasRods, replacing("springs")),
    switchAction("Breakable constraints", Unlink, "breakable"),
    switchAction("Metaballs", Bubbles, "metaballs"),
    { ...switchAction("Show loads", Gauge, "showLoads"), menu: "View", hint: "stress tension compression" },
    switchAction("Multithreading", Cpu, "multithreading"),
  ],
};
