// Sim, App, FileInfo and Scene.Camera: objects whose members are the world's settings.
import { atan2, clamp, cos, sin } from "../base/math.ts";
import { length, ORIGIN, scale, type Vector } from "../base/vector.ts";
import { PHUN_SETTING_NAMES } from "../scene/phun-names.ts";
import type { Properties } from "../scene/property.ts";
import { type Camera, cameraProperties, stepSeconds, worldProperties } from "../scene/settings.ts";
import { type Input, readValue } from "../scene/values.ts";
import { isTrue } from "../thyme/operators.ts";
import {
  type Caller,
  createObject,
  type Scope,
  ScriptError,
  toNumber,
  toVector,
  type Value,
} from "../thyme/values.ts";
import { isSameData, propertyToValue, valueToProperty } from "./data.ts";
import { importedValue } from "./entity-object.ts";
import type { ScriptHost } from "./host.ts";

interface Member {
  get(caller: Caller): Value;
  set?(value: Value, caller: Caller): void;
}

type Members = Record<string, Member>;

const properties: Properties = worldProperties;

function settingsObject(
  host: ScriptHost,
  path: string,
  members: Members,
  children: Record<string, Scope> = {},
): Scope {
  const named = Object.entries(PHUN_SETTING_NAMES)
    .filter(([algodoo]) => algodoo.slice(0, algodoo.lastIndexOf(".")) === path)
    .map(([algodoo, name]) => [algodoo.slice(path.length + 1), setting(host, name)] as const);
  const all = [...named, ...Object.entries(members)];
  const byKey = new Map(all.map(([name, member]) => [name.toLowerCase(), member]));
  const object = createObject(children);
  object.native = {
    source: path,
    has: (key) => byKey.has(key),
    names: () => all.map(([name]) => name),
    get: ({ key }, _, caller) => byKey.get(key)?.get(caller),
    set({ key, spelling }, value, _, caller) {
      const { set } = byKey.get(key) as Member;
      if (!set) throw new ScriptError(`${path}.${spelling} can be read, but not set`);
      set(caller.read(value), caller);
    },
    missing({ spelling }, caller) {
      const kept = importedValue(host.draft.settings.imported, `${path}.${spelling}`.toLowerCase(), caller);
      if (kept === undefined) host.warn(`${path}.${spelling} is not known`);
      return kept;
    },
  };
  return object;
}

function change(host: ScriptHost, values: Input, caller: Caller): void {
  const settings: Input = host.draft.settings;
  if (Object.entries(values).some(([name, value]) => !isSameData(value, settings[name])))
    host.edit({ type: "settings", values }, caller);
}

function setting(host: ScriptHost, name: string): Member {
  return {
    get: (caller) => propertyToValue(properties[name], (host.draft.settings as Input)[name], caller),
    set: (value, caller) =>
      change(host, { [name]: valueToProperty(properties[name], value, caller) }, caller),
  };
}

/** A vector setting as two: its length, and its angle counter-clockwise from `zero`. */
function polar(host: ScriptHost, name: "gravity" | "wind", zero: Vector): [Member, Member] {
  const size = (): number => length(host.draft.settings[name]);
  const angle = (): number => {
    const [x, y] = host.draft.settings[name];
    return size() === 0 ? 0 : atan2(zero[0] * y - zero[1] * x, zero[0] * x + zero[1] * y);
  };
  const put = (r: number, turn: number, caller: Caller): void => {
    const [c, s] = [r * cos(turn), r * sin(turn)];
    change(host, { [name]: [c * zero[0] - s * zero[1], s * zero[0] + c * zero[1]] }, caller);
  };
  return [
    { get: size, set: (value, caller) => put(toNumber(value), angle(), caller) },
    { get: angle, set: (value, caller) => put(size(), toNumber(value), caller) },
  ];
}

export function simObject(host: ScriptHost): Scope {
  const own = Object.keys(properties).filter((name) => !properties[name].isHidden);
  const [gravityStrength, gravityAngleOffset] = polar(host, "gravity", [0, -1]);
  const [windStrength, windAngle] = polar(host, "wind", [1, 0]);
  return settingsObject(host, "Sim", {
    ...Object.fromEntries(own.map((name) => [name, setting(host, name)])),
    gravityStrength,
    gravityForce: gravityStrength,
    gravityAngleOffset,
    windStrength,
    windAngle,
    time: { get: () => host.world.time },
    tick: { get: () => BigInt(host.world.totalSteps) },
    timeStep: { get: () => stepSeconds(host.draft.settings) },
    frequency: {
      get: () => host.draft.settings.frameRate * (host.draft.settings.substeps + 1),
      set: (value, caller) =>
        change(host, { frameRate: toNumber(value) / (host.draft.settings.substeps + 1) }, caller),
    },
    // Whether someone has paused is no part of the world, so a script that could read it would not replay.
    running: { get: () => true, set: (value) => isTrue(value) || host.requestPause() },
  });
}

export function appObject(host: ScriptHost): Scope {
  const mousePos = (): Value => {
    host.state.wantsPointer = true;
    return host.state.pointer;
  };
  return settingsObject(
    host,
    "App",
    { mousePos: { get: mousePos } },
    { Background: settingsObject(host, "App.Background", {}) },
  );
}

export const fileInfoObject = (host: ScriptHost): Scope => settingsObject(host, "FileInfo", {});

/** The scene's camera, with what scripts have done to it. */
export function cameraOf({ camera, state }: Pick<ScriptHost, "camera" | "state">): Camera {
  const saved = camera ?? { center: ORIGIN, zoom: cameraProperties.zoom.default as number, size: null };
  const moved = { ...saved, ...state.camera };
  return { ...moved, size: saved.size && scale(saved.size, saved.zoom / moved.zoom) };
}

export function cameraObject(host: ScriptHost): Scope {
  const aim = (part: Partial<Camera>): void => {
    host.state.camera = { ...host.state.camera, ...part };
  };
  return settingsObject(host, "Scene.Camera", {
    pan: {
      get: () => cameraOf(host).center,
      set: (value) =>
        aim({
          center: readValue(cameraProperties.center.schema, toVector(value), "pan", "Scene.Camera"),
        }),
    },
    zoom: {
      get: () => cameraOf(host).zoom,
      set: (value) =>
        aim({ zoom: clamp(toNumber(value) || 0, ...(cameraProperties.zoom.range ?? [0, Infinity])) }),
    },
  });
}
