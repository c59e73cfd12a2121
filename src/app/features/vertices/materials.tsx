import { Droplet, Grip } from "lucide-preact";
import type { JSX } from "preact";
import type { Ring } from "../../../base/polygon.ts";
import { vertexObject } from "../../../scene/kinds/vertex-object.ts";
import { WATER_SPACING } from "../../../scene/kinds/water.ts";
import {
  builderProperties,
  buildVertexLine,
  buildVertexObject,
  buildWater,
} from "../../../scene/vertex-builders.ts";
import { PropertyFields, Select } from "../../controls/index.ts";
import type { Figure, Material } from "../../feature.ts";
import { attempt } from "../../notices.tsx";
import { edit, make } from "../../state.ts";
import { setVertexOptions, vertexOptions } from "../../vertex-options.ts";

const { spacing, autoConnect, lineWidth } = builderProperties;
const { color, layers } = vertexObject.properties;

/** In the order of Phyz's numbers for them. */
const CONNECTIONS = ["No rods", "Dense", "Sparse"];

function VertexOptions(): JSX.Element {
  const values = vertexOptions.value;
  return (
    <>
      <Select
        label="Auto-connect"
        help={autoConnect.help}
        options={CONNECTIONS.map((words, number) => [String(number), `${number}: ${words}`] as const)}
        value={String(values.autoConnect)}
        onChange={(chosen) => setVertexOptions({ autoConnect: Number(chosen) })}
      />
      <PropertyFields
        properties={{ spacing, lineWidth, color, layers }}
        values={values}
        onChange={setVertexOptions}
      />
    </>
  );
}

/** Particles across a stroke of water. */
const WATER_STROKE = 4;

const built = (build: () => object): Promise<object | undefined> => attempt("Nothing was made", build);

function buildObject(rings: readonly Ring[], figure?: Figure): object {
  const object =
    figure?.type === "stroke"
      ? buildVertexLine(figure.path, vertexOptions.value)
      : buildVertexObject(rings, vertexOptions.value);
  return { ...object, color: vertexOptions.value.color, layers: vertexOptions.value.layers };
}

export const materials: readonly Material[] = [
  {
    label: "Vertex object",
    icon: Grip,
    Options: VertexOptions,
    strokeWidth: () => vertexOptions.value.lineWidth * vertexOptions.value.spacing,
    async fill(rings, figure) {
      const object = await built(() => buildObject(rings, figure));
      if (object) await make([object]);
    },
  },
  {
    label: "Water",
    icon: Droplet,
    strokeWidth: () => WATER_STROKE * WATER_SPACING,
    // It is left unselected, since an outline around flowing water shows nothing.
    async fill(rings) {
      const water = await built(() => buildWater(rings));
      if (water) await edit({ type: "add", entities: [water] });
    },
  },
];
