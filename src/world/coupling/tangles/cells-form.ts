import { clamp } from "../../../base/math.ts";
import { length, normalize, ORIGIN, type Vector } from "../../../base/vector.ts";
import { type CellField, SOLID } from "../cell-field.ts";
import type { Face, Form } from "./form.ts";

/** The solid cells of a grid. Powder and liquid make way by themselves. */
export class CellsForm implements Form {
  readonly isOfDiscs = false;
  readonly center = ORIGIN;
  readonly reach = Infinity;
  readonly mass = 0;
  readonly discs = [];

  constructor(private readonly field: CellField) {}

  facesNear(point: Vector, reach: number): Face[] {
    const { field } = this;
    const { cellSize } = field.entity;
    const x = field.columnOf(point[0]);
    const y = field.rowOf(point[1]);
    if (field.classAt(Math.floor(x), Math.floor(y)) === SOLID)
      return [{ normal: [0, 1], distance: -cellSize / 2 }];
    let least = reach / cellSize;
    let away: Vector | undefined;
    for (let row = Math.floor(y - least); row < y + least; row++)
      for (let column = Math.floor(x - least); column < x + least; column++) {
        if (field.classAt(column, row) !== SOLID) continue;
        const offset: Vector = [x - clamp(x, column, column + 1), y - clamp(y, row, row + 1)];
        if (length(offset) >= least) continue;
        least = length(offset);
        away = offset;
      }
    return away ? [{ normal: normalize(away), distance: least * cellSize }] : [];
  }

  distanceTo(point: Vector, reach: number): number {
    return this.facesNear(point, reach)[0]?.distance ?? reach;
  }
}
