// What every flat thing with words on it has.
import { ORIGIN, type Vector } from "../../base/vector.ts";
import type { Mapping } from "../mapping.ts";
import { choice, vector } from "../property.ts";

export const SCREEN_PLACES = ["topLeft", "top", "topRight", "bottomLeft", "bottom", "bottomRight"] as const;

export const cardProperties = (size: Vector) => ({
  screen: choice(["none", ...SCREEN_PLACES], "none", {
    help: "Fixes it to this part of the screen, at a size that can be read, whatever the camera does.",
  }),
  position: vector(ORIGIN, { unit: "m", help: "Where its middle is." }),
  size: vector(size, { unit: "m", range: [1e-5, 1e7], help: "Full width and height." }),
});

export const transformCard = (
  { position, size }: Record<"position" | "size", Vector>,
  { carry, scale }: Mapping,
) => ({
  position: carry(position),
  size: [size[0] * Math.abs(scale[0]), size[1] * Math.abs(scale[1])] as const,
});

/** Such a card is nowhere in the world. */
export const isOnScreen = (entity: object): boolean => "screen" in entity && entity.screen !== "none";
