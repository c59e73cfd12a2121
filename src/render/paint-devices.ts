// Drivers, emitters and teleporters.
import { type Bounds, boundsOf, NO_BOUNDS, unite } from "../base/bounds.ts";
import { type Driver, drivenValue, type Emitter, endOf, type Teleporter } from "../scene/kinds/devices.ts";
import type { Shape } from "../scene/kinds/shapes.ts";
import type { DevicePicture } from "../world/systems/devices/picture.ts";
import type { Brush } from "./brush.ts";
import { ACCENT, brief, FAINT_INK, fontOf, INK, PAPER, paintCard } from "./card.ts";
import { disc } from "./paint-joints.ts";
import { paintShape } from "./paint-shapes.ts";

/** Pixels in which a driver is laid out, and the points of its curve. */
const DRIVER_WIDTH = 100;
const DRIVER_HEIGHT = 62;
const CURVE_POINTS = 48;
const EXIT_COLOR = [0.95, 0.55, 0.15] as const;
const MOUTH_COLORS = { model: "#f2c14e", water: "#4a90e2", element: "#d9a066" };

/** Seconds of its future that a driver shows. */
function spanOf(driver: Driver): number {
  const span = driver.wave === "sine" ? 2 / driver.frequency : endOf(driver);
  return span > 0 && span < Infinity ? span : 1;
}

function paintDriver(brush: Brush, driver: Driver): void {
  const { context } = brush;
  const { position, size } = driver;
  const card = { position, size: [size, (size * DRIVER_HEIGHT) / DRIVER_WIDTH] as const };
  paintCard(brush, card, DRIVER_WIDTH / size, PAPER, () => {
    const values = Array.from({ length: CURVE_POINTS + 1 }, (_, at) =>
      drivenValue(driver, (spanOf(driver) * at) / CURVE_POINTS),
    );
    const lowest = Math.min(...values);
    const range = Math.max(...values) - lowest;
    const heightOf = (value: number): number => 42 - 22 * (range > 0 ? (value - lowest) / range : 0.5);
    context.beginPath();
    for (const [at, value] of values.entries())
      context.lineTo(10 + (80 * at) / CURVE_POINTS, heightOf(value));
    context.strokeStyle = driver.enabled ? ACCENT : FAINT_INK;
    context.lineWidth = 2;
    context.stroke();
    disc(context, [10, heightOf(values[0])], 3.5, ACCENT);
    context.font = fontOf(12, 600);
    context.fillStyle = INK;
    context.textAlign = "center";
    context.fillText(driver.name || driver.property, DRIVER_WIDTH / 2, 10, DRIVER_WIDTH - 10);
    context.font = fontOf(12);
    context.fillText(brief(values[0]), DRIVER_WIDTH / 2, 53);
  });
}

function paintEmitter({ context }: Brush, { position, angle, size, emits }: Emitter): void {
  context.save();
  context.translate(...position);
  context.rotate(angle);
  context.scale(size, size);
  context.beginPath();
  for (const [x, y] of [
    [0, 0.6],
    [-0.45, 0.35],
    [-0.9, 0.35],
    [-0.9, -0.35],
    [-0.45, -0.35],
    [0, -0.6],
  ])
    context.lineTo(x, y);
  context.fillStyle = "#6b7787";
  context.fill();
  context.fillStyle = MOUTH_COLORS[emits];
  context.fillRect(-0.1, -0.62, 0.16, 1.24);
  context.restore();
}

/** The exit has the entrance's outline, and a faint line joins the two. */
function paintTeleporter(brush: Brush, { position, turn }: Teleporter, entrance: Shape | undefined): void {
  const { context, zoom } = brush;
  disc(context, position, 4 / zoom, "#f28c26");
  if (!entrance) return;
  if (entrance.kind !== "plane")
    paintShape(
      brush,
      { ...entrance, color: [...EXIT_COLOR, 0.25], text: "", texture: "" },
      { position, angle: entrance.angle + turn },
    );
  context.save();
  context.beginPath();
  context.moveTo(...entrance.position);
  context.lineTo(...position);
  context.setLineDash([2 / zoom, 6 / zoom]);
  context.lineWidth = 1 / zoom;
  context.strokeStyle = "#f28c2690";
  context.stroke();
  context.restore();
}

export function paintDevices(brush: Brush, { devices, entrances }: DevicePicture): void {
  for (const device of devices) {
    if (device.kind === "driver") paintDriver(brush, device);
    else if (device.kind === "emitter") paintEmitter(brush, device);
    else paintTeleporter(brush, device, entrances[device.id]);
  }
}

export const deviceBounds = ({ devices }: DevicePicture): Bounds =>
  devices.map((each) => boundsOf([each.position], "size" in each ? each.size : 0)).reduce(unite, NO_BOUNDS);
