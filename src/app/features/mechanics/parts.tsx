// Tools that make ready-made parts.

import { signal } from "@preact/signals";
import { Cog, Flame, Flashlight, Link, Mountain, PenTool, Type } from "lucide-preact";
import type { JSX } from "preact";
import {
  add,
  distance,
  normalize,
  perpendicular,
  scale,
  subtract,
  type Vector,
} from "../../../base/vector.ts";
import { contrasting } from "../../../render/colors.ts";
import { placedShapes } from "../../../runtime/editing/picking.ts";
import { LARGEST_ID } from "../../../scene/property.ts";
import { outlineOf } from "../../../scene/shape-geometry.ts";
import { view } from "../../camera.ts";
import { Checkbox, KeyField, NumberField, TextField } from "../../controls/index.ts";
import type { Tool } from "../../feature.ts";
import { cornersBetween, headingOf, type Path } from "../../marks.ts";
import { sketching, spanning } from "../../sketch.ts";
import { endOn, isPart } from "../../spots.ts";
import { client, make, settings } from "../../state.ts";
import { frontDepth, nextColor, solidValues } from "../../substances.ts";
import { chainOf, pinsAlong } from "./chain.ts";
import { fittedGear, gearRing, teethFor } from "./gear.ts";
import { clicking, stretching } from "./joints.tsx";
import {
  aimedMount,
  frontShape,
  frontSpot,
  idOf,
  markValues,
  mount,
  rounded,
  type Target,
  targetAt,
} from "./targets.ts";

/** New entities refer to each other by ids from here up, which no scene reaches. */
const LOCAL_IDS = LARGEST_ID - 10_000;
/** m/s² that a new thruster gives its shape: half again as much as it takes to hover. */
const THRUST = 15;
/** Pixels in the height of a new line of text, and the width of a letter as a share of that. */
const [TEXT_PIXELS, LETTER_WIDTH] = [24, 0.7];
const STEEL = { density: 7.8, restitution: 0, color: [0.5, 0.55, 0.62, 1] };

const options = signal({ toothSize: 0.3, linkLength: 0.3, pinsEnds: true, text: "Hello", key: "" });

const setter = (name: keyof typeof options.value) => (value: unknown) => {
  options.value = { ...options.value, [name]: value };
};

const GearOptions = (): JSX.Element => (
  <NumberField
    label="Tooth size"
    unit="m"
    help="From one tooth to the next. Gears mesh if this is the same."
    value={options.value.toothSize}
    range={[0.01, 100]}
    onChange={setter("toothSize")}
  />
);

const ChainOptions = (): JSX.Element => (
  <>
    <NumberField
      label="Link length"
      unit="m"
      value={options.value.linkLength}
      range={[0.01, 100]}
      onChange={setter("linkLength")}
    />
    <Checkbox label="Pin loose ends" value={options.value.pinsEnds} onChange={setter("pinsEnds")} />
  </>
);

const TextOptions = (): JSX.Element => (
  <TextField label="Words" isMultiline value={options.value.text} onChange={setter("text")} />
);

const KeyOptions = (): JSX.Element => (
  <KeyField
    label="Key"
    help="With none, it is always on."
    value={options.value.key}
    onChange={setter("key")}
  />
);

const teethBetween = (from: Vector, to: Vector): number =>
  teethFor(distance(from, to), options.value.toothSize);

function makeGear(position: Vector, rim: Vector): unknown {
  const [picture, { shapes }] = [client.frame.value?.rigid, targetAt(position)];
  const behind = new Set(shapes.map(idOf));
  const others = picture
    ? placedShapes(picture, ({ id, kind }) => kind === "polygon" && !behind.has(id))
    : [];
  const { ring, angle } = fittedGear(
    position,
    teethBetween(position, rim),
    options.value.toothSize,
    others.map(({ shape, pose }) => outlineOf(shape, pose)),
  );
  return make([
    {
      ...solidValues(),
      id: LOCAL_IDS,
      kind: "polygon",
      position,
      angle,
      rings: [ring],
      static: false,
      friction: 0.05,
      restitution: 0,
    },
    { ...markValues(), kind: "hinge", a: LOCAL_IDS, b: idOf(shapes[0]), at: position },
  ]);
}

function makeChain(path: Path): unknown {
  const { linkLength, pinsEnds } = options.value;
  const pins = pinsAlong(path, linkLength);
  const under = pins.map((pin) => idOf(targetAt(pin).shapes[0]));
  const [head, tail] = [under[0], under[under.length - 1]];
  // Only the link that is hinged to a shape may overlap it, so the chain starts at its last pin inside.
  const first = head === null ? 0 : Math.max(0, under.findIndex((id) => id !== head) - 1);
  const last = tail === null ? pins.length - 1 : under.findLastIndex((id) => id !== tail) + 1;
  if (last <= first) return;
  const loose = pinsEnds ? null : undefined;
  const depth = frontDepth();
  return make(
    chainOf(pins.slice(first, last + 1), {
      holders: [head ?? loose, tail ?? loose],
      firstId: LOCAL_IDS,
      link: { ...STEEL, depth },
      hinge: { depth },
    }),
  );
}

