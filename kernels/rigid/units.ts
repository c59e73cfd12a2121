// Box2D's tolerances are compiled in, so it is handed a rescaled world, in whose units this kernel works too.

/** This shrinks Box2D's 5 mm contact slop to 0.5 mm; any more slop jams fine gears. */
export const METRE: f64 = 10;
/** This lifts its fixed joint stiffness to the most that the substep rate allows. */
export const SECOND: f64 = 64;

export const MILLIMETRE: f64 = METRE / 1000;
export const METRE_A_SECOND: f64 = METRE / SECOND;
export const EARTH_GRAVITY: f64 = (9.81 * METRE_A_SECOND) / SECOND;
