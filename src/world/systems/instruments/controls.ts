// Sliders on the stage. They change the world by ordinary edits, so undo, rewind and reset know of them.
import { InputError } from "../../../base/errors.ts";
import { clamp } from "../../../base/math.ts";
import type { Vector } from "../../../base/vector.ts";
import type { Edit, Editable } from "../../../scene/edits.ts";
import { kindOf } from "../../../scene/kinds/index.ts";
import type { Control } from "../../../scene/kinds/instruments.ts";
import type { Properties } from "../../../scene/property.ts";
import { worldProperties } from "../../../scene/settings.ts";
import type { Input } from "../../../scene/values.ts";
import type { Setting } from "./picture.ts";

/** The share of a slider's width that its track takes. */
export const TRACK_SHARE = 0.86;
/** Significant digits of a slid value. More would be an accident of where the pointer was. */
const DIGITS = 3;

function bindingOf({ subject, property: path }: Control, world: Editable) {
  const [name, axis] = path.trim().split(".");
  const entity = subject === null ? undefined : world.find(subject);
  const properties: Properties = entity ? kindOf(entity).properties : worldProperties;
  const property = Object.hasOwn(properties, name) ? properties[name] : undefined;
  const index = ["x", "y"].indexOf(axis);
  const isNumber =
    axis === undefined
      ? ["number", "integer"].includes(property?.type ?? "")
      : property?.type === "vector" && index >= 0;
  return property && isNumber
    ? { name, index, property, value: ((entity ?? world.settings) as Input)[name] }
    : undefined;
}

export function settingOf(control: Control, world: Editable): Setting {
  const binding = bindingOf(control, world);
  if (!binding) return { label: `no number “${control.property}”`, unit: "", value: Number.NaN };
  const { index, property, value } = binding;
  return {
    label: control.name || control.property,
    unit: property.unit ?? "",
    value: Number((index < 0 ? value : (value as Vector | null)?.[index]) ?? Number.NaN),
  };
}

/** The edit that puts a slider's knob under a point. */
export function slidingTo(control: Control, [x]: Vector, world: Editable): Edit {
  const { subject, lowest, highest, position, size } = control;
  const binding = bindingOf(control, world);
  if (!binding)
    throw new InputError(`control ${control.id}: there is no number "${control.property}" to set`);
  const exact = lowest + (highest - lowest) * clamp(0.5 + (x - position[0]) / (TRACK_SHARE * size[0]), 0, 1);
  const increment = control.increment || (binding.property.type === "integer" ? 1 : 0);
  const rounded =
    increment > 0
      ? (increment * Math.round(exact / increment)).toPrecision(12)
      : (exact - lowest).toPrecision(DIGITS);
  const tidy = increment > 0 ? Number(rounded) : Number((lowest + Number(rounded)).toPrecision(12));
  const value = clamp(tidy, Math.min(lowest, highest), Math.max(lowest, highest));
  const values = {
    [binding.name]:
      binding.index < 0 ? value : ((binding.value ?? [0, 0]) as Vector).with(binding.index, value),
  };
  return subject === null ? { type: "settings", values } : { type: "set", ids: [subject], values };
}
