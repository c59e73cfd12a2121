// A shape, as points about a cell apart along its outline, and the body that carries them.

/** In metres, in the frame of the shape's body. */
@unmanaged
export class Point {
  x: f64;
  y: f64;
  /** Outward. */
  normalX: f64;
  normalY: f64;
  /** Metres of outline that it stands for. A corner stands for none, and only touches. */
  width: f64;
  /** Scratch: what was felt there; see pressure.ts. The pressure is −∞ where nothing presses, and a flag is 1 or 0. */
  pressure: f64;
  density: f64;
  currentX: f64;
  currentY: f64;
  isSounded: f64;
  isDry: f64;
  isWeight: f64;
}

export function pointAt(points: usize, index: i32): Point {
  return changetype<Point>(points + index * offsetof<Point>());
}

// The body's centre of mass in metres, its turn, and its motion.
export let centerX: f64 = 0;
export let centerY: f64 = 0;
export let cosine: f64 = 1;
export let sine: f64 = 0;
export let velocityX: f64 = 0;
export let velocityY: f64 = 0;
export let spin: f64 = 0;

export function placeBody(x: f64, y: f64, turnCosine: f64, turnSine: f64): void {
  centerX = x;
  centerY = y;
  cosine = turnCosine;
  sine = turnSine;
}

export function moveBody(speedX: f64, speedY: f64, turning: f64): void {
  velocityX = speedX;
  velocityY = speedY;
  spin = turning;
}

/** These two turn a vector of the body's frame to the world's directions. */
export function turnedX(x: f64, y: f64): f64 {
  return cosine * x - sine * y;
}

export function turnedY(x: f64, y: f64): f64 {
  return sine * x + cosine * y;
}