function makeText(from: Vector, to: Vector, { isClick }: { readonly isClick: boolean }): unknown {
  const { text } = options.value;
  const [lines, textSize] = [text.split("\n"), rounded(TEXT_PIXELS / view.value.zoom)];
  const fitted = [LETTER_WIDTH * Math.max(1, ...lines.map((line) => line.length)), lines.length + 0.5].map(
    (side) => side * textSize,
  );
  const size = isClick ? fitted : subtract(to, from).map((side) => Math.max(Math.abs(side), textSize));
  const textColor = contrasting(settings.value?.skyColor ?? [1, 1, 1, 1], 0.85);
  const look = { color: [1, 1, 1, 0], border: false, depth: frontDepth() };
  return make([
    {
      kind: "box",
      position: scale(add(from, to), 0.5),
      size,
      text,
      textSize,
      textColor,
      ...look,
      static: true,
      layers: 0,
      collideWater: false,
    },
  ]);
}

const aimed = (from: Target, to: Target, isClick: boolean, usualAngle: number): object => ({
  ...aimedMount(from, to, isClick, usualAngle),
  key: options.value.key,
});

/** On a vertex or a mass it is a rocket. If the drag ends on another of those, it keeps pointing at that. */
function thrusterBetween(from: Target, to: Target, isClick: boolean): object {
  const held = frontSpot(from);
  const force = THRUST * held.mass;
  const strength = Number.isFinite(force) && { force: rounded(force) };
  if (!isPart(held)) return { kind: "thruster", ...aimed(from, to, isClick, Math.PI / 2), ...strength };
  const ahead = isClick
    ? undefined
    : to.spots.find((spot) => isPart(spot) && distance(spot.point, held.point) > 0);
  const aim = ahead
    ? { ...endOn("B", ahead), angle: 0 }
    : { angle: isClick ? Math.PI / 2 : headingOf(held.point, to.point) };
  return { kind: "rocket", ...endOn("A", held), ...aim, key: options.value.key, ...strength };
}

function planePreview(from: Vector, to: Vector): Path[] {
  const along = scale(
    perpendicular(normalize(subtract(to, from))),
    (view.value.width + view.value.height) / view.value.zoom,
  );
  return [
    [from, to],
    [add(from, along), subtract(from, along)],
  ];
}

export const partTools: Tool[] = [
  {
    label: "Plane",
    icon: Mountain,
    group: "rectangle",
    hint: "Press on the surface of a floor, wall or slope, and drag out into the open.",
    ...spanning({
      preview: planePreview,
      finish: (position, to, { isClick }) =>
        make([
          {
            kind: "plane",
            position,
            angle: isClick ? Math.PI / 2 : headingOf(position, to),
            color: [0.49, 0.58, 0.44, 1],
            layers: -1,
          },
        ]),
    }),
  },
  {
    label: "Text",
    icon: Type,
    group: "rectangle",
    shortcut: "T",
    hint: "Click to put the words there, or drag a box for them.",
    Options: TextOptions,
    ...spanning({ isClosed: true, preview: (from, to) => [cornersBetween(from, to)], finish: makeText }),
  },
  {
    label: "Gear",
    icon: Cog,
    group: "circle",
    shortcut: "G",
    hint: "Drag out from the axle. Drag into another gear's teeth, and the two mesh.",
    Options: GearOptions,
    ...spanning({
      isClosed: true,
      preview: (from, to) => [
        gearRing(teethBetween(from, to), options.value.toothSize).map((corner) => add(from, corner)),
      ],
      finish: (from, to, { isClick }) => !isClick && makeGear(from, to),
    }),
  },
  {
    label: "Thruster",
    icon: Flame,
    group: "motor",
    hint: "Drag from a shape, a vertex or a mass the way that it is to be pushed.",
    Options: KeyOptions,
    ...stretching(thrusterBetween),
  },
  {
    label: "Chain",
    icon: Link,
    group: "spring",
    hint: "Draw the chain. Its ends take hold of the shapes that they lie on.",
    Options: ChainOptions,
    ...sketching({ isFreehand: true, finish: makeChain }),
  },
  {
    label: "Pen",
    icon: PenTool,
    group: "pen",
    hint: "Click on a shape, and it leaves a trail.",
    ...clicking((target) => ({
      kind: "pen",
      ...mount({ ...target, shapes: [frontShape(target)] }),
      size: rounded(4 / view.value.zoom),
      color: nextColor(),
    })),
  },
  {
    label: "Laser",
    icon: Flashlight,
    group: "pen",
    hint: "Drag the way that the beam goes.",
    Options: KeyOptions,
    ...stretching((from, to, isClick) => ({ kind: "laser", ...aimed(from, to, isClick, 0) })),
  },
];
