import { encode } from "fast-png";
import { canvasHost, encodePicture } from "../../src/cli/canvas.ts";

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

/** `draw` gets a canvas on which the picture is one unit wide and one high. */
export function drawn(width, height, name, draw) {
  const context = canvasHost.createContext(width, height);
  context.scale(width, height);
  draw(context);
  return new Uint8Array(encodePicture(context, name));
}

export function fillDisc(context, style, x, y, radius) {
  context.fillStyle = style;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** Flat art on a clear ground: a blue disc with a yellow middle, and a red bar across that. */
export const logo = (side) =>
  drawn(side, side, "logo.png", (context) => {
    fillDisc(context, "#1040d0", 0.5, 0.5, 0.48);
    fillDisc(context, "#ffd000", 0.5, 0.5, 0.3);
    context.fillStyle = "#e01020";
    context.fillRect(0.3, 0.44, 0.4, 0.12);
  });

/** A JPEG of a blue sky with a red sun at its upper right, above green land. All are shaded, and the land is grainy. */
export const photo = (width, height) =>
  drawn(width, height, "photo.jpg", (context) => {
    const ramp = (top, bottom, from, to) => {
      const gradient = context.createLinearGradient(0, top, 0.2, bottom);
      gradient.addColorStop(0, from);
      gradient.addColorStop(1, to);
      return gradient;
    };
    context.fillStyle = ramp(0, 0.6, "#0020c0", "#60a0ff");
    context.fillRect(0, 0, 1, 0.6);
    context.fillStyle = ramp(0.6, 1, "#50e040", "#006010");
    context.fillRect(0, 0.6, 1, 0.4);
    fillDisc(context, ramp(0.1, 0.4, "#ff6020", "#c00000"), 0.75, 0.25, 0.13);
    for (let grain = 0; grain < 2000; grain++)
      fillDisc(
        context,
        `rgb(0 ${100 + (grain % 130)} 0 / 0.4)`,
        (grain * 0.618) % 1,
        0.62 + grain / 5300,
        0.006,
      );
  });
