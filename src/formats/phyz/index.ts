import { InputError } from "../../base/errors.ts";

const ENDING = /\.(pzm|pzs|lzp)$/i;

/** Dax Phyz's own formats are not public, so nothing but its name can tell such a file. */
export function refusePhyzFile(name: string): void {
  const ending = ENDING.exec(name)?.[0];
  if (ending)
    throw new InputError(`Dax Phyz's ${ending.toLowerCase()} format is not public, so Jostle cannot open it`);
}
