import fc from "fast-check";
import { expect, test } from "vitest";
import { convexPieces } from "../../src/base/convex-pieces.ts";
import * as math from "../../src/base/math.ts";
import { areaMoments, rectangleRing, signedArea, tidyRings } from "../../src/base/polygon.ts";
import { Random } from "../../src/base/random.ts";

const SEEDED = { seed: 1, numRuns: 500 };
const between = (min, max) => fc.double({ min, max, noNaN: true });

test.each([
  ["sin", [between(-1e4, 1e4)]],
  ["cos", [between(-1e4, 1e4)]],
  ["tan", [between(-1.5, 1.5)]],
  ["exp", [between(-700, 700)]],
  ["log", [between(1e-310, 1e300)]],
  ["atan2", [between(1e-9, 1e3), between(-1e3, 1e3)]],
  ["pow", [between(1e-3, 1e3), between(-4, 4)]],
])("%s agrees with the engine's to 13 digits", (name, inputs) => {
  fc.assert(
    fc.property(...inputs, (...numbers) => {
      const expected = Math[name](...numbers);
      expect(Math.abs({ ...math }[name](...numbers) - expected)).toBeLessThan(
        1e-13 * Math.max(1, Math.abs(expected)),
      );
    }),
    SEEDED,
  );
});

test("edge values are those of the standard functions", () => {
  expect([math.pow(2, 10), math.pow(-2, 3), math.log(0), math.exp(1000), math.atan2(0, 0)]).toEqual([
    1024,
    -8,
    -Infinity,
    Infinity,
    0,
  ]);
  expect([math.sin(Infinity), math.log(-1), math.pow(-1, 0.3)]).toEqual([Number.NaN, Number.NaN, Number.NaN]);
  expect(math.atan2(-1, -1)).toBeCloseTo(-0.75 * Math.PI, 14);
});

test("the generator is uniform, and repeats for a seed", () => {
  const draw = (seed) => Array.from({ length: 20_000 }, Random.prototype.next, new Random(seed));
  const bins = Object.values(
    Object.fromEntries(
      [...Array(10).keys()].map((bin) => [bin, draw(7).filter((x) => Math.floor(10 * x) === bin).length]),
    ),
  );
  for (const count of bins) expect(Math.abs(count - 2000)).toBeLessThan(170);
  expect(draw(7)).toEqual(draw(7));
  expect(draw(8)[0]).not.toBe(draw(7)[0]);
});

test("a frame's area and polar moment are those of its two rectangles", () => {
  const { area, polarMoment } = areaMoments(tidyRings([rectangleRing(4, 2), rectangleRing(2, 1)]));
  expect(area).toBeCloseTo(6, 9);
  expect(polarMoment).toBeCloseTo((8 * 20 - 2 * 5) / 12, 9);
});

test("convex pieces cover exactly a star with a hole", () => {
  fc.assert(
    fc.property(fc.array(between(1, 3), { minLength: 8, maxLength: 40 }), (radii) => {
      const turn = (2 * Math.PI) / radii.length;
      const rings = tidyRings([
        radii.map((r, i) => [r * Math.cos(i * turn), r * Math.sin(i * turn)]),
        rectangleRing(1, 0.5),
      ]);
      const pieces = convexPieces(rings);
      expect(pieces.reduce((sum, { corners }) => sum + signedArea(corners), 0)).toBeCloseTo(
        areaMoments(rings).area,
        8,
      );
      expect(pieces.every(({ corners }) => corners.length <= 8 && signedArea(corners) > 0)).toBe(true);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});
