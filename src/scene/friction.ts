/** Grips fully in practice, and unlike infinity it can be multiplied by a force of zero. */
export const LARGEST_FRICTION = 1e4;

/** μ = √(μₐ·μ_b), as Box2D has it between shapes. */
export function frictionBetween(first: number, second: number): number {
  return Math.sqrt(Math.min(first, LARGEST_FRICTION) * Math.min(second, LARGEST_FRICTION));
}

export interface Surface {
  readonly friction: number;
}

/** Between a shape and other matter, which brings a grip of its own. */
export const frictionAgainst = (shape: Surface, grip: number): number =>
  frictionBetween(shape.friction, grip);

export const frictionOfShapes = (first: Surface, second: Surface): number =>
  frictionBetween(first.friction, second.friction);
