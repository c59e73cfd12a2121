import { clamp } from "../../../base/math.ts";
import { length, ORIGIN, type Vector } from "../../../base/vector.ts";
import { type CellField, SOLID } from "../cell-field.ts";
import type { Disc, Form, Link } from "./form.ts";

/** The solid cells of a grid. Powder and liquid make way by themselves. */
export class CellsForm implements Form {
  readonly center = ORIGIN;
  readonly reach = Infinity;
  readonly mass = 0;
  readonly discs = [];
  readonly discsNear = (): Disc[] => [];
  readonly linksNear = (): Link[] => [];

  constructor(private readonly field: CellField) {}

  distanceTo(point: Vector, reach: number): number {
    const { field } = this;
    const { cellSize } = field.entity;
    const x = field.columnOf(point[0]);
    const y = field.rowOf(point[1]);
    if (field.classAt(Math.floor(x), Math.floor(y)) === SOLID) return -cellSize / 2;
    let least = reach / cellSize;
    for (let row = Math.floor(y - least); row < y + least; row++)
      for (let column = Math.floor(x - least); column < x + least; column++) {
        if (field.classAt(column, row) !== SOLID) continue;
        const offset: Vector = [x - clamp(x, column, column + 1), y - clamp(y, row, row + 1)];
        least = Math.min(least, length(offset));
      }
    return least < reach / cellSize ? least * cellSize : reach;
  }
}
