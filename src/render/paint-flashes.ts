// An explosion: a flash, sparks, and a ring where there is no atmosphere to show the true shock.
import { boundsOf, overlap } from "../base/bounds.ts";
import { clamp, TAU } from "../base/math.ts";
import { Random } from "../base/random.ts";
import type { Vector } from "../base/vector.ts";
import { boundsOfPlace } from "../scene/air-state.ts";
import { gravityOf } from "../scene/settings.ts";
import type { Frame } from "../world/frame.ts";
import { FLASH_SECONDS, type Flash } from "../world/systems/flashes.ts";
import type { Brush } from "./brush.ts";

/** Seconds that the flash and the ring last. */
const GLARE_SECONDS = 0.3;
const RING_SECONDS = 0.35;
/** Of a flash's radius: how far its ring goes, and how far the fastest spark would. */
const RING_REACH = 3.5;
const SPARK_REACH = 3.2;
/** Sparks for each metre of radius. */
const SPARKS = 26;
/** 1/s at which a spark slows. */
const SPARK_DRAG = 4;
/** Seconds of its path that a spark shows. */
const SPARK_TRAIL = 0.03;

/** Metres. */
const radiusOf = ({ strength }: Flash): number => clamp(0.55 * Math.sqrt(strength), 0.15, 3);

/** A soft round light. `color` is "red,green,blue". */
export function paintGlow(
  { context }: Brush,
  [x, y]: Vector,
  radius: number,
  color: string,
  opacity: number,
): void {
  const glow = context.createRadialGradient(x, y, 0, x, y, radius);
  glow.addColorStop(0, `rgba(255,255,245,${opacity})`);
  glow.addColorStop(0.22, `rgba(${color},${0.7 * opacity})`);
  glow.addColorStop(0.55, `rgba(${color},${0.18 * opacity})`);
  glow.addColorStop(1, `rgba(${color},0)`);
  context.fillStyle = glow;
  context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

function paintRing({ context }: Brush, flash: Flash, age: number): void {
  const share = age / RING_SECONDS;
  const radius = RING_REACH * radiusOf(flash) * Math.sqrt(share);
  const [x, y] = flash.center;
  const ring = context.createRadialGradient(x, y, 0.7 * radius, x, y, radius);
  ring.addColorStop(0, "rgba(255,250,235,0)");
  ring.addColorStop(0.93, `rgba(255,250,235,${0.4 * (1 - share)})`);
  ring.addColorStop(1, "rgba(255,250,235,0)");
  context.fillStyle = ring;
  context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** With the drag k:  x = (v₀ − g/k)·(1 − e^(−k·t))/k + g·t/k.  A spark's speed is set by its number, so a flash that grows only adds more. */
function paintSparks(
  { context, zoom }: Brush,
  flash: Flash,
  age: number,
  gravity: Vector,
  floor: number,
): void {
  const random = new Random(Math.round(1000 * (flash.time + flash.center[0])));
  context.lineCap = "round";
  context.lineWidth = Math.max(0.025, 1.2 / zoom);
  for (let spark = 1; spark <= SPARKS * radiusOf(flash); spark++) {
    const angle = TAU * random.next();
    const speed = SPARK_DRAG * SPARK_REACH * (spark / SPARKS) * random.between(0.4, 1);
    const life = age / (FLASH_SECONDS * random.between(0.4, 1));
    const placeAt = (time: number): Vector => {
      const coasted = (1 - Math.exp(-SPARK_DRAG * time)) / SPARK_DRAG;
      const along = (axis: number, part: number): number =>
        flash.center[axis] + speed * part * coasted + (gravity[axis] * (time - coasted)) / SPARK_DRAG;
      return [along(0, Math.cos(angle)), along(1, Math.sin(angle))];
    };
    if (life >= 1 || placeAt(age)[1] < floor) continue;
    context.beginPath();
    context.moveTo(...placeAt(Math.max(0, age - SPARK_TRAIL)));
    context.lineTo(...placeAt(age));
    context.strokeStyle = `rgba(255,${Math.round(235 - 140 * life)},${Math.round(150 - 140 * life)},${1 - life * life})`;
    context.stroke();
  }
}

export function paintFlashes(brush: Brush, { flashes, time, air, scene }: Frame): void {
  const { settings } = scene.layout;
  brush.context.save();
  for (const flash of flashes) {
    const age = time - flash.time;
    if (!(age > 0)) continue;
    const isInAir = air.atmospheres.some((each) => overlap(boundsOfPlace(each), boundsOf([flash.center])));
    if (age < RING_SECONDS && !isInAir) paintRing(brush, flash, age);
    const glare = 1 - age / GLARE_SECONDS;
    if (glare > 0) paintGlow(brush, flash.center, 2.4 * radiusOf(flash), "255,190,80", glare * glare);
    paintSparks(brush, flash, age, gravityOf(settings), settings.groundPlane ? 0 : -Infinity);
  }
  brush.context.restore();
}
