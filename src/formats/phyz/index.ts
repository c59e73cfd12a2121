import type { Format } from "../format.ts";

export const phyzFormats: readonly Format[] = [];
