import { Random } from "../../src/base/random.ts";
import { SandKernel } from "../../src/solvers/sand/kernel.ts";
import { Sandbox } from "../../tests/support/sand.ts";
import type { BenchCase } from "../harness.ts";
import { PlainSand } from "../plain/sand.ts";

const SIDE = 1024;

/** Sand and water with the figures of wxSand's own, whose water conducts, drifts to the ambient heat and may boil. */
const CLASSIC = `element Empty 0 0 0 0 1 0 0 1
element Sand 238 204 128 0.9 0.5 0.9 0 1
element Water 32 32 255 0.7 1 0.5 0.4 1
element Salt 255 255 255 0.9 0.4 0.9 0 1
element Steam 85 85 255 -1 1 0.01 0 1
self 0.001 Water 1 Steam
hotself 50 Water
neighbor 0.004 Water Salt 1 Water Water`;

type Scene = (kernel: SandKernel) => Sandbox;

/** The upper half is a quarter sand and a quarter water, at random, and falls throughout the run. */
const busy: Scene = (kernel) => {
  const box = new Sandbox(kernel, CLASSIC, [SIDE, SIDE]);
  const random = new Random(7);
  for (let y = SIDE / 2; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++)
      box.fill(["Sand", "Water", "Empty", "Empty"][random.nextBits() % 4], [x, y]);
  }
  return box;
};

const settled: Scene = (kernel) =>
  new Sandbox(kernel, CLASSIC, [SIDE, SIDE])
    .fill("Sand", [0, 0, SIDE - 1, 127])
    .fill("Water", [0, 128, SIDE - 1, 255]);

/** The built-in physics has more than 60 elements. Each is painted several times over the upper half. */
const largeMod: Scene = (kernel) => new Sandbox(kernel, null, [SIDE, SIDE]).paintEverything(32, 0.5);

function checkSame(ours: Int32Array, theirs: Int32Array): void {
  if (ours.some((word, index) => word !== theirs[index])) throw new Error("The two grids differ.");
}

const PACE = { warmUp: 20, turnLength: 4, turns: 14 };

function againstPlain(name: string, scene: Scene): BenchCase {
  return {
    name,
    peer: "plain TypeScript",
    ...PACE,
    async prepare() {
      const box = scene(await SandKernel.load(1));
      const plain = new PlainSand(box.physics, box.options, box.words());
      const random = new Random(1);
      return {
        ours: { run: () => box.tick() },
        peer: { run: () => plain.tick(random.nextBits()) },
        check: () => checkSame(box.words(), plain.words()),
      };
    },
  };
}

export const cases: BenchCase[] = [
  againstPlain("sand-busy", busy),
  againstPlain("sand-settled", settled),
  againstPlain("sand-large-mod", largeMod),
  {
    name: "threads-sand",
    peer: "one thread",
    ...PACE,
    async prepare() {
      const kernel = await SandKernel.load(2);
      const [two, one] = [busy(kernel), busy(await SandKernel.load(1))];
      return {
        ours: { run: () => two.tick(), dispose: () => kernel.pool.dispose() },
        peer: { run: () => one.tick() },
        check: () => checkSame(two.words(), one.words()),
      };
    },
  },
];
