import type { Hinge } from "../../scene/kinds/joints.ts";

export type IsActive = (binding: string) => boolean;

export interface Motor {
  /** rad/s, of the first shape against the second. */
  readonly speed: number;
  /** N·m at most. Zero lets the hinge turn freely. */
  readonly torque: number;
}

/**
 * A hinge with drive keys runs only while one of them is down. Any other runs while its motor is on. The brake
 * key overrules both. A plain hinge has no motor at all.
 */
export function motorOf(hinge: Hinge, isActive: IsActive): Motor | undefined {
  const { motor, motorSpeed, motorTorque, forwardKey, backKey, brakeKey, autoBrake } = hinge;
  const isSteered = forwardKey !== "" || backKey !== "";
  if (!motor && !isSteered && !autoBrake && brakeKey === "") return undefined;
  if (isActive(brakeKey)) return { speed: 0, torque: autoBrake ? 0 : motorTorque };
  const direction = isSteered ? Number(isActive(forwardKey)) - Number(isActive(backKey)) : Number(motor);
  return { speed: direction * motorSpeed, torque: direction !== 0 || autoBrake ? motorTorque : 0 };
}
