// Scenes with every kind of matter, for tests and the benchmark.
import { lattice } from "../support/scenes.ts";

export function pool(left, bottom, right, top, properties = {}) {
  const particles = [];
  for (let y = bottom + 0.05; y < top; y += 0.1)
    for (let x = left + 0.05; x < right; x += 0.1) particles.push([x, y]);
  return { kind: "water", particles, ...properties };
}

/** A braced spring model whose lower left mass is at `origin`. Each mass is 6 cm across and weighs 20 g. */
export function truss(columns, rows, origin, properties = {}, spacing = 7) {
  const [positions, springs] = [[], []];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const mass = positions.push([column * spacing, row * spacing]) - 1;
      if (column > 0) springs.push([mass - 1, mass]);
      if (row > 0) springs.push([mass - columns, mass]);
      if (row > 0 && column > 0) springs.push([mass - columns - 1, mass], [mass - columns, mass - 1]);
    }
  }
  return { kind: "springModel", origin, positions, springs, stiffness: 200, damping: 3, ...properties };
}

/** Sixty shapes, 1,200 vertices, 2,000 water particles and 120 masses fall on the default grid's beach, pond and sources. */
export function mixedParts() {
  const shapeAt = (index) => {
    const position = [-7.3 + 0.74 * (index % 20), 5.5 + 0.7 * Math.floor(index / 20)];
    return index % 2 === 0
      ? { kind: "box", position, size: [0.5, 0.4], density: 0.7 }
      : { kind: "circle", position, radius: 0.22, density: 0.7 };
  };
  const fill = [
    { element: "Sand", rect: [-8, 0, 2, 1.5] },
    { element: "Wall", rect: [2, 0, 2.2, 4] },
    { element: "Water", rect: [2.2, 0, 8, 2.5] },
  ];
  return {
    walls: [-8.1, -2.9, 8.1].map((x) => ({
      kind: "box",
      position: [x, 2.6],
      size: [0.2, 5.2],
      static: true,
    })),
    shapes: Array.from({ length: 60 }, (_, index) => shapeAt(index)),
    vertices: [-2.5, 3.5].map((x) => lattice(30, 20, [x, 2.7], { vertexMass: 0.008 })),
    water: [pool(-8, 1.5, -3, 5.5)],
    masses: [-2, 4].map((x) => truss(10, 6, [x, 8], {}, 15)),
    sand: [{ kind: "sand", origin: [-8, 0], sources: true, fill }],
  };
}

/** Every kind beside a stick of dynamite that goes off within the first second. */
export function explosiveScene() {
  const fill = [
    { element: "Sand", rect: [-3, 0, 1, 0.4] },
    { element: "Wall", rect: [1, 0, 1.1, 0.7] },
    { element: "Oil", rect: [1.1, 0, 3, 0.6] },
    { element: "Dynamite", rect: [-0.15, 0.4, 0.15, 0.7] },
    { element: "Fuse", rect: [0, 0.7, 0.05, 1.1] },
    { element: "Torch", rect: [-0.05, 1.05, 0, 1.1] },
  ];
  const entities = [
    { id: 1, kind: "box", position: [0.5, 0.6], size: [0.4, 0.4], element: "Wood", density: 6 },
    { id: 2, kind: "box", position: [2, 0.9], size: [0.8, 0.3], density: 0.3 },
    lattice(5, 6, [-1, 0.46], { id: 3, element: "Wood" }),
    pool(-2.5, 0.5, -1.5, 1, { id: 4 }),
    truss(4, 3, [1.9, 1.2], { id: 5 }),
    { id: 6, kind: "spring", a: 5, b: 2, atB: [1.7, 1] },
    { id: 7, kind: "sand", origin: [-3, 0], size: [240, 120], fill },
  ];
  return { jostle: 1, entities };
}
