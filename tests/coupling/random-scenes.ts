// Untidy scenes: things overlap, lie across a grid's edges, and may be far too fast.
import fc from "fast-check";
import { lattice } from "../support/scenes.ts";
import { pool, truss } from "./mixed-scene.ts";
import { cupRings } from "./support.ts";

const between = (least, most) => fc.nat(1000).map((share) => least + ((most - least) * share) / 1000);
const place = fc.tuple(between(-2.5, 2.5), between(0, 3.5));
const speed = fc.oneof(
  { arbitrary: between(-3, 3), weight: 5 },
  { arbitrary: between(-150, 150), weight: 1 },
);
const count = (most) => fc.integer({ min: 1, max: most });

const shapeOf = (form) =>
  fc.record({
    ...form,
    position: place,
    angle: between(0, 6.28),
    velocity: fc.tuple(speed, speed),
    density: fc.constantFrom(0.05, 0.5, 2, 40),
    static: fc.constantFrom(false, false, false, true),
  });

const thing = fc.oneof(
  shapeOf({ kind: fc.constant("box"), size: fc.tuple(between(0.01, 3), between(0.01, 0.8)) }),
  shapeOf({ kind: fc.constant("circle"), radius: between(0.01, 0.7) }),
  shapeOf({
    kind: fc.constant("polygon"),
    rings: between(0.01, 0.2).map((wall) => [...cupRings(1, 0.7, wall)]),
  }),
  fc
    .tuple(count(9), count(5), place, speed, speed)
    .map(([columns, rows, origin, x, y]) => lattice(columns, rows, origin, { velocity: [x, y] })),
  fc.tuple(count(5), count(4), place).map(([columns, rows, origin]) => truss(columns, rows, origin)),
  place.map(([x, y]) => pool(x, y, x + 0.8, y + 0.5)),
);

const fill = fc.record({
  element: fc.constantFrom("Sand", "Water", "Oil", "Wall", "Sawdust", "Mercury", "Smoke"),
  rect: fc
    .tuple(place, place)
    .map(([[a, b], [c, d]]) => [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)]),
});

/** Nothing in it reacts, so every count of cells must stay as it is. */
const grid = fc.record({
  kind: fc.constant("sand"),
  origin: fc.tuple(between(-2.5, -0.5), between(-0.5, 0.5)),
  size: fc.tuple(fc.integer({ min: 8, max: 170 }), fc.integer({ min: 8, max: 130 })),
  cellSize: fc.constantFrom(0.01, 0.025, 0.025, 0.1),
  reactions: fc.constant(false),
  fill: fc.array(fill, { minLength: 1, maxLength: 4 }),
});

export const randomScene = fc
  .tuple(
    fc.array(grid, { minLength: 1, maxLength: 2 }),
    fc.array(thing, { minLength: 2, maxLength: 7 }),
    fc.constantFrom([0, -9.81], [0, -9.81], [0, 0], [6, 4]),
  )
  .map(([grids, things, gravity]) => ({ world: { gravity }, entities: [...grids, ...things] }));
