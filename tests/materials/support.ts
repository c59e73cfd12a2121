import { boundsOf } from "../../src/base/bounds.ts";
import { signedArea } from "../../src/base/polygon.ts";
import { canvasHost } from "../../src/cli/canvas.ts";
import { paintFrame } from "../../src/render/painter.ts";
import { TextureCache } from "../../src/render/textures.ts";
import { pointsIn } from "../vertices/support.ts";

const SIDE = 400;

/** Paints a world as `jostle render` does. */
export async function paint(world, center = [0, 0], zoom = 100) {
  const textures = new TextureCache(canvasHost);
  await textures.load(world.textures);
  const context = canvasHost.createContext(SIDE, SIDE);
  paintFrame(context, world.frame(), { center, zoom, width: SIDE, height: SIDE }, textures);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  const colorOf = (pixel) => [...data.subarray(4 * pixel, 4 * pixel + 3)];
  const pixelAt = ([x, y]) =>
    Math.floor(SIDE / 2 - (y - center[1]) * zoom) * SIDE + Math.floor(SIDE / 2 + (x - center[0]) * zoom);
  return {
    colorAt: (point) => colorOf(pixelAt(point)),
    /** m² in which the colour passes a test. */
    areaOf: (passes) =>
      [...Array(SIDE * SIDE).keys()].filter((pixel) => passes(colorOf(pixel))).length / zoom ** 2,
  };
}

/** A closed chain of rods, with about 0.118 m between its vertices. */
export function ring([x, y], radius, values = {}) {
  const count = Math.round((48 * radius) / 0.9);
  const places = [...Array(count).keys()];
  const angles = places.map((place) => (2 * Math.PI * place) / count);
  return {
    kind: "vertexObject",
    vertices: angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]),
    rods: places.map((place) => [place, (place + 1) % count]),
    ...values,
  };
}

export const areaOfRing = (world, id) => signedArea(pointsIn(world.find(id).vertices));

export function extentOf(world, id = 1) {
  const [left, bottom, right, top] = boundsOf(pointsIn(world.find(id).vertices));
  return { bottom, width: right - left, height: top - bottom };
}
