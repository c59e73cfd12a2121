/** A red dot in each corner of the camera's region. */
export const CORNERED = {
  jostle: 2,
  world: { gravity: [0, 0], groundPlane: false },
  camera: { center: [0, 5], zoom: 80, size: [16, 9] },
  entities: [-7.5, 7.5].flatMap((x) =>
    [1, 9].map((y) => ({ kind: "circle", position: [x, y], radius: 0.45, color: "#ff0000", cake: false })),
  ),
};

/** For each quarter of a picture, the width of what is red in it divided by its height: 1 for a whole dot. */
export function dotsIn({ width, height, rgba }) {
  const quarters = [0, 1, 2, 3].map(() => ({ columns: new Set(), rows: new Set() }));
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const at = 4 * (y * width + x);
      if (rgba[at] < 150 || rgba[at + 1] > 110) continue;
      const { columns, rows } = quarters[Number(x > width / 2) + 2 * Number(y > height / 2)];
      columns.add(x);
      rows.add(y);
    }
  return quarters.map(({ columns, rows }) => Math.round((4 * columns.size) / rows.size) / 4);
}

export const WHOLE_DOTS = [1, 1, 1, 1];
