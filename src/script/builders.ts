// The editor's vertex and water brushes, as functions of `Scene`.
import * as v from "valibot";
import { pairSchema } from "../scene/property.ts";
import { readValue } from "../scene/values.ts";
import {
  type BuilderOptions,
  buildVertexEllipse,
  buildVertexLine,
  buildVertexObject,
  buildVertexRectangle,
  buildWater,
} from "../scene/vertex-builders.ts";
import type { Builtin } from "../thyme/values.ts";
import { toData, toInput } from "./data.ts";
import type { ScriptHost } from "./host.ts";

/** Operations for each use, and for each point that is tried. */
const [COST_OF_BUILDING, COST_OF_POINT] = [2000, 12];

const point = pairSchema();
const path = v.array(point, "a list of points");
const rings = v.array(path, "a list of rings");

export function builders(host: ScriptHost): Record<string, Builtin["run"]> {
  /** Its function takes one input for each of the schema's items, and then a block of options. */
  function builder<Items extends v.GenericSchema[]>(
    items: [...Items],
    build: (inputs: v.InferOutput<v.TupleSchema<Items, undefined>>, options: BuilderOptions) => object,
  ): Builtin["run"] {
    return (inputs, caller) => {
      caller.spend(COST_OF_BUILDING);
      const given = toData(inputs.slice(0, items.length), caller);
      const options = inputs[items.length] === undefined ? {} : toInput(inputs[items.length], caller);
      const entity = build(readValue(v.tuple(items), given, "input", "the builder"), {
        ...options,
        onWork: (amount) => caller.spend(COST_OF_POINT * amount),
      });
      return host.objectOf(host.edit({ type: "add", entities: [entity] }, caller)[0]);
    };
  }
  return {
    buildRectangle: builder([point, point], ([center, size], options) =>
      buildVertexRectangle(center, size, options),
    ),
    buildEllipse: builder([point, point], ([center, size], options) =>
      buildVertexEllipse(center, size, options),
    ),
    buildLine: builder([path], ([points], options) => buildVertexLine(points, options)),
    buildOutline: builder([rings], ([outline], options) => buildVertexObject(outline, options)),
    buildWater: builder([rings], ([outline], options) => buildWater(outline, options)),
  };
}
