import { expect, test } from "vitest";
import { boxOverlap, discOverlap, rodStrain, waterCompression } from "../../bench/quality.ts";
import { lattice, SPACING } from "../support/scenes.ts";

const { vertices, rods } = lattice(40, 40, [0, 0]);
const spacedBy = (spacing) => vertices.flat().map((value) => (value * spacing) / SPACING);

test("the benchmarks' quality figures read a known squeeze", () => {
  expect(discOverlap(spacedBy(0.097), 0.1)).toBeCloseTo(3);
  expect(rodStrain(spacedBy(0.098), spacedBy(0.1), rods.flat())).toBeCloseTo(2);
  expect(waterCompression(spacedBy(0.1), 0.1)).toBeCloseTo(0, 0);
  expect(waterCompression(spacedBy(0.1 / Math.sqrt(1.2)), 0.1)).toBeCloseTo(20, 0);
  const cornerDown = { position: [0, 0.4 + Math.SQRT1_2], angle: Math.PI / 4 };
  expect(boxOverlap([{ position: [0, 0], angle: 0 }, cornerDown], 1)).toBeCloseTo(10);
});
