// How new vertex objects are built, whether they are drawn or come from a picture.
import { signal } from "@preact/signals";
import { type PictureOptions, pictureProperties } from "../formats/picture/build.ts";
import { vertexObject } from "../scene/kinds/vertex-object.ts";
import { boolean } from "../scene/property.ts";
import { type Input, readValues } from "../scene/values.ts";
import { builderProperties } from "../scene/vertex-builders.ts";

const { color, layers } = vertexObject.properties;

export const phyzScale = boolean(false, {
  help: "Scale a picture down as Dax Phyz does: by the spacing, in units of 12.5 mm, over the line width.",
});

/** Metres. */
const PHYZ_UNIT = 0.0125;

export const vertexOptions = signal(
  readValues({ ...builderProperties, ...pictureProperties, phyzScale, color, layers }, {}, "the options"),
);

export function setVertexOptions(values: Input): void {
  vertexOptions.value = { ...vertexOptions.value, ...values };
}

export function pictureOptions(): PictureOptions {
  const { body, scale, spacing, autoConnect, lineWidth, phyzScale } = vertexOptions.value;
  return { body, spacing, autoConnect, scale: phyzScale ? (lineWidth * PHYZ_UNIT) / spacing : scale };
}
