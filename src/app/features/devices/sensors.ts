import { rectangleRing } from "../../../base/polygon.ts";
import { add, scale, subtract, type Vector } from "../../../base/vector.ts";
import { view } from "../../camera.ts";
import type { Tool } from "../../feature.ts";
import { spanning } from "../../sketch.ts";
import { frontDepth } from "../../substances.ts";

/** Pixels: the side of a sensor that is made by a click, and the thinnest that a drag makes. */
const USUAL_SIDE = 60;
const THINNEST_SIDE = 6;

export interface Rectangle {
  readonly position: Vector;
  readonly size: Vector;
}

function rectangleOf(from: Vector, to: Vector, leastPixels: number): Rectangle {
  const [width, height] = subtract(to, from).map((side) =>
    Math.max(Math.abs(side), leastPixels / view.value.zoom),
  );
  return { position: scale(add(from, to), 0.5), size: [width, height] };
}

export function sensorBetween(from: Vector, to: Vector, isClick: boolean): Rectangle {
  const values = {
    kind: "box",
    sensor: true,
    static: true,
    color: [0.2, 0.75, 0.5, 0.25],
    depth: frontDepth(),
  };
  return { ...values, ...rectangleOf(from, to, isClick ? USUAL_SIDE : THINNEST_SIDE) };
}

/** The gesture of every tool that begins with a sensor. */
export const drawingSensor = (finish: (sensor: Rectangle, isClick: boolean) => unknown): Partial<Tool> =>
  spanning({
    isClosed: true,
    preview(from, to) {
      const { position, size } = rectangleOf(from, to, THINNEST_SIDE);
      return [rectangleRing(...size).map((corner) => add(position, corner))];
    },
    finish: (from, to, { isClick }) => finish(sensorBetween(from, to, isClick), isClick),
  });
