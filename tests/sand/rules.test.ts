import { beforeAll, describe, expect, test } from "vitest";
import { COVERED, heatIn } from "../../src/sand-rules/cell.ts";
import { SandKernel } from "../../src/solvers/sand/kernel.ts";
import { deviationOf, meanOf, Sandbox } from "../support/sand.ts";

let kernel;
beforeAll(async () => {
  kernel = await SandKernel.load(1);
});

const ELEMENTS = `element Empty 0 0 0 0 1 0 0 1
element A 1 1 1 0 0 1 0 1
element B 2 2 2 0 0 1 0 1
element C 3 3 3 0 0 1 0 1
element Grain 4 4 4 1 0.5 0.9 0 1
element Liquid 5 5 5 0.7 1 0.5 0 1
element Gas 6 6 6 -1 1 0.01 0 1
element Copper 7 7 7 0 0 1 0.5 1
element Stove 8 8 8 0 0 1 1.1 1
`;

const boxOf = (lines, size = [100, 100], options = {}) =>
  new Sandbox(kernel, ELEMENTS + lines, size, options);
const ALL = [0, 0, 99, 99];
const heatAt = (box, x, y) => heatIn(box.grid.get(x, y));

/** 2,000 pairs of an A beside a B that touch nothing else. */
function pairs(lines, heats = [0, 0], options = {}) {
  const box = boxOf(lines, [150, 80], options);
  for (let index = 0; index < 2000; index++) {
    const [x, y] = [3 * (index % 50), 2 * Math.floor(index / 50)];
    box.fill("A", [x, y], heats[0]).fill("B", [x + 1, y], heats[1]);
  }
  return box;
}

/** Within four standard deviations of the binomial mean. */
function expectShare(count, tries, chance) {
  expect(Math.abs(count - tries * chance)).toBeLessThan(4 * Math.sqrt(tries * chance * (1 - chance)));
}

