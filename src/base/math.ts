// Elementary functions that give the same bits everywhere. The language leaves the last digits of Math.sin
// and its kin to each engine; + − × ÷ and the square root are exact by IEEE 754, so these use only those.

export const TAU = 2 * Math.PI;
const HALF_PI = Math.PI / 2;

/** π/2 split into a 33-bit head, whose small multiples are exact, and the remainder. */
const HALF_PI_HEAD = 1.5707963267341256;
const HALF_PI_TAIL = 6.077100506506192e-11;
/** ln 2, split likewise. */
const LN2_HEAD = 0.6931471803691238;
const LN2_TAIL = 1.9082149292705877e-10;
/** Beyond this many radians the multiples above are no longer exact, and angles are first wrapped. */
const LARGEST_DIRECT_ANGLE = 1e6;

const bits = new DataView(new ArrayBuffer(8));

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}

/** sin(x + quarterTurns·π/2), by the Taylor series of sine or cosine on |r| ≤ π/4. */
function shiftedSine(angle: number, quarterTurns: number): number {
  const x = Math.abs(angle) > LARGEST_DIRECT_ANGLE ? angle % TAU : angle;
  const nearest = Math.round(x / HALF_PI);
  const r = x - nearest * HALF_PI_HEAD - nearest * HALF_PI_TAIL;
  const quadrant = (nearest + quarterTurns) & 3;
  const isCosine = (quadrant & 1) === 1;
  // sin r = r·(1 − r²/(2·3)·(1 − r²/(4·5)·(…)))     cos r = 1 − r²/(1·2)·(1 − r²/(3·4)·(…))
  let sum = 1;
  for (let n = isCosine ? 15 : 16; n > 0; n -= 2) sum = 1 - (sum * r * r) / (n * (n + 1));
  const value = isCosine ? sum : r * sum;
  return quadrant < 2 ? value : -value;
}

export function sin(angle: number): number {
  return shiftedSine(angle, 0);
}

export function cos(angle: number): number {
  return shiftedSine(angle, 1);
}

export function tan(angle: number): number {
  return sin(angle) / cos(angle);
}

/** For 0 ≤ t ≤ 1. Two uses of atan t = 2·atan(t / (1 + √(1 + t²))) leave t < 0.2, where the series is short. */
function arctangent(t: number): number {
  const half = t / (1 + Math.sqrt(1 + t * t));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  // atan q = q·(1 − q²/3 + q⁴/5 − …)
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n - sum * quarter * quarter;
  return 4 * quarter * sum;
}

export function atan2(y: number, x: number): number {
  const [run, rise] = [Math.abs(x), Math.abs(y)];
  let angle: number;
  if (run === rise) angle = run === 0 ? 0 : Math.PI / 4;
  else angle = rise < run ? arctangent(rise / run) : HALF_PI - arctangent(run / rise);
  if (x < 0) angle = Math.PI - angle;
  return y < 0 ? -angle : angle;
}

export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** 2ⁿ for −1022 ≤ n ≤ 1023. */
function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** eˣ = 2ᵏ·eʳ with |r| ≤ ½ ln 2, and eʳ = 1 + r·(1 + r/2·(1 + r/3·(…))). */
export function exp(x: number): number {
  if (x > 710) return Infinity;
  if (x < -746) return 0;
  const k = Math.round(x / Math.LN2);
  const r = x - k * LN2_HEAD - k * LN2_TAIL;
  let sum = 1;
  for (let n = 14; n > 0; n--) sum = 1 + (sum * r) / n;
  return sum * powerOfTwo(k >> 1) * powerOfTwo(k - (k >> 1));
}

/** ln x = k·ln 2 + 2·(s + s³/3 + s⁵/5 + …), where x = 2ᵏ·m, √½ < m ≤ √2 and s = (m − 1)/(m + 1). */
export function log(x: number): number {
  if (x === 0) return -Infinity;
  if (!(x > 0)) return Number.NaN;
  if (x === Infinity) return x;
  if (x < 1e-300) return log(x * powerOfTwo(100)) - 100 * Math.LN2;
  bits.setFloat64(0, x);
  let k = (bits.getUint32(0) >>> 20) - 1023;
  let m = x / powerOfTwo(k);
  if (m > Math.SQRT2) {
    m /= 2;
    k += 1;
  }
  const s = (m - 1) / (m + 1);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n + sum * s * s;
  return k * LN2_HEAD + (2 * s * sum + k * LN2_TAIL);
}

/** Whole exponents go by repeated squaring, so that 2¹⁰ is exactly 1024 and negative bases work. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0.5) return Math.sqrt(base);
  if (!Number.isSafeInteger(exponent)) return exp(exponent * log(base));
  let result = 1;
  let square = base;
  for (let rest = Math.abs(exponent); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) result *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

/** The same direction, in −π to π. */
export function wrapAngle(angle: number): number {
  return angle - TAU * Math.round(angle / TAU);
}

/** A decay at the rate k/(1 + k·Δt) slows like one at k, but never reverses a motion within a step of Δt. */
export const stableRate = (rate: number, seconds: number): number => rate / (1 + rate * seconds);
