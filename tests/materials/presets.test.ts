import { expect, test } from "vitest";
import { ellipseRing, rectangleRing } from "../../src/base/polygon.ts";
import { VERTEX_PRESETS } from "../../src/scene/vertex-presets.ts";
import { expectWithin, runFor, worldOf } from "../support/measure.ts";
import { areaOfRing, extentOf } from "./support.ts";

const OUTLINES = {
  square: (size, lift) => rectangleRing(size, size).map(([x, y]) => [x, y + size / 2 + lift]),
  disc: (size, lift) => ellipseRing([0, size / 2 + lift], [size, size]),
};

async function dropped(name, outline, size, lift) {
  const world = await worldOf([]);
  const entities = VERTEX_PRESETS[name].build({ rings: [OUTLINES[outline](size, lift)], breakingForce: 100 });
  const [id] = world.edit({ type: "add", entities });
  const before = extentOf(world, id);
  const events = new Set();
  while (world.time < 2.5 && !events.has("explosion")) for (const { type } of world.step()) events.add(type);
  return { world, id, before, events };
}

const FORMS = [
  ["square", 0.5],
  ["square", 2],
  ["disc", 0.6],
  ["disc", 1.5],
];

test.each(FORMS)(
  "a bomb (%s, %d m) can be put down, and goes off after a long fall",
  async (outline, size) => {
    expect((await dropped("Bomb", outline, size, 0.1)).events).not.toContain("explosion");
    expect((await dropped("Bomb", outline, size, 5)).events).toContain("explosion");
  },
);

test.each(FORMS)(
  "a balloon (%s, %d m) grows round, outlasts a fall, and bursts when pumped up",
  async (outline, size) => {
    const { world, id, events } = await dropped("Balloon", outline, size, 3);
    const { stickLengths, pressure } = world.find(id);
    expect(events).not.toContain("break");
    expectWithin(
      areaOfRing(world, id),
      stickLengths.reduce((sum, length) => sum + length) ** 2 / (4 * Math.PI),
      0.1,
    );
    world.edit({ type: "set", ids: [id], values: { pressure: 4 * pressure } });
    runFor(world, 0.5);
    expect(world.find(id).pressure).toBe(0);
  },
);

test("after a fall, clay stays squashed, rubber has its height again, and cloth still hangs", async () => {
  const shareOf = ({ world, id, before }) => extentOf(world, id).height / before.height;
  expect(shareOf(await dropped("Clay", "square", 1.5, 2))).toBeLessThan(0.85);
  expectWithin(shareOf(await dropped("Rubber", "square", 1.5, 0.5)), 1, 0.03);
  const { world, id } = await dropped("Cloth", "square", 2, 2);
  expect(extentOf(world, id).bottom).toBeGreaterThan(1);
});

test("a speck is too small to be a balloon", () => {
  const rings = [OUTLINES.disc(0.05, 1)];
  expect(() => VERTEX_PRESETS.Balloon.build({ rings, breakingForce: 100 })).toThrow("too small");
});

test("a cloth that is edited while it is folded keeps its outline", async () => {
  const { world, id } = await dropped("Cloth", "disc", 2, 2);
  const outline = () => world.frame().vertices.layout.objects[0].skin.corners;
  const before = outline();
  world.edit({ type: "set", ids: [id], values: { color: "#ff0000" } });
  expect(outline()).toEqual(before);
});
