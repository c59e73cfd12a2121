// Somewhere for a first car to go: trees that show its speed, a ramp, and crates to knock over.
import type { Vector } from "../../../base/vector.ts";

/** Metres from the start to the wall at each end. */
const HALF_LENGTH = 40;
const CRATE = 0.6;

const scenery = { static: true, layers: 0, collideWater: false, border: false, depth: -1 };
const stone = { static: true, color: "#6b7a90" };

const treeAt = (x: number, height: number): object[] => [
  { ...scenery, kind: "box", position: [x, height / 2], size: [0.25, height], color: "#b9a184" },
  { ...scenery, kind: "circle", position: [x, height], radius: height / 2.6, color: "#a5cfa0", cake: false },
];

function rampAt(x: number): object {
  const rings: Vector[][] = [
    [
      [-4, 0],
      [4, 0],
      [0, 0.9],
    ],
  ];
  return { ...stone, kind: "polygon", position: [x, 0], rings };
}

const cratesAt = (x: number): object[] =>
  [3, 2, 1].flatMap((count, row) =>
    Array.from({ length: count }, (_, place) => ({
      kind: "box",
      position: [x + 1.05 * CRATE * (place + row / 2), CRATE * (row + 0.5)],
      size: [CRATE, CRATE],
      density: 0.2,
      restitution: 0.1,
      color: "#f2c24f",
    })),
  );

export const COURSE: readonly object[] = [-1, 1].flatMap((side) => [
  ...[6.5, 11, 18, 23, 30, 35].flatMap((x, index) => treeAt(side * x, 2 + 0.5 * (index % 3))),
  rampAt(side * 14),
  ...cratesAt(side * 26),
  { ...stone, kind: "box", position: [side * HALF_LENGTH, 2], size: [1, 4] },
]);
