import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { PlainSand } from "../../bench/plain/sand.ts";
import { decodeText } from "../../src/base/bytes.ts";
import { Random } from "../../src/base/random.ts";
import { openFile } from "../../src/formats/index.ts";
import { heatIn } from "../../src/sand-rules/cell.ts";
import { physicsOf } from "../../src/sand-rules/index.ts";
import { SandKernel } from "../../src/solvers/sand/kernel.ts";
import { corpusNames, corpusPath, describeCorpus } from "../support/corpus.ts";
import { deviationOf, meanOf, Sandbox } from "../support/sand.ts";

let kernel;
beforeAll(async () => {
  kernel = await SandKernel.load(1);
});

/** For names that they never declare. The other two that it rejects are written for version 4.5, and have no fault. */
const REJECTED = [
  "bombs-bugs-and-booms",
  "demolition",
  "fsg-users-mod",
  "runepower-physics",
  "total-debocheration",
];
const DIRECTIVES =
  /^(element|hotcolor|self|hotself|neighbor|hotneighbor|sources|group|explosion|pexplosion|explode|item)\s/;

describeCorpus("wxSand physics files", () => {
  const names = corpusNames("wxsand", /\.txt$/);

  test("all are here", () => expect(names.length).toBeGreaterThanOrEqual(123));

  test.each(names)("%s loads, and runs 300 ticks with every element painted", (name) => {
    const { format, scene } = openFile(readFileSync(corpusPath("wxsand", name)));
    expect(format).toBe("wxsand");
    const box = new Sandbox(kernel, scene.entities[0].physics, [80, 80], { sources: true }).paintEverything(
      5,
    );
    expect(box.grid.counts()).not.toContain(0);
    const [plain, random] = [new PlainSand(box.physics, box.options, box.words()), new Random(1)];
    for (let tick = 0; tick < 20; tick++) plain.tick(random.nextBits());
    expect(box.tick(20).words().join()).toBe(plain.words().join());
    const counts = box.tick(280).grid.counts();
    expect(counts.reduce((sum, count) => sum + count)).toBe(80 * 80);
    box.grid.dispose();
  });

  test("directives are skipped only in files that the original rejects", () => {
    const damaged = names.filter((name) => {
      const source = decodeText(readFileSync(corpusPath("wxsand", name)));
      const lines = source.split(/\r\n|[\r\n]/);
      return physicsOf(source).faults.some(
        ({ line, isSkipped }) => isSkipped && DIRECTIVES.test(lines[line - 1]),
      );
    });
    expect(damaged.sort()).toEqual(REJECTED.map((name) => `${name}.txt`));
  });
});

/** The original's figures count the border in sizes, and y from the top. */
class Scene {
  constructor(source, width, height, seed) {
    this.box = new Sandbox(kernel, source, [width - 2, height - 2], { seed });
    [this.width, this.height] = [width, height];
  }

  fill(name, [x0, x1 = x0], [y0, y1 = y0], heat = 0) {
    this.box.fill(name, [x0 - 1, this.height - 2 - y1, x1 - 1, this.height - 2 - y0], heat);
    return this;
  }

  band(name, ys) {
    return this.fill(name, [1, this.width - 2], ys);
  }

  tick(count) {
    this.box.tick(count);
    return this;
  }

  until(isDone) {
    let ticks = 0;
    for (; !isDone(); ticks++) this.tick(1);
    return ticks;
  }

  places(name) {
    return this.box.places(name).map(([x, y]) => [x + 1, this.height - 2 - y]);
  }

  count(name, [x0, x1] = [1, this.width - 2], [y0, y1] = [1, this.height - 2]) {
    const element = this.box.physics.indexOf.get(name);
    let count = 0;
    for (let y = y0; y <= y1; y++)
      for (let x = x0; x <= x1; x++) count += (this.cell(x, y) & 255) === element;
    return count;
  }

  cell(x, y) {
    return this.box.grid.get(x - 1, this.height - 2 - y);
  }
}

const fallOf = (name) => (scene) => [(scene.fill(name, [32], [5]).tick(100).places(name)[0][1] - 5) / 100];

function sinking(upper, lower) {
  return (scene) => {
    scene.band(upper, [33, 48]).band(lower, [49, 64]);
    return [scene.until(() => scene.count(lower, [1, 64], [49, 64]) <= 102)];
  };
}

function pile(scene) {
  for (let tick = 0; tick < 2000; tick++) scene.fill("Sand", [128], [1]).tick(1);
  const height = (x) => scene.count("Sand", [x, x]);
  const spread = () => deviationOf(scene.places("Sand").map(([x]) => x));
  scene.tick(100);
  const fresh = [height(128), (height(118) + height(138) - height(98) - height(158)) / 40, spread()];
  scene.tick(2000);
  return [...fresh, height(128), spread()];
}

function heatedBar(scene) {
  scene.band("Wall", [1, 8]);
  return [100, 300].flatMap((ticks) => {
    for (let tick = 0; tick < ticks; tick++) scene.fill("Wall", [1], [1, 8], 99).tick(1);
    return [5, 10, 20, 40].map((x) => meanOf([1, 2, 3, 4, 5, 6, 7, 8].map((y) => heatIn(scene.cell(x, y)))));
  });
}

