import { add, length, normalize, perpendicular, scale, subtract, type Vector } from "../base/vector.ts";
import type { Arrow, ArrowSet } from "../world/systems/instruments/picture.ts";
import type { Brush } from "./brush.ts";
import { brief, paintLabel } from "./card.ts";

const STYLES: Readonly<Record<Arrow["meaning"], readonly [label: string, color: string, unit?: string]>> = {
  velocity: ["velocity", "#007a4d", "m/s"],
  momentum: ["momentum", "#006d8f", "N·s"],
  acceleration: ["acceleration", "#8a6d00", "m/s²"],
  net: ["net force", "#1d2430"],
  weight: ["weight", "#c62828"],
  normal: ["normal force", "#1559c0"],
  friction: ["friction", "#b85400"],
  tension: ["tension", "#7b2fb5"],
  spring: ["spring", "#7b2fb5"],
  hinge: ["hinge", "#7b2fb5"],
  drag: ["drag", "#00707a"],
  buoyancy: ["buoyancy", "#1559c0"],
  attraction: ["attraction", "#c62828"],
  electromagnetic: ["electromagnetic", "#b0186f"],
  adhesion: ["adhesion", "#6d4c41"],
  applied: ["applied", "#b0186f"],
  matter: ["soft matter", "#4a5a6a"],
  other: ["contact", "#4a5a6a"],
};

/** Pixels. */
const [SHAFT, HEAD, SHORTEST, LABEL_ROOM] = [2.5, 11, 3, 15];

function paintArrow({ context, zoom }: Brush, tail: Vector, reach: Vector, color: string): void {
  const [tip, along] = [add(tail, reach), normalize(reach)];
  const head = Math.min(HEAD / zoom, length(reach));
  const [neck, wing] = [subtract(tip, scale(along, head)), scale(perpendicular(along), 0.45 * head)];
  context.strokeStyle = context.fillStyle = color;
  context.lineWidth = SHAFT / zoom;
  context.beginPath();
  context.moveTo(...tail);
  context.lineTo(...neck);
  context.stroke();
  context.beginPath();
  for (const corner of [tip, add(neck, wing), subtract(neck, wing)]) context.lineTo(...corner);
  context.fill();
}

function paintTrail({ context, zoom }: Brush, trail: Float64Array): void {
  context.beginPath();
  for (let row = 0; row < trail.length; row += 3) context.lineTo(trail[row + 1], trail[row + 2]);
  [context.strokeStyle, context.lineWidth] = ["#667388b0", 2 / zoom];
  context.stroke();
}

export function paintArrows(brush: Brush, { origin, arrows, trail }: ArrowSet, hasValues: boolean): void {
  const { zoom, visible } = brush;
  if (trail) paintTrail(brush, trail);
  const labelled: Vector[] = [];
  for (const { meaning, value, reach } of arrows) {
    if (!(length(reach) * zoom >= SHORTEST)) continue;
    const [name, color, unit = "N"] = STYLES[meaning];
    // That of an impact can be kilometres long.
    const shown = scale(reach, Math.min(1, (2 * (visible[2] - visible[0])) / length(reach)));
    paintArrow(brush, origin, shown, color);
    let at = add(origin, shown);
    const room = LABEL_ROOM / zoom;
    const isTaken = ([x, y]: Vector): boolean =>
      Math.abs(y - at[1]) < 0.99 * room && Math.abs(x - at[0]) < 5 * room;
    while (labelled.some(isTaken)) at = add(at, [0, reach[1] < 0 ? -room : room]);
    labelled.push(at);
    paintLabel(
      brush,
      hasValues ? `${name} ${brief(length(value))} ${unit}` : name,
      at,
      normalize(reach),
      color,
    );
  }
}
