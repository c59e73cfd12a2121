import { atan2, clamp } from "../../base/math.ts";
import { length, rotate, scale } from "../../base/vector.ts";
import { PHUN_SETTING_NAMES } from "../../scene/phun-names.ts";
import type { Scene, Warn } from "../../scene/scene.ts";
import { worldProperties } from "../../scene/settings.ts";
import type { Input } from "../../scene/values.ts";
import type { Fields } from "./fields.ts";
import { readNamed } from "./properties.ts";

/** What Phun takes when a file is silent. It never saved its rate of 100 steps a second; Algodoo saves all of these. */
const PHUN_WORLD = {
  frameRate: 100,
  substeps: 0,
  groundPlane: false,
  air: true,
  linearDrag: 0.01,
  quadraticDrag: 0,
  spinDrag: 0.01,
  skyColor: [0.45, 0.55, 1, 1],
};
/** m/s² */
const PHUN_GRAVITY = 9.8;
/** Pixels in a metre. */
const PHUN_ZOOM = 150;

export const VARIABLES = "Scene.my.";

const isVariable = (path: string): boolean => path.toLowerCase().startsWith(VARIABLES.toLowerCase());

/** Functions are scripts wherever they are put, and so are variables outside any object. */
const isScript = (path: string, isFunction: boolean): boolean =>
  isVariable(path) || isFunction || !path.includes(".");

export function readSettings(settings: Fields, warn: Warn): { world: Input; camera: Input | undefined } {
  const [center, zoom = PHUN_ZOOM] = [
    settings.vector("Scene.Camera.pan"),
    settings.number("Scene.Camera.zoom"),
  ];
  const names = { ...PHUN_SETTING_NAMES, "Sim.frequency": "frameRate" };
  const named = { ...PHUN_WORLD, ...readNamed("world", names, worldProperties, settings, warn) };
  const drag = Math.max(0, settings.number("Sim.airFrictionMultiplier") ?? 1);
  const strength = settings.number("Sim.gravityStrength") ?? PHUN_GRAVITY;
  const turned = rotate([0, -strength], settings.number("Sim.gravityAngleOffset") ?? 0);
  const gravity = settings.vector("Sim.gravity") ?? turned;
  const wind = scale(
    rotate([1, 0], settings.number("Sim.windAngle") ?? 0),
    settings.number("Sim.windStrength") ?? 0,
  );
  settings.discard("version");
  const { scripts, imported } = settings.leftovers(isScript);
  const sources = Object.entries(scripts);
  const world = {
    ...named,
    gravity,
    wind,
    linearDrag: drag * named.linearDrag,
    quadraticDrag: drag * named.quadraticDrag,
    spinDrag: drag * named.spinDrag,
    scripts: Object.fromEntries(
      sources
        .filter(([path]) => isVariable(path))
        .map(([path, source]) => [path.slice(VARIABLES.length), source]),
    ),
    globals: Object.fromEntries(sources.filter(([path]) => !isVariable(path))),
    imported,
  };
  return { world, camera: center && { center, zoom: clamp(zoom, 1e-4, 1e6) } };
}

/** The settings of ours that `phunSettingsOf` carries. */
export const WRITTEN_SETTINGS = [
  ...Object.values(PHUN_SETTING_NAMES),
  ...[
    "frameRate",
    "substeps",
    "groundPlane",
    "groundFriction",
    "gravity",
    "wind",
    "scripts",
    "globals",
    "imported",
  ],
];

/** Plain values by Phun's paths. */
export function phunSettingsOf({ world, camera, entities }: Scene): Record<string, unknown> {
  const { gravity, wind } = world;
  const water = entities.find((entity) => entity.kind === "water");
  return {
    ...Object.fromEntries(
      Object.entries(PHUN_SETTING_NAMES).map(([path, ours]) => [path, (world as Input)[ours]]),
    ),
    "Sim.frequency": world.frameRate * (world.substeps + 1),
    "Sim.gravityStrength": length(gravity),
    "Sim.gravityAngleOffset": length(gravity) > 0 ? atan2(gravity[0], -gravity[1]) : 0,
    "Sim.airFrictionMultiplier": 1,
    "Sim.windStrength": length(wind),
    "Sim.windAngle": atan2(wind[1], wind[0]),
    ...(water && { "App.waterColor": water.color }),
    ...(camera && { "Scene.Camera.pan": camera.center, "Scene.Camera.zoom": camera.zoom }),
  };
}
