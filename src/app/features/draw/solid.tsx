import { Box } from "lucide-preact";
import type { JSX } from "preact";
import { areaMoments, type Ring, tidyRings } from "../../../base/polygon.ts";
import { add, distance, scale, subtract } from "../../../base/vector.ts";
import { Checkbox, Select, Swatches } from "../../controls/index.ts";
import type { Figure, Material } from "../../feature.ts";
import { notify } from "../../notices.tsx";
import { shapesUnder } from "../../overlap.ts";
import { client, isPlaying, make } from "../../state.ts";
import { SUBSTANCES, solidOptions, solidValues } from "../../substances.ts";

function formOf(rings: readonly Ring[], figure?: Figure): object | undefined {
  if (figure?.type === "rectangle") return { kind: "box", position: figure.center, size: figure.size };
  if (figure?.type === "ellipse" && figure.size[0] === figure.size[1])
    return { kind: "circle", position: figure.center, radius: figure.size[0] / 2 };
  if (figure?.type === "stroke" && figure.path.length === 2) {
    const [from, to] = figure.path;
    const [across, up] = subtract(to, from);
    return {
      kind: "box",
      position: scale(add(from, to), 0.5),
      size: [distance(from, to), figure.width],
      angle: Math.atan2(up, across),
    };
  }
  const tidy = tidyRings(rings);
  const { area, centroid } = areaMoments(tidy);
  if (area <= 0) return undefined;
  return {
    kind: "polygon",
    position: centroid,
    rings: tidy.map((ring) => ring.map((corner) => subtract(corner, centroid))),
  };
}

function SolidOptions(): JSX.Element {
  const { substance, color, isStatic } = solidOptions.value;
  const change = (values: Partial<typeof solidOptions.value>): void => {
    solidOptions.value = { ...solidOptions.value, ...values };
  };
  return (
    <>
      <Select
        label="Made of"
        value={substance}
        options={Object.keys(SUBSTANCES)}
        onChange={(name) => change({ substance: name, color: undefined })}
      />
      <Checkbox label="Fixed in place" value={isStatic} onChange={(isOn) => change({ isStatic: isOn })} />
      <Swatches
        value={color}
        onChange={(chosen) => change({ color: chosen === color ? undefined : chosen })}
      />
    </>
  );
}

export const solid: Material = {
  label: "Solid",
  icon: Box,
  Options: SolidOptions,
  async fill(rings, figure) {
    const form = formOf(rings, figure);
    if (
      isPlaying.value &&
      figure?.type === "ellipse" &&
      shapesUnder(rings).some(({ shape }) => !shape.static)
    ) {
      // It is very likely a wheel, and would be thrown off before it could get its axle.
      await client.execute({ type: "pause" });
      notify("note", "Paused, so that you can join the two with a hinge or a motor.");
    }
    return form && make([{ ...form, ...solidValues() }]);
  },
};
