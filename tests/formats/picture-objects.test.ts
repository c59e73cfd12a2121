import { expect, test } from "vitest";
import { canvasHost, encodePicture } from "../../src/cli/canvas.ts";
import { openFile } from "../../src/formats/index.ts";
import { countEntities } from "../../src/scene/entities.ts";
import { png } from "../support/pictures.ts";

/** A red 3 × 2 patch above a blue 2 × 1 one, on white. */
function colorAt(x, y) {
  if (x >= 1 && x <= 3 && y >= 1 && y <= 2) return [255, 0, 0];
  return y === 3 && x >= 2 && x <= 3 ? [0, 0, 255] : [255, 255, 255];
}

function bmp() {
  const context = canvasHost.createContext(5, 5);
  for (let pixel = 0; pixel < 25; pixel++) {
    context.fillStyle = `rgb(${colorAt(pixel % 5, Math.floor(pixel / 5))})`;
    context.fillRect(pixel % 5, Math.floor(pixel / 5), 1, 1);
  }
  return encodePicture(context, "picture.bmp");
}

test.each([
  ["PNG", png(5, 5, colorAt)],
  ["BMP", bmp()],
])("a %s picture becomes an upright object for each patch, and is refused if cut short", (_, bytes) => {
  const { format, scene } = openFile(bytes);
  const [red, blue] = scene.entities;
  expect(format).toBe("picture");
  expect(countEntities(scene.entities)).toEqual({ vertexObject: 2, vertex: 8, rod: 12 });
  expect([red.color, blue.color]).toEqual([
    [1, 0, 0, 1],
    [0, 0, 1, 1],
  ]);
  expect(red.vertices[1] - blue.vertices[1]).toBeCloseTo(0.25);
  expect(() => openFile(bytes.subarray(0, bytes.length - 20))).toThrow("cut short");
});

test("a picture of one colour is refused", () => {
  expect(() => openFile(png(3, 3, () => [9, 9, 9]))).toThrow("all background");
});