function fireRise(scene) {
  for (let index = 0; index < 40; index++) scene.fill("Fire", [20 + 25 * index], [25]);
  return [
    meanOf(
      scene
        .tick(10)
        .places("Fire")
        .map(([, y]) => (25 - y) / 10),
    ),
  ];
}

function fireLife(scene) {
  for (let index = 0; index < 400; index++)
    scene.fill("Fire", [15 + 25 * (index % 20)], [30 + 24 * Math.floor(index / 20)]);
  return [scene.tick(14).box.count("Fire") / 400];
}

function levelling(scene) {
  scene.fill("Water", [1, 16], [17, 64]);
  const arrival = scene.until(() => scene.count("Water", [64, 64]) > 0);
  return [
    arrival,
    arrival + scene.until(() => scene.count("Water", [1, 8]) - scene.count("Water", [57, 64]) <= 16),
  ];
}

function growth(scene) {
  scene.band("Water", [1, 128]).fill("Plant", [64], [64]);
  return [scene.tick(50).count("Plant"), scene.tick(50).count("Plant")];
}

function burningPlants(scene) {
  scene.band("Plant", [1, 64]).band("Fire", [64]);
  return [scene.until(() => scene.count("Plant") <= 2016)];
}

function fallingBlock(scene) {
  const heights = scene
    .fill("Sand", [49, 80], [8, 71])
    .tick(100)
    .places("Sand")
    .map(([, y]) => y);
  return [meanOf(heights), deviationOf(heights)];
}

const salting = (scene) => [
  scene.band("Salt", [41, 48]).band("Water", [49, 64]).tick(200).count("Saltwater"),
];
const spout = (scene) => [scene.fill("Spout", [32], [5]).tick(100).count("Water")];
const torch = (scene) => [scene.fill("Torch", [28, 37], [120]).tick(200).count("Fire")];
const burningOil = (scene) => [scene.band("Oil", [33, 64]).band("Fire", [32]).tick(30).count("Oil")];

/** Name, width, height, runs, the experiment, and wxSand 4.4's mean ± deviation for each of its results. */
const STATISTICS = [
  ["a grain of sand falls", 64, 128, 200, fallOf("Sand"), "0.990±0.011"],
  ["a drop of water falls", 64, 128, 200, fallOf("Water"), "0.910±0.028"],
  ["a drop of oil falls", 64, 128, 200, fallOf("Oil"), "0.910±0.028"],
  ["fire rises", 1024, 32, 100, fireRise, "1±0"],
  ["fire dies", 512, 512, 50, fireLife, "0.492±0.022"],
  ["a pile forms and flattens", 257, 80, 20, pile, "24.6±0.5 0.44±0.03 37.8±0.2 12.5±0.5 59.5±0.2"],
  ["water levels", 66, 66, 20, levelling, "254±49 2310±79"],
  ["water sinks through oil", 66, 66, 30, sinking("Water", "Oil"), "123±2"],
  ["sand sinks through water", 66, 66, 30, sinking("Sand", "Water"), "63.8±0.9"],
  ["salt dissolves", 66, 66, 30, salting, "286±21"],
  ["a plant grows", 130, 130, 30, growth, "1368±169 6054±412"],
  [
    "a bar conducts",
    66,
    10,
    30,
    heatedBar,
    "65.1±1.7 33.5±1.2 6.3±0.4 1.3±0.2 81.1±1.1 61.6±0.7 32.4±0.5 9.7±0.2",
  ],
  ["a spout pours", 66, 130, 50, spout, "210±7"],
  ["a torch burns", 66, 130, 30, torch, "52±6"],
  ["plants burn", 66, 66, 30, burningPlants, "32±0"],
  ["oil burns", 66, 66, 30, burningOil, "386±21"],
  ["a block of sand falls", 130, 200, 40, fallingBlock, "125.7±0.2 22.63±0.14"],
];

describeCorpus("the statistics of wxSand 4.4", () => {
  test.each(STATISTICS)("%s", (_name, width, height, runs, experiment, figures) => {
    const source = decodeText(readFileSync(corpusPath("wxsand", "default-4.4.txt")));
    const results = Array.from({ length: runs }, (_, run) => {
      const scene = new Scene(source, width, height, run + 1);
      const result = experiment(scene);
      scene.box.grid.dispose();
      return result;
    });
    for (const [index, figure] of figures.split(" ").entries()) {
      const [mean, deviation] = figure.split("±").map(Number);
      const ours = results.map((result) => result[index]);
      // The means may differ by 3.5 combined standard errors, or by 2%.
      const allowed = Math.max(
        3.5 * Math.sqrt((deviation ** 2 + deviationOf(ours) ** 2) / runs),
        0.02 * mean,
      );
      expect
        .soft(Math.abs(meanOf(ours) - mean), `${meanOf(ours)} against ${figure}`)
        .toBeLessThanOrEqual(allowed);
    }
  });
});
