// Phun's and Algodoo's names for our properties. Files and scripts both speak in them.
import type { Entity } from "./kinds/index.ts";
import type { Input } from "./values.ts";

type Names = Readonly<Record<string, string>>;

/** What a shape has there when nothing is said. Phun has no unset values. */
export const PHUN_SURFACE = { friction: 0.5, restitution: 0.5 };

const common: Names = {
  color: "color",
  zDepth: "depth",
  timeToLive: "timeToLive",
  buttonDestroy: "destroyKey",
  buttonMirror: "mirrorKey",
};

const shape: Names = {
  ...common,
  pos: "position",
  angle: "angle",
  vel: "velocity",
  angvel: "spin",
  density: "density",
  friction: "friction",
  restitution: "restitution",
  collideSet: "layers",
  heteroCollide: "heteroCollide",
  collideWater: "collideWater",
  inertiaMultiplier: "inertiaMultiplier",
  airFrictionMult: "airFriction",
  adhesion: "adhesion",
  materialVelocity: "conveyorSpeed",
  attraction: "attraction",
  attractionType: "attractionPower",
  refractiveIndex: "refractiveIndex",
  reflectiveness: "reflectiveness",
  killer: "killer",
  immortal: "immortal",
  drawBorder: "border",
  opaqueBorders: "opaqueBorder",
  texture: "texture",
  controllerAcc: "controllerAcceleration",
  controllerInvertX: "controllerInvertX",
  controllerInvertY: "controllerInvertY",
  controllerReverseXY: "controllerSwapXY",
};

const mark: Names = { ...common, size: "size" };
const joint: Names = { ...mark, geom0pos: "anchorA", geom1pos: "anchorB" };
const mount: Names = { ...mark, relPoint: "anchor" };
const aim: Names = { ...mount, rotation: "angle", followGeometry: "followsShape", activationButton: "key" };

/** By kind, then by Phun's name: the property that has the same value. */
export const PHUN_NAMES: Readonly<Partial<Record<Entity["kind"], Names>>> = {
  circle: { ...shape, radius: "radius", drawCake: "cake" },
  box: {
    ...shape,
    size: "size",
    text: "text",
    textColor: "textColor",
    textScale: "textSize",
    textFont: "textFont",
    textConstrained: "textFits",
  },
  polygon: shape,
  plane: shape,
  hinge: {
    ...joint,
    motor: "motor",
    motorTorque: "motorTorque",
    buttonForward: "forwardKey",
    buttonBack: "backKey",
    buttonBrake: "brakeKey",
    autoBrake: "autoBrake",
    impulseLimit: "impulseLimit",
    distanceLimit: "distanceLimit",
  },
  fixjoint: joint,
  spring: { ...joint, length: "length", constant: "stiffness" },
  pen: { ...mount, fadeTime: "fadeTime" },
  thruster: { ...aim, force: "force" },
  laser: { ...aim, fadeDist: "range", cutter: "cuts", maxRays: "maxRays", collideSet: "layers" },
  group: { name: "name" },
};

/** By the path of Phun's setting: the world setting that has the same value. */
export const PHUN_SETTING_NAMES: Names = {
  "FileInfo.title": "title",
  "FileInfo.author": "author",
  "FileInfo.description": "description",
  "App.Background.skyColor": "skyColor",
  "Sim.gravitySwitch": "gravityEnabled",
  "Sim.airSwitch": "air",
  "Sim.airDensity": "airDensity",
  "Sim.airFrictionLinear": "linearDrag",
  "Sim.airFrictionQuadratic": "quadraticDrag",
  "Sim.rotFrictionLinear": "spinDrag",
};

/** A property whose value has another form in Phun. Values are plain numbers, booleans, texts and lists. */
export interface PhunConversion {
  read(entity: Input): unknown;
  /** The properties to set. A value of the wrong form gives ones that fail validation. */
  write(value: unknown, entity: Input): Input;
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [Number.NaN]);
const speedOf = (hinge: Input): number => hinge.motorSpeed as number;
/** The sign of a zero counts, so that a stopped motor remembers its direction. */
const turnsCounterClockwise = (hinge: Input): boolean => 1 / speedOf(hinge) > 0;

const shapeConversions: Readonly<Record<string, PhunConversion>> = {
  velocityDamping: {
    read: ({ velocityDamping, spinDamping }) => [...listOf(velocityDamping), spinDamping],
    write: (value) => ({ velocityDamping: listOf(value).slice(0, 2), spinDamping: listOf(value)[2] }),
  },
  textureMatrix: {
    read: ({ textureMatrix }) => [...listOf(textureMatrix), 0, 0, 1],
    write: (value) => ({ textureMatrix: listOf(value).slice(0, 6) }),
  },
  forceController: {
    read: ({ controllerKeys }) => (controllerKeys === "" ? "" : `keys ${controllerKeys}`),
    write: (value) => ({
      controllerKeys: String(value)
        .replace(/^keys\s+/, "")
        .replace(/^arrowkeys$/, "up right down left"),
    }),
  },
};

/** By kind, then by Phun's name. Where several are given together, they apply in this order. */
export const PHUN_CONVERSIONS: Readonly<
  Partial<Record<Entity["kind"], Readonly<Record<string, PhunConversion>>>>
> = {
  circle: shapeConversions,
  box: shapeConversions,
  polygon: shapeConversions,
  plane: shapeConversions,
  hinge: {
    ccw: {
      read: turnsCounterClockwise,
      write: (value, hinge) => ({ motorSpeed: Math.abs(speedOf(hinge)) * (value ? 1 : -1) }),
    },
    motorSpeed: {
      read: (hinge) => Math.abs(speedOf(hinge)),
      write: (value, hinge) => ({ motorSpeed: Number(value) * (turnsCounterClockwise(hinge) ? 1 : -1) }),
    },
  },
};
