import { expect, test } from "vitest";
import { faultOf } from "./untidy-scenes.ts";

const SEEDS = Number(process.env.JOSTLE_UNTIDY_SEEDS ?? 48);

test.each([...Array(SEEDS).keys()])(
  "untidy scene %i stays finite and in its room, and gains no energy",
  async (seed) => {
    expect(await faultOf(seed)).toBeUndefined();
  },
);
