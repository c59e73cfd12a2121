import * as v from "valibot";
import { limits } from "../../base/limits.ts";
import { ORIGIN } from "../../base/vector.ts";
import { defineKind } from "../kind.ts";
import { data, number, vector } from "../property.ts";

const fillSchema = v.array(
  v.object(
    {
      element: v.string("a name"),
      rect: v.pipe(v.array(v.number("a number"), "a list"), v.length(4, "four numbers")),
    },
    "an element and a rect",
  ),
  "a list",
);

export const sand = defineKind("sand", "A grid of falling-sand cells.", {
  origin: vector(ORIGIN, { unit: "m", help: "The grid's lower left corner." }),
  cellSize: number(0.025, { unit: "m", range: [1e-4, 100], help: "The width of a cell." }),
  size: vector([640, 480], { range: [1, limits.sandSide], help: "Cells across and up." }),
  fill: data(fillSchema, [], { help: "Rectangles of the world, [x0, y0, x1, y1], to fill with an element." }),
});

export const sandKinds = [sand] as const;
