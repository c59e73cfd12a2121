import {
  Activity,
  Bubbles,
  Cpu,
  Feather,
  ImagePlus,
  type LucideIcon,
  Slash,
  Snowflake,
  Unlink,
} from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isVertexConstraint } from "../../../scene/kinds/vertex-constraints.ts";
import type { Input } from "../../../scene/values.ts";
import { showDialog } from "../../controls/index.ts";
import type { Action, Feature } from "../../feature.ts";
import { client, edit, isPlaying, selectedEntities, settings } from "../../state.ts";
import { materials } from "./materials.tsx";
import { PictureDialog } from "./picture-dialog.tsx";
import { tools } from "./tools.tsx";

const section = "vertices";

/** Acts on each selected entity that it suits, as one undoable edit. */
function selectionAction(
  label: string,
  icon: LucideIcon,
  action: Input,
  suits: (entity: Entity) => boolean,
): Action {
  return {
    label,
    icon,
    menu: "Selection",
    section,
    isEnabled: () => selectedEntities.value.some(suits),
    async run() {
      for (const [index, { id }] of selectedEntities.value.filter(suits).entries())
        await edit({ type: "act", id, action }, index > 0);
    },
  };
}

function switchAction(
  label: string,
  icon: LucideIcon,
  name: "metaballs" | "breakable" | "multithreading",
): Action {
  const isChecked = (): boolean => settings.value?.[name] ?? false;
  const run = () => edit({ type: "settings", values: { [name]: !isChecked() } });
  return { label, icon, menu: "Simulation", section, isChecked, run };
}

const isObject = ({ kind }: Entity): boolean => kind === "vertexObject";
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

export const feature: Feature = {
  materials,
  tools,
  Overlay: SeedPicker,
  actions: [
    {
      label: "Insert a picture as vertices…",
      icon: ImagePlus,
      menu: "File",
      section,
      run: () => showDialog("Insert a picture as vertices", PictureDialog),
    },
    selectionAction(
      "Freeze vertices",
      Snowflake,
      { type: "freeze" },
      (each) => isObject(each) || each.kind === "water",
    ),
    selectionAction(
      "Relax vertex constraints",
      Feather,
      { type: "relax" },
      (each) => isObject(each) || isVertexConstraint(each),
    ),
    selectionAction("Replace rods with sticks", Slash, { type: "replaceRods", with: "sticks" }, hasRods),
    selectionAction("Replace rods with springs", Activity, { type: "replaceRods", with: "springs" }, hasRods),
    switchAction("Breakable constraints", Unlink, "breakable"),
    switchAction("Metaballs", Bubbles, "metaballs"),
    switchAction("Multithreading", Cpu, "multithreading"),
  ],
};