describe("directives", () => {
  test.each([
    [0.2, 3],
    [0.001, 300],
  ])("self at the rate %f decays as (1 − rate)^ticks", (rate, ticks) => {
    expectShare(
      boxOf(`self ${rate} A 1 B`).fill("A", ALL).tick(ticks).count("A"),
      10_000,
      (1 - rate) ** ticks,
    );
  });

  test("outcomes take their shares, the first slot at half weight", () => {
    expectShare(boxOf("self 1 A 0.3 B 0.7 C").fill("A", ALL).tick().count("B"), 10_000, 29.5 / 99);
  });

  test("hotself needs more than its heat, and uses it", () => {
    const box = boxOf("self 1 A 1 B\nhotself 50 A").fill("A", [0, 0], 50).fill("A", [5, 0], 57).tick();
    expect([box.places("A"), box.places("B"), heatAt(box, 5, 0)]).toEqual([[[0, 0]], [[5, 0]], 7]);
  });

  test("neighbor fires at half its rate", () => {
    const box = pairs("neighbor 0.6 A B 1 C Empty").tick();
    expectShare(box.count("C"), 2000, 0.3);
    expect(box.count("B")).toBe(2000 - box.count("C"));
  });

  test("hotneighbor needs the sum of both heats, and takes its heat from each", () => {
    const rule = "neighbor 1 A B 1 C C\nhotneighbor 60 A B";
    expect(pairs(rule, [30, 30]).tick(5).count("C")).toBe(0);
    const hot = pairs(rule, [90, 20]).tick(30);
    expect([hot.count("C"), heatAt(hot, 0, 0), heatAt(hot, 1, 0)]).toEqual([4000, 30, 0]);
  });

  test("explosion throws the products, which travel half the square of their speed, over 100", () => {
    const distances = Array.from({ length: 300 }, (_, seed) => {
      const box = boxOf("neighbor 1 A B 1 C Empty\nexplosion A B 100 0", [141, 1], { seed });
      const [[x]] = box.fill("A", [70, 0]).fill("B", [71, 0]).tick(130).places("C");
      box.grid.dispose();
      return x - 70;
    });
    // The mean of v(v − 1) / 200, for v uniform up to 100.
    expect(Math.abs(meanOf(distances.map(Math.abs)) - 16.4)).toBeLessThan(3);
    expect(Math.abs(meanOf(distances))).toBeLessThan(4);
  });

  test("pexplosion fills a disc, of 89 cells for a diameter of 10, and reports it", () => {
    const box = boxOf("pexplosion A B 10 C").fill("A", [50, 50]).fill("B", [51, 50]);
    for (let tick = 0; tick < 30 && box.count("C") === 0; tick++) box.tick();
    expect([box.count("C"), box.grid.explosions]).toEqual([89, [{ x: 50, y: 50, radius: 5 }]]);
  });

  test("explode turns a cell into a disc", () => {
    expect(boxOf("explode A C 10").fill("A", [50, 50]).tick().count("C")).toBe(89);
  });

  test("an item stamps its picture, centred and upright", () => {
    const box = boxOf('item Tree 1\nA . B +\n" + ",\n"...",\n"  ."\n')
      .fill("C", [49, 49])
      .fill("Tree", [50, 50])
      .tick();
    expect([box.places("B"), box.count("A"), box.count("C"), box.count("Tree")]).toEqual([
      [[50, 51]],
      4,
      1,
      0,
    ]);
  });

  test("all is every element but the vacuum, and a later line overrides it", () => {
    const box = boxOf("neighbor 1 A all 1 A Empty\nneighbor 0 A C 1 A C")
      .fill("A", [5, 5])
      .fill("B", [4, 5])
      .fill("Copper", [6, 6])
      .fill("C", [5, 4])
      .tick(30);
    expect(["A", "B", "Copper", "C"].map((name) => box.count(name))).toEqual([1, 0, 0, 1]);
  });

  test("sources pour ten columns each, a quarter of the time", () => {
    const box = boxOf("sources A Grain", [118, 400], { sources: true }).tick(300);
    expect(box.places("A")).toEqual(Array.from({ length: 10 }, (_, column) => [39 + column, 399]));
    expectShare(box.count("Grain"), 3000, 0.25);
    expect(boxOf("sources A").tick(10).count("A")).toBe(0);
  });

  test("repose holds a slope where a plain powder flattens", () => {
    const heightOf = (box) => Math.max(...box.places("Grain").map(([, y]) => y + 1));
    const [held, loose] = ["repose Grain", ""].map((line) =>
      boxOf(line).fill("Grain", [48, 0, 51, 99]).tick(3000),
    );
    // A triangle of 400 cells with sides at 45° is 20 high.
    expect(Math.abs(heightOf(held) - 20)).toBeLessThanOrEqual(1);
    expect(heightOf(loose)).toBeLessThan(10);
  });
});

describe("elements", () => {
  test("sort themselves by density, and gas rises", () => {
    const box = boxOf("", [20, 60])
      .fill("Gas", [0, 0, 19, 4])
      .fill("Liquid", [0, 5, 19, 14])
      .fill("Grain", [0, 15, 19, 24])
      .tick(600);
    expect(["Grain", "Liquid", "Gas"].map((name) => meanOf(box.places(name).map(([, y]) => y)))).toEqual(
      [4.5, 14.5, 57].map((height) => expect.closeTo(height, 1)),
    );
  });

  test("conduct heat without losing any, and drift to the ambient heat only where exposed", () => {
    const box = boxOf("", [30, 30])
      .fill("A", [0, 0, 29, 29])
      .fill("Copper", [1, 1, 28, 28])
      .fill("Copper", [1, 1, 14, 28], 80)
      .tick(2000);
    const heats = box.places("Copper").map(([x, y]) => heatAt(box, x, y));
    expect(meanOf(heats)).toBe(40);
    expect(deviationOf(heats)).toBeLessThan(2);
    expect(heatAt(boxOf("", [9, 9], { ambientHeat: 35 }).fill("Copper", [4, 4]).tick(2000), 4, 4)).toBe(35);
  });

  test("with a conductivity above 1 make heat", () => {
    expect(heatAt(boxOf("").fill("A", ALL).fill("Stove", [5, 5]).tick(3), 5, 5)).toBe(30);
  });

  test("obey the switches", () => {
    expect(boxOf("", [9, 9], { gravity: false }).fill("Grain", [4, 4]).tick(9).places("Grain")).toEqual([
      [4, 4],
    ]);
    expect(heatAt(boxOf("", [9, 9], { heat: false }).fill("Stove", [4, 4]).tick(9), 4, 4)).toBe(0);
    expect(
      pairs("neighbor 1 A B 1 C C\nself 1 B 1 C\npexplosion A B 4 C", [0, 0], { reactions: false })
        .tick(9)
        .count("C"),
    ).toBe(0);
    expect(
      boxOf("", [9, 9], { walls: false }).fill("Grain", [4, 4]).fill("Gas", [4, 6]).tick(20).count("Empty"),
    ).toBe(81);
  });

  test("treat a covered cell as a wall that nothing changes", () => {
    const box = boxOf("neighbor 1 Grain all 1 Grain Grain\nexplode A Grain 12", [20, 40]);
    for (let x = 0; x < 20; x++) box.grid.set(x, 10, COVERED);
    box.fill("Grain", [0, 30, 19, 31]).tick(100);
    expect(Math.min(...box.places("Grain").map(([, y]) => y))).toBe(11);
    box.fill("A", [10, 9]).tick();
    expect(box.words().filter((word) => word === COVERED)).toHaveLength(20);
  });
});

