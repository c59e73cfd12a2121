// Scene builders shared by tests and benchmarks.

export const SPACING = 0.125;

/** A braced block of vertices whose lower left vertex is at `origin`. */
export function lattice(columns, rows, [left, bottom], properties = {}) {
  const vertices = [];
  const rods = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const vertex = vertices.push([left + column * SPACING, bottom + row * SPACING]) - 1;
      if (column > 0) rods.push([vertex - 1, vertex]);
      if (row > 0) rods.push([vertex - columns, vertex]);
      if (row > 0 && column > 0) rods.push([vertex - columns - 1, vertex], [vertex - columns, vertex - 1]);
    }
  }
  return { kind: "vertexObject", vertices, rods, ...properties };
}

/** Loose vertices, with every other row shifted so that they tumble. */
export function heap(columns, rows, origin, properties = {}) {
  const { vertices } = lattice(columns, rows, origin);
  const shifted = vertices.map(([x, y], index) => [x + (Math.floor(index / columns) % 2) * 0.03, y]);
  return { kind: "vertexObject", vertices: shifted, ...properties };
}

export function boxOfMass(mass, size, position, properties = {}) {
  return { kind: "box", size, position, density: mass / (size[0] * size[1]), ...properties };
}

/** Shapes, joints and vertices that all run into each other within two seconds. */
export function mixedScene() {
  return {
    entities: [
      { id: 1, kind: "box", position: [0, 1], size: [6, 0.2] },
      { id: 2, kind: "hinge", a: 1, at: [0, 1] },
      { id: 3, kind: "circle", position: [2, 4], radius: 0.4, velocity: [-1, 0] },
      {
        id: 4,
        kind: "polygon",
        position: [1, 2],
        rings: [
          [
            [-0.5, 0],
            [0, 0.2],
            [0.5, 0],
            [0, 0.8],
          ],
        ],
      },
      { id: 5, kind: "box", position: [-4.5, 1], size: [1.6, 0.2] },
      { id: 6, kind: "hinge", a: 5, at: [-4.5, 1], motor: true, motorSpeed: -3 },
      { id: 7, kind: "spring", a: 3, atA: [2, 4], atB: [2, 6], stiffness: 5 },
      lattice(12, 10, [-2.5, 2.5], { id: 8 }),
      heap(20, 10, [-5, 4], { id: 9 }),
    ],
  };
}
