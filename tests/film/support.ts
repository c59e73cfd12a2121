import { spawnSync } from "node:child_process";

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

const ffmpeg = (path, words) =>
  spawnSync("ffmpeg", ["-v", "error", "-i", path, ...words.split(" "), "-"], { maxBuffer: Infinity }).stdout;

/** One channel at 48 kHz, from the film's time 0. */
export const soundOf = (path) =>
  new Float32Array(
    Uint8Array.from(ffmpeg(path, "-vn -af aresample=async=1:first_pts=0 -ac 1 -ar 48000 -f f32le")).buffer,
  );

export function picturesOf(path, [width, height]) {
  const bytes = ffmpeg(path, "-an -vsync passthrough -pix_fmt rgba -f rawvideo");
  const size = 4 * width * height;
  return Array.from({ length: bytes.length / size }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}

/** The amplitude of one frequency. */
export function strengthAt(samples, hertz) {
  const turn = (2 * Math.PI * hertz) / 48_000;
  const sum = (wave) => samples.reduce((total, sample, at) => total + sample * wave(turn * at), 0);
  return (2 * Math.hypot(sum(Math.cos), sum(Math.sin))) / samples.length;
}

/** A second of one tone, as a WAV file. */
export const tone = (hertz) =>
  spawnSync("ffmpeg", `-v error -f lavfi -i sine=${hertz}:d=1 -f wav -`.split(" ")).stdout;

/** A red ball that meets the ground at 6 m/s after 0.41 s, and stays there. */
export const DROP = {
  world: { gravity: [0, 0] },
  camera: { center: [0, 2], zoom: 50, size: [8, 6] },
  entities: [
    { kind: "circle", position: [0, 2.96], velocity: [0, -6], restitution: 0, color: "#ff0000", cake: false },
  ],
};

/** Seconds into a film such as that of `DROP`: the first frame with the red ball on the ground, and the first sound. */
export function impactIn(path, size, rate) {
  const bottoms = picturesOf(path, size).map((rgba) =>
    Math.floor(rgba.findLastIndex((red, at) => at % 4 === 0 && red > 150 && rgba[at + 1] < 90) / 4 / size[0]),
  );
  return {
    seen: bottoms.findIndex((bottom) => bottom >= bottoms.at(-1) - 1) / rate,
    heard: soundOf(path).findIndex((sample) => Math.abs(sample) > 0.05) / 48_000,
  };
}