test("liquid and bubbles stay centred as a symmetric bowl drains", () => {
  const offsets = { Liquid: [], Gas: [] };
  for (let seed = 1; seed <= 60; seed++) {
    const box = boxOf("", [141, 90], { seed }).fill("Gas", [67, 35, 73, 40]);
    for (let out = 0; out <= 70; out++) {
      const floor = 41 + (out >> 1);
      for (const x of [70 - out, 70 + out]) {
        if (floor < 70) box.fill("Liquid", [x, floor, x, 69]);
        if (out > 2) box.fill("A", [x, floor - 2, x, floor]);
      }
    }
    box.tick(150);
    expect(box.places("Liquid").filter(([, y]) => y < 30).length).toBeGreaterThan(100);
    for (const name of ["Liquid", "Gas"]) offsets[name].push(meanOf(box.places(name).map(([x]) => x - 70)));
    box.grid.dispose();
  }
  for (const each of Object.values(offsets))
    expect(Math.abs(meanOf(each))).toBeLessThan((3.5 * deviationOf(each)) / Math.sqrt(each.length));
});

describe("in the built-in physics", () => {
  test.each([
    ["fire burns wood", "Wood", "Fire", "Ash"],
    ["fire burns oil", "Oil", "Torch", "Smoke"],
    ["acid eats metal", "Metal", "Acid", "Hydrogen"],
    ["a heater melts ice", "Ice", "Heater", "Water"],
    ["a heater boils water", "Water", "Heater", "Steam"],
    ["lava melts metal", "Metal", "Lava", "MoltenMetal"],
    ["water turns lava to stone", "Lava", "Water", "Stone"],
    ["nitrogen freezes water", "Water", "Nitrogen", "Ice"],
    ["plants grow in water", "Water", "Plant", "Plant"],
    ["seeds flower", "Soil", "Seed", "Flower"],
    ["dynamite goes off", "Dynamite", "Torch", "Blast"],
    ["cement sets", "Cement", "Water", "Concrete"],
  ])("%s", (_name, lower, upper, product) => {
    const box = new Sandbox(kernel, null, [40, 80]).fill(lower, [0, 0, 39, 9]).fill(upper, [10, 10, 29, 15]);
    const wanted = box.count(product) + 10;
    for (let tick = 0; tick < 1500 && box.count(product) < wanted; tick += 5) box.tick(5);
    expect(box.count(product)).toBeGreaterThanOrEqual(wanted);
  });

  test("everyday elements last when left alone in the air", () => {
    const lasting = [
      "Sand",
      "Water",
      "Oil",
      "Plant",
      "Wood",
      "Acid",
      "Ice",
      "Snow",
      "Metal",
      "Wax",
      "Nitro",
      "Dynamite",
    ];
    const counts = lasting.map((name) =>
      new Sandbox(kernel, null, [20, 20]).fill(name, [5, 5, 14, 14]).tick(3000).count(name),
    );
    expect(counts).toEqual(lasting.map(() => 100));
  });
});
