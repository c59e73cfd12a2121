// The weight of powder on a shape, and the pressure and drag of liquid.
import { columnOf, field, flows, rowOf } from "./field";
import { centerX, centerY, Point, pointAt, spin, turnedX, turnedY, velocityX, velocityY } from "./outline";
import {
  dragOf,
  feel,
  feltAir,
  feltDensity,
  feltDepth,
  feltPressure,
  feltVelocityX,
  feltVelocityY,
  feltWeight,
} from "./pressure";

/** Sliding along a liquid meets this share of the drag of pushing into it. */
const SKIN_SHARE: f64 = 0.05;

/** Sums over a body's outlines, about its centre of mass. */
@unmanaged
export class Load {
  pushX: f64;
  pushY: f64;
  moment: f64;
  dragX: f64;
  dragY: f64;
  dragTorque: f64;
  /** The drag's coefficients, for sliding and for turning. */
  resistance: f64;
  turningResistance: f64;
  /** Metres of outline that liquid presses on. */
  wetWidth: f64;
}

/** Adds what presses on one ring of an outline to a load. */
export function pressOnRing(load: Load, points: usize, count: i32, isWettable: bool): void {
  let isTouched = false;
  for (let index = 0; index < count; index++) {
    const point = pointAt(points, index);
    const x = columnOf(centerX + turnedX(point.x, point.y));
    const y = rowOf(centerY + turnedY(point.x, point.y));
    const outX = turnedX(point.normalX, point.normalY);
    const isPressed = point.width > 0 && feel(x, y, outX, turnedY(point.normalX, point.normalY), isWettable);
    point.pressure = isPressed ? feltPressure : -Infinity;
    point.currentX = isPressed ? feltVelocityX : 0;
    point.currentY = isPressed ? feltVelocityY : 0;
    point.isWeight = f64(isPressed && feltWeight);
    point.density = isPressed ? feltDensity : 0;
    point.isSounded = f64(isPressed && feltDepth);
    // Flowing liquid leaves no gap under a body unless there is air there, so nothing seeps past one.
    point.isDry = f64(flows && point.width > 0 && !isPressed && feltAir);
    if (isPressed) isTouched = true;
  }
  if (!isTouched) return;
  seepUnder(points, count);
  for (let index = 0; index < count; index++)
    if (pointAt(points, index).pressure > -Infinity) addToLoad(load, pointAt(points, index));
}

function isShutInUnderside(point: Point): bool {
  return (
    point.isSounded + point.isDry === 0 && (point.width === 0 || turnedY(point.normalX, point.normalY) < 0.1)
  );
}

/** The pressure at one point, if the liquid at another reached it. */
function pressureCarried(from: Point, to: Point): f64 {
  return from.pressure + from.density * field.gravity * turnedY(from.x - to.x, from.y - to.y);
}

/** A ring's points are counted on past its end, for less than another round. */
function pointRound(points: usize, count: i32, index: i32): Point {
  return pointAt(points, index < count ? index : index - count);
}

/** Liquid seeps under a body: an underside between two wet points is wet, even on the bottom or over a bubble. */
function seepUnder(points: usize, count: i32): void {
  for (let from = 0; from < count; from++) {
    const first = pointAt(points, from);
    if (first.isSounded === 0) continue;
    let to = from + 1;
    while (isShutInUnderside(pointRound(points, count, to))) to++;
    const last = pointRound(points, count, to);
    if (last.isSounded === 0) continue;
    for (let between = from + 1; between < to; between++) {
      const point = pointRound(points, count, between);
      const pressure =
        (pressureCarried(first, point) * (to - between) + pressureCarried(last, point) * (between - from)) /
        (to - from);
      if (pressure <= 0) continue;
      point.pressure = pressure;
      point.isWeight = 0;
      point.density = first.density;
    }
    from = to - 1;
  }
}

function addToLoad(load: Load, point: Point): void {
  const armX = turnedX(point.x, point.y);
  const armY = turnedY(point.x, point.y);
  const outX = point.isWeight === 0 ? turnedX(point.normalX, point.normalY) : 0;
  const outY = turnedY(point.normalX, point.normalY);
  const lever = armX * outY - armY * outX;
  const push = point.pressure * point.width;
  load.pushX -= push * outX;
  load.pushY -= push * outY;
  load.moment -= push * lever;
  const speedX = velocityX - spin * armY - point.currentX;
  const speedY = velocityY + spin * armX - point.currentY;
  const speed = speedX * outX + speedY * outY;
  const drag = dragOf(point.density, point.width, speed);
  const dragX = -drag * (speed * outX + SKIN_SHARE * speedX);
  const dragY = -drag * (speed * outY + SKIN_SHARE * speedY);
  if (point.density > 0) load.wetWidth += point.width;
  load.dragX += dragX;
  load.dragY += dragY;
  load.dragTorque += armX * dragY - armY * dragX;
  load.resistance += drag * (1 + SKIN_SHARE);
  load.turningResistance += drag * (lever * lever + SKIN_SHARE * (armX * armX + armY * armY));
}
