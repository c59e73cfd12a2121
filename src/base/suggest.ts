/** Edits allowed per letter before a name counts as a different word and not a slip. */
const SLIPS_PER_LETTER = 0.34;

/** The tail of a message about an unknown name: `; did you mean "size"?`, or nothing if no name is close. */
export function didYouMean(unknown: string, names: Iterable<string>): string {
  let best = "";
  let fewest = Math.max(1, Math.floor(unknown.length * SLIPS_PER_LETTER)) + 1;
  for (const name of names) {
    if (Math.abs(name.length - unknown.length) >= fewest) continue;
    const edits = editDistance(unknown.toLowerCase(), name.toLowerCase());
    if (edits < fewest) [best, fewest] = [name, edits];
  }
  return best ? `; did you mean "${best}"?` : "";
}

/** Levenshtein's distance, one row at a time. Swapping two neighbours is one edit too. */
function editDistance(a: string, b: string): number {
  let [earlier, row]: number[][] = [[], Array.from({ length: b.length + 1 }, (_, column) => column)];
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? earlier[j - 1] + 1 : Infinity;
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] === b[j] ? 0 : 1), swap));
    }
    [earlier, row] = [row, next];
  }
  return row[b.length];
}
