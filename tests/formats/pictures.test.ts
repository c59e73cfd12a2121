import { encode } from "jpeg-js";
import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { refusePhyzFile } from "../../src/formats/phyz/index.ts";
import { buildPicture } from "../../src/formats/picture/build.ts";
import { decodePicture } from "../../src/formats/picture/index.ts";
import { parseTextBox } from "../../src/render/text-box.ts";
import { expectWithin } from "../support/measure.ts";
import { png } from "../support/pictures.ts";

const [RED, BLUE, WHITE] = [
  [200, 30, 30],
  [30, 30, 200],
  [255, 255, 255],
];
const DISC_PIXELS = Math.PI * 20 * 20;

/** How much of a pixel a disc of radius 20 covers. */
const coverAt = (x, y) => Math.min(Math.max(20.5 - Math.hypot(x - 31.5, y - 31.5), 0), 1);
const softDisc = png(64, 64, (x, y) =>
  RED.map((part, channel) => Math.round(WHITE[channel] + (part - WHITE[channel]) * coverAt(x, y))),
);
const { width, height, rgba } = decodePicture(softDisc);
const jpeg = new Uint8Array(encode({ width, height, data: rgba }, 85).data);

const sizesOf = (objects) => objects.map(({ vertices }) => vertices.length / 2);

test.each([
  ["a soft edge", softDisc],
  ["a soft, clear edge", png(64, 64, (x, y) => [...RED, Math.round(255 * coverAt(x, y))])],
  ["JPEG noise", jpeg],
])("a disc with %s is one object of its area", (_, bytes) => {
  const { entities } = openFile(bytes).scene;
  expect(entities).toHaveLength(1);
  expectWithin(sizesOf(entities)[0], DISC_PIXELS, 0.04);
  expect(entities[0].color[0]).toBeCloseTo(RED[0] / 255, 1);
});

test("a JPEG that is cut short is refused", () => {
  expect(() => openFile(jpeg.subarray(0, 300))).toThrow("damaged or cut short");
});

test("lone pixels of any colour share one object, and the commonest edge colour is the mask", () => {
  const colorAt = (x, y) =>
    y === 0 && x < 3 ? WHITE : y === 4 && x % 3 === 1 ? (x === 4 ? WHITE : RED) : BLUE;
  const { entities } = openFile(png(9, 7, colorAt)).scene;
  expect(entities.map(({ vertices, rods }) => [vertices.length / 2, rods.length / 2])).toEqual([
    [3, 2],
    [3, 0],
  ]);
});

test("a picture can be scaled, and is one object when its vertices overlap", () => {
  const flag = decodePicture(
    png(24, 12, (x, y) => (x < 2 || x > 21 || y < 2 || y > 9 ? WHITE : x < 12 ? RED : BLUE)),
  );
  expect(sizesOf(buildPicture(flag).entities)).toEqual([80, 80]);
  expect(sizesOf(buildPicture(flag, { scale: 0.5 }).entities)).toEqual([20, 20]);
  expect(sizesOf(buildPicture(flag, { spacing: 0.05 }).entities)).toEqual([160]);
});

test("Dax Phyz's own files are refused with the reason", () => {
  for (const name of ["a.pzm", "b.PZS", "c.lzp"]) expect(() => refusePhyzFile(name)).toThrow("is not public");
  expect(() => refusePhyzFile("pzm.png")).not.toThrow();
});

test("a text box is styled, wrapped, and shaded with its object's colour", () => {
  expect(
    parseTextBox("<tb 008 02 2 011 40 ff8000 ffffff 000 000 00>Mind the big gap there", [0.5, 1, 1, 1]),
  ).toMatchObject({
    lines: ["Mind the", "big gap"],
    align: "center",
    isItalic: false,
    isBold: true,
    isUnderlined: true,
    size: 0.5,
    color: [0.5, 128 / 255, 0, 1],
    background: undefined,
  });
  expect(parseTextBox("<tb oops>plain", [0, 0, 0, 1]).lines).toEqual(["<tb oops>plain"]);
});
