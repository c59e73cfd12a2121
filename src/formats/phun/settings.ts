import { clamp, cos, sin } from "../../base/math.ts";
import type { Vector } from "../../base/vector.ts";
import type { Input } from "../../scene/values.ts";
import type { Fields } from "./fields.ts";

/** Steps in a second. Phun did not save its rate; Algodoo does. */
const PHUN_FREQUENCY = 100;
/** m/s² */
const PHUN_GRAVITY = 9.8;
/** Pixels in a metre. */
const PHUN_ZOOM = 150;
const PHUN_SKY = [0.45, 0.55, 1, 1];

function gravityOf(settings: Fields): Vector {
  if (settings.boolean("Sim.gravitySwitch") === false) return [0, 0];
  const strength = settings.number("Sim.gravityStrength") ?? PHUN_GRAVITY;
  const offset = settings.number("Sim.gravityAngleOffset") ?? 0;
  return settings.vector("Sim.gravity") ?? [strength * sin(offset), -strength * cos(offset)];
}

export function readSettings(settings: Fields): { world: Input; camera: Input | undefined } {
  const center = settings.vector("Scene.Camera.pan");
  const camera = center && {
    center,
    zoom: clamp(settings.number("Scene.Camera.zoom") ?? PHUN_ZOOM, 1e-4, 1e6),
  };
  const world = {
    frameRate: settings.number("Sim.frequency") ?? PHUN_FREQUENCY,
    substeps: 0,
    groundPlane: false,
    gravity: gravityOf(settings),
    air: settings.boolean("Sim.airSwitch"),
    skyColor: settings.color("App.Background.skyColor") ?? PHUN_SKY,
    title: settings.text("FileInfo.title"),
    author: settings.text("FileInfo.author"),
    description: settings.text("FileInfo.description"),
  };
  return { world: { ...world, imported: settings.leftovers() }, camera };
}
