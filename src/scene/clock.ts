import * as v from "valibot";
import { data, integer, number, type ValuesOf } from "./property.ts";

/** How far a scene had run when it was saved. Actuators, clocks, scripts and toggled keys go on from there. */
export const clockProperties = {
  time: number(0, { unit: "s", range: [0, Number.MAX_VALUE], help: "World time so far." }),
  steps: integer(0, { range: [0, Number.MAX_SAFE_INTEGER], help: "Steps so far, as scripts count them." }),
  latchedKeys: data<readonly string[]>(v.array(v.string("a key's name"), "a list"), [], {
    help: "The keys that have been pressed an odd number of times, so that what they toggle is on.",
  }),
};

export type Clock = ValuesOf<typeof clockProperties>;
