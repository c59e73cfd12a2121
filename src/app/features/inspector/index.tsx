import { SlidersHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import { kindOf } from "../../../scene/kinds/index.ts";
import { PropertyFields } from "../../controls/index.ts";
import type { Feature } from "../../feature.ts";
import { features } from "../../registry.ts";
import { edit, selectedEntities, selection } from "../../state.ts";

function Inspector(): JSX.Element {
  const entities = selectedEntities.value;
  if (entities.length === 0) return <p class="hint">Select something to see its properties.</p>;
  return (
    <>
      <PropertyFields
        properties={kindOf(entities[0]).properties}
        values={entities}
        onChange={(values, continues) => edit({ type: "set", ids: selection.value, values }, continues)}
      />
      {features.map(
        ({ InspectorSection }) =>
          InspectorSection && <InspectorSection key={InspectorSection} entities={entities} />,
      )}
    </>
  );
}

export const feature: Feature = {
  panels: [{ title: "Inspector", icon: SlidersHorizontal, Content: Inspector }],
};
