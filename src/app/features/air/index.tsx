import { Cloud, Gauge, type LucideIcon, Thermometer, Wind } from "lucide-preact";
import { length } from "../../../base/vector.ts";
import { brief } from "../../../render/card.ts";
import type { Atmosphere } from "../../../scene/kinds/atmosphere.ts";
import type { AirReading } from "../../../world/fields/atmosphere/readings.ts";
import { view } from "../../camera.ts";
import type { Action, Feature } from "../../feature.ts";
import { client, edit, openPanel, select } from "../../state.ts";
import { airAt, atmosphereAt, atmospheres } from "./state.ts";
import { airTools } from "./tools.tsx";

function viewAction(shown: Atmosphere["view"], icon: LucideIcon): Action {
  const isChecked = (): boolean => atmospheres.value.some((each) => each.view === shown);
  return {
    label: `Air ${shown} view`,
    icon,
    menu: "View",
    section: "air",
    hint: "atmosphere",
    isEnabled: () => atmospheres.value.length > 0,
    isChecked,
    run: () =>
      edit({
        type: "set",
        ids: atmospheres.value.map(({ id }) => id),
        values: { view: isChecked() ? "smoke" : shown },
      }),
  };
}

/** An atmosphere is the background to all in it, so a click never picks it. */
async function inspectAtmosphere(): Promise<void> {
  const { center } = view.value;
  const id = (atmosphereAt(center) ?? atmospheres.value[0] ?? (await airAt(center))).id;
  if (id === undefined) return;
  select({ ids: [id] });
  openPanel("Inspector");
}

export const feature: Feature = {
  tools: airTools,
  actions: [
    viewAction("pressure", Gauge),
    viewAction("velocity", Wind),
    viewAction("temperature", Thermometer),
    {
      label: "Atmosphere…",
      icon: Cloud,
      menu: "Simulation",
      section: "air",
      hint: "add select resize air pressure",
      run: inspectAtmosphere,
    },
  ],
  async describe(at) {
    const id = atmosphereAt(at)?.id;
    const air =
      id !== undefined &&
      ((await client.execute({ type: "query", id, question: { at } })) as AirReading | undefined);
    if (!air) return undefined;
    return `air ${brief(air.pressure)} N/m, ${Math.round(air.temperature)} °C, ${length(air.velocity).toFixed(1)} m/s`;
  },
};
