// The setting `showLoads`: links and joints take the colour of what they bear.
import { clamp } from "../base/math.ts";
import type { Color } from "../scene/property.ts";
import type { Frame } from "../world/frame.ts";
import type { Loads } from "../world/joints/picture.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";
import { paintRods } from "./paint-vertices.ts";

/** From the hardest push, through no load, to the hardest pull. */
const RAMP: readonly Color[] = [
  [0.05, 0.2, 0.85, 1],
  [0.2, 0.65, 0.95, 1],
  [0.66, 0.69, 0.72, 1],
  [1, 0.68, 0.15, 1],
  [0.9, 0.08, 0.08, 1],
];
/** Colours on each side of no load. Each takes one stroke. */
const SHADES = 12;
/** Newtons. In a scene that bears less, nothing has the strongest colour. */
const LEAST_FULL_LOAD = 1;
/** Metres. A mesh's links are as thin as ever, and longer ones are drawn as beams. */
const [MESH_WIDTH, BEAM_WIDTH, SHORTEST_BEAM] = [0.045, 0.1, 0.3];

const COLORS = Array.from({ length: 2 * SHADES + 1 }, (_, shade): Color => {
  const along = (shade * (RAMP.length - 1)) / (2 * SHADES);
  const low = RAMP[Math.floor(along)];
  const high = RAMP[Math.ceil(along)];
  const mixed = (channel: number): number => low[channel] + (along % 1) * (high[channel] - low[channel]);
  return [mixed(0), mixed(1), mixed(2), 1];
});

/** What can break is measured against its limit. The rest are measured against the one of them that bears most. */
function shadesOf({ vertices, joints }: Frame): (loads: Loads, place: number) => number {
  let full = LEAST_FULL_LOAD;
  for (const { forces, limits } of [vertices.loads, joints.loads].flatMap((loads) => loads ?? []))
    for (let place = 0; place < forces.length; place++)
      if (limits[place] === Infinity && Math.abs(forces[place]) > full) full = Math.abs(forces[place]);
  return ({ forces, limits }, place) => {
    const share = forces[place] / (limits[place] === Infinity ? full : limits[place]);
    return SHADES + Math.round(SHADES * clamp(share || 0, -1, 1));
  };
}

/** The frame, with each joint in the colour of its load. */
export function withJointsColored(frame: Frame): Frame {
  const { rigid, joints } = frame;
  const { loads } = joints;
  if (!loads) return frame;
  const shadeOf = shadesOf(frame);
  const colors = new Map(loads.ids.map((id, place) => [id, COLORS[shadeOf(loads, place)]]));
  const colored = <Item extends { readonly id: number }>(item: Item): Item =>
    colors.has(item.id) ? { ...item, color: colors.get(item.id) } : item;
  return {
    ...frame,
    rigid: { ...rigid, layout: rigid.layout.map(colored) },
    joints: { ...joints, layout: joints.layout.map(colored) },
  };
}

export function paintLinkLoads(brush: Brush, frame: Frame): void {
  const { layout, positions, loads } = frame.vertices;
  if (!loads) return;
  const shadeOf = shadesOf(frame);
  const groups = COLORS.map(() => ({ mesh: [] as number[], beams: [] as number[] }));
  for (let rod = 0; rod < loads.forces.length; rod++) {
    const a = 2 * layout.rodEnds[2 * rod];
    const b = 2 * layout.rodEnds[2 * rod + 1];
    if (a === b) continue;
    const isBeam =
      Math.hypot(positions[b] - positions[a], positions[b + 1] - positions[a + 1]) > SHORTEST_BEAM;
    groups[shadeOf(loads, rod)][isBeam ? "beams" : "mesh"].push(rod);
  }
  brush.context.save();
  brush.context.lineCap = "round";
  // The most loaded go on top.
  const order = [...COLORS.keys()].sort((a, b) => Math.abs(a - SHADES) - Math.abs(b - SHADES));
  for (const shade of order) {
    const color = cssColor(COLORS[shade]);
    const { mesh, beams } = groups[shade];
    paintRods(brush, frame.vertices, mesh, color, Math.max(MESH_WIDTH, 1 / brush.zoom));
    paintRods(brush, frame.vertices, beams, color, Math.max(BEAM_WIDTH, 1 / brush.zoom));
  }
  brush.context.restore();
}
