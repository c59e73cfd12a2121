// The cosine and sine of an angle, without the static tables that the standard functions need.

/** The results of `turnBy`. */
export let turnCosine: f64 = 1;
export let turnSine: f64 = 0;

const DOUBLINGS: i32 = 3;

/**
 * With t = tan(φ/2), cos φ = (1 − t²)/(1 + t²) and sin φ = 2t/(1 + t²). That is a pure rotation however rough t is. It
 * is found for an eighth of the angle and then doubled, which is exact to 0.1% for a whole turn.
 */
export function turnBy(angle: f64): void {
  const half = angle / f64(2 << DOUBLINGS);
  const tangent = half * (1 + half * half * (1.0 / 3 + (half * half * 2) / 15));
  const scale = 1 / (1 + tangent * tangent);
  turnCosine = (1 - tangent * tangent) * scale;
  turnSine = 2 * tangent * scale;
  for (let doubling = 0; doubling < DOUBLINGS; doubling++) {
    const sine = 2 * turnSine * turnCosine;
    turnCosine = turnCosine * turnCosine - turnSine * turnSine;
    turnSine = sine;
  }
}
