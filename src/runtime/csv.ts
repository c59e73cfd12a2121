import type { Table } from "../world/systems/instruments/picture.ts";

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
function cellOf(text: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export const csvHeader = (names: readonly string[]): string => `${names.map(cellOf).join(",")}\n`;

/** What is not known is left empty. */
export const csvRow = (numbers: Iterable<number>): string =>
  `${Array.from(numbers, (value) => (Number.isNaN(value) ? "" : value)).join(",")}\n`;

export function csvOf({ columns, numbers }: Table): string {
  const lines = [csvHeader(columns.map(({ label, unit }) => (unit ? `${label} (${unit})` : label)))];
  for (let start = 0; start < numbers.length; start += columns.length)
    lines.push(csvRow(numbers.subarray(start, start + columns.length)));
  return lines.join("");
}
