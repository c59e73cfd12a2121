// Fans and gauges.
import { clamp } from "../base/math.ts";
import { length } from "../base/vector.ts";
import type { Gauge } from "../scene/kinds/atmosphere.ts";
import type { AirPicture } from "../world/fields/atmosphere/picture.ts";
import type { AirReading } from "../world/fields/atmosphere/readings.ts";
import type { Brush } from "./brush.ts";
import { brief, INK, PAPER, paintLabel } from "./card.ts";
import { cssColor } from "./colors.ts";
import { disc } from "./paint-joints.ts";

/** Turns a second of a fan's blades, for each m/s. */
const TURNING = 0.6;
/** Metres. A wide fan is drawn as a row of rotors about this large. */
const ROTOR = 0.7;
const HOT_COLOR = "#ff7a2e";
const COLD_COLOR = "#6fc4ff";

interface Dial {
  readonly unit: string;
  /** The value at the end of its scale. It starts at 0. */
  readonly full: number;
  read(reading: AirReading): number;
}

const DIALS: Readonly<Record<Gauge["shows"], Dial>> = {
  pressure: { unit: "N/m", full: 400, read: ({ pressure }) => pressure },
  temperature: { unit: "°C", full: 800, read: ({ temperature }) => temperature },
  speed: { unit: "m/s", full: 40, read: ({ velocity }) => length(velocity) },
};

function paintFan({ context }: Brush, { fan, pose, isOn }: AirPicture["fans"][number], time: number): void {
  const rotors = clamp(Math.round(fan.size / ROTOR), 1, 64);
  const width = fan.size / rotors;
  const turn = isOn ? 2 * Math.PI * TURNING * fan.speed * time : 0;
  const tint = fan.temperature === null || !isOn ? undefined : fan.temperature > 20 ? HOT_COLOR : COLD_COLOR;
  context.save();
  context.translate(...pose.position);
  context.rotate(pose.angle);
  context.scale(fan.speed < 0 ? -width : width, width);
  context.translate(0, (1 - rotors) / 2);
  for (let rotor = 0; rotor < rotors; rotor++) {
    context.fillStyle = cssColor(fan.color, 0.45);
    for (const edge of [-0.5, 0.45]) context.fillRect(-0.2, edge, 0.4, 0.05);
    context.fillRect(-0.2, -0.5, 0.04, 1);
    context.fillStyle = tint ?? cssColor(fan.color);
    for (const lead of [0, Math.PI / 2]) {
      context.beginPath();
      context.ellipse(0.03, 0, 0.06, 0.42 * Math.abs(Math.cos(turn + lead + 0.4)), 0, 0, 2 * Math.PI);
      context.fill();
    }
    context.fillStyle = cssColor(fan.color, 0.6);
    context.beginPath();
    for (const [x, y] of [
      [-0.18, -0.09],
      [0.1, -0.09],
      [0.26, 0],
      [0.1, 0.09],
      [-0.18, 0.09],
    ])
      context.lineTo(x, y);
    context.fill();
    context.translate(0, 1);
  }
  context.restore();
}

function paintGauge(brush: Brush, { gauge, pose, reading }: AirPicture["gauges"][number]): void {
  const { context } = brush;
  const { unit, full, read } = DIALS[gauge.shows];
  const [x, y] = pose.position;
  const radius = gauge.size / 2;
  const ray = (share: number, from: number, to: number): void => {
    const angle = Math.PI * (1.25 - 1.5 * share);
    context.moveTo(x + from * radius * Math.cos(angle), y + from * radius * Math.sin(angle));
    context.lineTo(x + to * radius * Math.cos(angle), y + to * radius * Math.sin(angle));
  };
  disc(context, pose.position, radius, cssColor(gauge.color, 0.5));
  disc(context, pose.position, 0.88 * radius, PAPER);
  context.beginPath();
  for (let tick = 0; tick <= 8; tick++) ray(tick / 8, tick % 2 ? 0.7 : 0.6, 0.82);
  context.lineWidth = 0.05 * radius;
  context.strokeStyle = INK;
  context.stroke();
  context.beginPath();
  ray(clamp(read(reading) / full, -0.04, 1.04), -0.15, 0.72);
  context.lineWidth = 0.09 * radius;
  context.strokeStyle = "#d8342c";
  context.stroke();
  disc(context, pose.position, 0.1 * radius, INK);
  paintLabel(brush, `${brief(read(reading))} ${unit}`, [x, y - radius], [0, -1], INK);
}

/** `time` is the world's, in seconds. */
export function paintAirParts(brush: Brush, { fans, gauges }: AirPicture, time: number): void {
  for (const fan of fans) paintFan(brush, fan, time);
  for (const gauge of gauges) paintGauge(brush, gauge);
}
