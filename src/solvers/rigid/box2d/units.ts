// Box2D's tolerances are compiled in, so it is handed a rescaled world. Nothing outside this folder sees these units.

/** Box2D units in a metre. This shrinks its 5 mm contact slop to 0.5 mm; any more slop jams fine gears. */
export const LENGTH = 10;

/** Box2D seconds in a second. This lifts its fixed joint stiffness to the most that the substep rate allows. */
export const TIME = 64;

export const SPEED = LENGTH / TIME;
export const SPIN = 1 / TIME;
export const ACCELERATION = SPEED / TIME;
export const FORCE = ACCELERATION;
export const TORQUE = FORCE * LENGTH;
export const INERTIA = LENGTH * LENGTH;

/** Stands in for infinity, which Box2D would turn into NaN. Its square still fits in 32 bits. */
export const HUGE = 1e18;
