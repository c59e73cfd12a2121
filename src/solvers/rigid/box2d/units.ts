// Box2D's tolerances are compiled in, so it is handed a rescaled world. Nothing outside this folder sees these units.
import { constants } from "#generated/rigid-kernel";

/** Box2D's units in a metre and in a second. kernels/rigid/units.ts gives the reasons. */
export const LENGTH = constants.METRE;
export const TIME = constants.SECOND;

export const SPEED = LENGTH / TIME;
export const SPIN = 1 / TIME;
export const ACCELERATION = SPEED / TIME;
export const FORCE = ACCELERATION;
export const TORQUE = FORCE * LENGTH;
export const INERTIA = LENGTH * LENGTH;

/** Stands in for infinity, which Box2D would turn into NaN. Its square still fits in 32 bits. */
export const HUGE = 1e18;
