import { signal } from "@preact/signals";
import { Droplet, Grip } from "lucide-preact";
import type { Ring } from "../../../base/polygon.ts";
import { vertexObject } from "../../../scene/kinds/vertex-object.ts";
import { WATER_SPACING } from "../../../scene/kinds/water.ts";
import { readValues } from "../../../scene/values.ts";
import {
  builderProperties,
  buildVertexLine,
  buildVertexObject,
  buildWater,
} from "../../../scene/vertex-builders.ts";
import { PropertyFields } from "../../controls/index.ts";
import type { Figure, Material } from "../../feature.ts";
import { attempt } from "../../notices.tsx";
import { edit } from "../../state.ts";

const properties = { ...builderProperties, color: vertexObject.properties.color };
const options = signal(readValues(properties, {}, "the options"));

/** Particles across a stroke of water. */
const WATER_STROKE = 4;

async function add(build: () => object): Promise<void> {
  const entity = await attempt("Nothing was made", async () => build());
  if (entity) await edit({ type: "add", entities: [entity] });
}

function buildObject(rings: readonly Ring[], figure?: Figure): object {
  const built =
    figure?.type === "stroke"
      ? buildVertexLine(figure.path, options.value)
      : buildVertexObject(rings, options.value);
  return { ...built, color: options.value.color };
}

export const materials: readonly Material[] = [
  {
    label: "Vertex object",
    icon: Grip,
    Options: () => (
      <PropertyFields
        properties={properties}
        values={options.value}
        onChange={(values) => {
          options.value = { ...options.value, ...values };
        }}
      />
    ),
    strokeWidth: () => options.value.lineWidth * options.value.spacing,
    fill: (rings, figure) => add(() => buildObject(rings, figure)),
  },
  {
    label: "Water",
    icon: Droplet,
    strokeWidth: () => WATER_STROKE * WATER_SPACING,
    fill: (rings) => add(() => buildWater(rings)),
  },
];
