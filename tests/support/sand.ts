// Sand grids without a world around them, shared by tests and benchmarks.
import { Random } from "../../src/base/random.ts";
import { makeCell } from "../../src/sand-rules/cell.ts";
import { elementNamed, physicsOf } from "../../src/sand-rules/index.ts";
import { SandGrid } from "../../src/solvers/sand/grid.ts";

const USUAL = {
  walls: true,
  sources: false,
  gravity: true,
  heat: true,
  reactions: true,
  ambientHeat: 22,
};

/** A grid with its own generator. `source` is a physics file, or `null` for the built-in one. */
export class Sandbox {
  readonly physics;
  readonly options;
  readonly grid;
  readonly random;

  constructor(kernel, source, size, { seed = 1, ...options } = {}) {
    this.physics = physicsOf(source);
    this.options = { ...USUAL, size, ...options };
    this.grid = new SandGrid(kernel, this.physics, this.options);
    this.random = new Random(seed);
  }

  /** Fills columns `left` to `right` of rows `bottom` to `top`, all inclusive. */
  fill(name, [left, bottom, right = left, top = bottom], heat = 0) {
    const cell = makeCell(elementNamed(this.physics, name), heat);
    for (let y = bottom; y <= top; y++) for (let x = left; x <= right; x++) this.grid.set(x, y, cell);
    return this;
  }

  /** Fills the upper `share` of the grid with square patches, taking the elements in turn. */
  paintEverything(side, share = 1) {
    const { width, height } = this.grid;
    let next = 0;
    for (let y = Math.round(height * (1 - share)); y < height; y += side) {
      for (let x = 0; x < width; x += side) {
        const element = next++ % this.physics.elements.length;
        for (let row = y; row < y + side; row++) this.grid.fillRow(row, x, x + side, element);
      }
    }
    return this;
  }

  tick(count = 1) {
    for (let done = 0; done < count; done++) this.grid.tick(this.random.nextBits());
    return this;
  }

  count(name) {
    return this.grid.counts()[elementNamed(this.physics, name)];
  }

  /** [x, y] of every cell of an element. */
  places(name) {
    const [element, { width }] = [elementNamed(this.physics, name), this.grid];
    const places = [];
    const words = this.words();
    for (let index = 0; index < words.length; index++) {
      if ((words[index] & 255) === element) places.push([index % width, Math.floor(index / width)]);
    }
    return places;
  }

  words() {
    return this.grid.copyTo(new Int32Array(this.grid.width * this.grid.height));
  }
}

export const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function deviationOf(values) {
  const mean = meanOf(values);
  return Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)));
}

/** A scene in which a torch sets off dynamite under sand and water, within a few steps. */
export function explodingSand() {
  const fill = [
    { element: "Dynamite", rect: [3, 0, 5, 0.6] },
    { element: "Sand", rect: [2, 0.6, 6, 1] },
    { element: "Water", rect: [0, 1.5, 3, 2] },
    { element: "Torch", rect: [2.9, 0, 3, 0.5] },
  ];
  return { entities: [{ id: 1, kind: "sand", size: [320, 120], fill }] };
}
