// The smooth line around a border of a vertex object.
import { TAU } from "../base/math.ts";

/** A lattice has a staircase for a slanting edge. This many passes blur it over about two vertices each way. */
const SMOOTHING_PASSES = 8;
/** The share of its distance from the vertices by which smoothing may move the line. */
const MOST_SMOOTHING = 0.8;
/** The cosines of the least turn that makes a corner, and of the most that still counts as straight. */
const [SHARP, STRAIGHT] = [0.4, 0.92];
/** Radians between the points that round a corner. */
const ARC_STEP = TAU / 12;

/** The points of a closed line, each with the place in the border of the vertex that it lies beside. */
export interface Outline {
  readonly places: number[];
  /** x, y from that vertex to the point. */
  readonly offsets: number[];
}

/** `border` holds x, y of its vertices. The line runs at about `radius` to their left. */
export function outlineOf(border: Float64Array, radius: number): Outline {
  const count = border.length / 2;
  const outline: Outline = { places: [], offsets: [] };
  const addArc = (place: number, from: number, turn: number): void => {
    const steps = Math.ceil(turn / ARC_STEP);
    // The curve touches the middles of the sides, so the points lie a little outside it.
    const reach = radius / Math.cos(turn / steps / 2);
    for (let step = 0; step <= steps; step++) {
      const angle = from - (turn * step) / steps;
      outline.places.push(place);
      outline.offsets.push(reach * Math.cos(angle), reach * Math.sin(angle));
    }
  };
  if (count === 1) {
    addArc(0, 0, TAU - ARC_STEP);
    return outline;
  }

  const headings = new Float64Array(count).map((_, place) => {
    const next = (place + 1) % count;
    return Math.atan2(border[2 * next + 1] - border[2 * place + 1], border[2 * next] - border[2 * place]);
  });
  const cosines = headings.map((heading, place) => Math.cos(heading - (headings.at(place - 1) as number)));
  const isStraight = (place: number): boolean => cosines[(place + count) % count] > STRAIGHT;
  // The tip of a rope is a corner, and so is a sharp turn between straight sides.
  const isCorner = Array.from(
    cosines,
    (cosine, place) =>
      count <= 4 || cosine < -STRAIGHT || (cosine < SHARP && isStraight(place - 1) && isStraight(place + 1)),
  );
  const smooth = smoothed(border, isCorner, MOST_SMOOTHING * radius);
  for (let place = 0; place < count; place++) {
    const arriving = headings.at(place - 1) as number;
    const rightTurn = (((arriving - headings[place]) % TAU) + TAU) % TAU;
    if (isCorner[place] && rightTurn > 0 && rightTurn < 0.51 * TAU) {
      addArc(place, arriving + TAU / 4, rightTurn);
      continue;
    }
    const before = 2 * ((place + count - 1) % count);
    const after = 2 * ((place + 1) % count);
    const alongX = smooth[after] - smooth[before];
    const alongY = smooth[after + 1] - smooth[before + 1];
    const reach = radius / (Math.hypot(alongX, alongY) || 1);
    outline.places.push(place);
    outline.offsets.push(
      smooth[2 * place] - border[2 * place] - reach * alongY,
      smooth[2 * place + 1] - border[2 * place + 1] + reach * alongX,
    );
  }
  return outline;
}

/** A blur B shrinks a curve, and 2·B − B² does not. No point moves by more than `most`. */
function smoothed(border: Float64Array, isFixed: readonly boolean[], most: number): Float64Array {
  const once = blurred(border, isFixed);
  const result = blurred(once, isFixed);
  for (let at = 0; at < border.length; at += 2) {
    const x = 2 * once[at] - result[at] - border[at];
    const y = 2 * once[at + 1] - result[at + 1] - border[at + 1];
    const share = Math.min(1, most / Math.hypot(x, y));
    result[at] = border[at] + share * x;
    result[at + 1] = border[at + 1] + share * y;
  }
  return result;
}

function blurred(points: Float64Array, isFixed: readonly boolean[]): Float64Array {
  const { length } = points;
  let from = points.slice();
  let to = points.slice();
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    for (let at = 0; at < length; at++)
      if (!isFixed[at >> 1])
        to[at] = (from[(at + length - 2) % length] + 2 * from[at] + from[(at + 2) % length]) / 4;
    [from, to] = [to, from];
  }
  return from;
}

/** x, y of the points of an outline. */
export function pointsOfOutline({ places, offsets }: Outline, border: Float64Array): number[] {
  return offsets.map((offset, index) => border[2 * places[index >> 1] + (index & 1)] + offset);
}

/** Metres. A curve bends only this near to each point, so that a long side stays straight. */
const LONGEST_BEND = 0.1;

/** Adds a closed curve through the sides of a polygon to the current path. */
export function traceCurve(context: CanvasRenderingContext2D, points: readonly number[]): void {
  const { length } = points;
  const shareTo = (from: number, to: number): number =>
    Math.min(0.5, LONGEST_BEND / Math.hypot(points[to] - points[from], points[to + 1] - points[from + 1]));
  const toward = (from: number, to: number, share: number): [number, number] => [
    points[from] + share * (points[to] - points[from]),
    points[from + 1] + share * (points[to + 1] - points[from + 1]),
  ];
  for (let at = 0; at < length; at += 2) {
    const before = (at + length - 2) % length;
    const after = (at + 2) % length;
    const arrival = shareTo(at, before);
    if (at === 0) context.moveTo(...toward(at, before, arrival));
    else if (arrival < 0.5) context.lineTo(...toward(at, before, arrival));
    context.quadraticCurveTo(points[at], points[at + 1], ...toward(at, after, shareTo(at, after)));
  }
  context.closePath();
}
