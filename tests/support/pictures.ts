import { encode } from "fast-png";

/** `colorAt(x, y)` gives red, green, blue and optionally opacity; y runs down. */
export function png(width, height, colorAt) {
  const data = new Uint8Array(4 * width * height).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++)
    data.set(colorAt(pixel % width, Math.floor(pixel / width)), 4 * pixel);
  return encode({ width, height, data });
}

/** An oval of about 5,000 red pixels on white. */
export const ovalPicture = () =>
  png(104, 68, (x, y) =>
    Math.hypot((x - 51.5) / 50, (y - 33.5) / 32) < 1 ? [200, 40, 40] : [255, 255, 255],
  );
