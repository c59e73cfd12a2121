import type { Format } from "../format.ts";

export const wxsandFormats: readonly Format[] = [];
