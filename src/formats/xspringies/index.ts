import type { Format } from "../format.ts";

export const xspringiesFormats: readonly Format[] = [];
