import { createCanvas } from "@napi-rs/canvas";
import { expect, test } from "vitest";
import { paintShape } from "../../src/render/paint-shapes.ts";
import { readScene } from "../../src/scene/scene.ts";

const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** Which third of the shape, across and down, has the middle of its ink. */
function placeOfInk(values) {
  const [shape] = readScene({
    entities: [{ text: "o", textSize: 0.3, color: "#000000", ...values }],
  }).entities;
  const context = createCanvas(120, 120).getContext("2d");
  context.setTransform(60, 0, 0, -60, 60, 60);
  paintShape({ context, zoom: 60 }, shape, shape);
  const { data } = context.getImageData(0, 0, 120, 120);
  const inked = [...Array(120 * 120).keys()].filter((pixel) => data[4 * pixel] > 100);
  const thirdOf = (coordinate) =>
    Math.floor(inked.reduce((sum, pixel) => sum + coordinate(pixel), 0) / inked.length / 40);
  return [thirdOf((pixel) => pixel % 120), thirdOf((pixel) => pixel / 120)];
}

test.each([
  { kind: "box", size: [2, 2] },
  { kind: "circle", radius: 1 },
  { kind: "polygon", rings: [SQUARE] },
])("text is aligned on a $kind", (shape) => {
  expect(placeOfInk(shape)).toEqual([1, 1]);
  expect(placeOfInk({ ...shape, textAlign: "left", textVerticalAlign: "top" })).toEqual([0, 0]);
  expect(placeOfInk({ ...shape, textAlign: "right", textVerticalAlign: "bottom" })).toEqual([2, 2]);
});
