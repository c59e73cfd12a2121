// Numbers as people type and read them. Neither direction depends on the locale.

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const INFINITE = /^[-+]?(inf|infinity|∞)$/i;

/** Takes a point or a comma for the decimal mark. Gives `undefined` unless all of the text is one number. */
export function parseNumber(typed: string): number | undefined {
  const text = typed.trim().replace(",", ".").replace("−", "-");
  if (INFINITE.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  return DECIMAL.test(text) ? Number(text) : undefined;
}

/** Rounds to `digits` significant digits, but never a whole number's own digits. */
export function formatNumber(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : value > 0 ? "∞" : "-∞";
  if (Math.abs(value) >= 1e10) return Number(value.toPrecision(digits)).toExponential();
  if (Math.abs(value) >= 10 ** digits) return String(Math.round(value));
  // What is left of zero after a solver's rounding is noise.
  return Math.abs(value) < 1e-12 ? "0" : String(Number(value.toPrecision(digits)));
}
