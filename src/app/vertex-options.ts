// How new vertex objects are built, whether they are drawn or come from a picture.
import { signal } from "@preact/signals";
import { pictureProperties } from "../formats/picture/objects.ts";
import { vertexObject } from "../scene/kinds/vertex-object.ts";
import { type Input, readValues } from "../scene/values.ts";
import { builderProperties } from "../scene/vertex-builders.ts";

const { color, layers } = vertexObject.properties;

export const vertexOptions = signal(
  readValues({ ...builderProperties, ...pictureProperties, color, layers }, {}, "the options"),
);

export function setVertexOptions(values: Input): void {
  vertexOptions.value = { ...vertexOptions.value, ...values };
}
