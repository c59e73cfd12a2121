// Thyme writes a colour as [red, green, blue, opacity] or as [hue in degrees, saturation, value, opacity].
import { ScriptError, toList, toNumber, type Value } from "./values.ts";

function partsOf(color: Value): number[] {
  const parts = toList(color);
  if (parts.length !== 3 && parts.length !== 4) throw new ScriptError("a colour has three or four numbers");
  return [...parts.map(toNumber), 1];
}

/** channel(n) = v − v·s·clamp(min(k, 4 − k), 0, 1), with k = (n + h / 60°) mod 6, and n = 5, 3, 1. */
export function fromHsva(color: Value): number[] {
  const [hue, saturation, value, opacity] = partsOf(color);
  const channel = (n: number): number => {
    const k = (((n + hue / 60) % 6) + 6) % 6;
    return value - value * saturation * Math.max(0, Math.min(k, 4 - k, 1));
  };
  return [channel(5), channel(3), channel(1), opacity];
}

export function toHsva(color: Value): number[] {
  const [red, green, blue, opacity] = partsOf(color);
  const value = Math.max(red, green, blue);
  const chroma = value - Math.min(red, green, blue);
  if (chroma === 0) return [0, 0, value, opacity];
  const sixths =
    value === red
      ? (green - blue) / chroma
      : value === green
        ? 2 + (blue - red) / chroma
        : 4 + (red - green) / chroma;
  return [60 * (sixths < 0 ? sixths + 6 : sixths), chroma / value, value, opacity];
}
