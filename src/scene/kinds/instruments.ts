// Things that show, explain or adjust a scene, and take no part in its physics.
import { InputError } from "../../base/errors.ts";
import { ORIGIN } from "../../base/vector.ts";
import { defineKind, type EntityOfKind } from "../kind.ts";
import {
  boolean,
  color,
  number,
  optional,
  REQUIRED,
  reference,
  references,
  text,
  vector,
} from "../property.ts";
import { cardProperties, transformCard } from "./cards.ts";
import { type Score, scoreKinds } from "./scores.ts";

/** Seconds. It bounds the memory that a plot or a trail takes. */
const LONGEST_MEMORY = 3600;

const OBSERVER = { sites: [], isObserver: true };

const CARD_RULES = { ...OBSERVER, transform: transformCard };

const plot = defineKind(
  "plot",
  "A live graph of quantities, against time or against another quantity.",
  {
    subjects: references({ help: "The entities that are measured." }),
    y: text("speed", {
      help: 'Quantities with commas between: "speed" of each subject, "12.position.y" or "world.energy".',
    }),
    x: text("time", { help: '"time", or one quantity.' }),
    seconds: number(10, { unit: "s", range: [0.01, LONGEST_MEMORY], help: "How much of the past it keeps." }),
    ...cardProperties([4, 2.5]),
  },
  CARD_RULES,
);

const arrows = defineKind(
  "arrows",
  "Arrows and a trail that follow a shape or a vertex object.",
  {
    subject: { ...reference({ help: "The entity that they follow." }), default: REQUIRED },
    velocity: boolean(true, { help: "Whether its velocity is shown." }),
    momentum: boolean(false, { help: "Whether its momentum is shown." }),
    acceleration: boolean(false, { help: "Whether its acceleration is shown." }),
    forces: boolean(false, { help: "Whether each force on it is shown." }),
    netForce: boolean(false, { help: "Whether the sum of the forces is shown." }),
    values: boolean(true, { help: "Whether the labels give sizes." }),
    velocityScale: number(0.25, {
      unit: "m per m/s",
      range: [0, 1e9],
      help: "The length of a velocity arrow.",
    }),
    momentumScale: number(0.25, {
      unit: "m per N·s",
      range: [0, 1e9],
      help: "The length of a momentum arrow.",
    }),
    accelerationScale: number(0.1, {
      unit: "m per m/s²",
      range: [0, 1e9],
      help: "The length of an acceleration arrow.",
    }),
    forceScale: optional(
      number(0.1, {
        unit: "m per N",
        range: [0, 1e9],
        help: "The length of a force arrow. With none, a weight on Earth is a metre long.",
      }),
    ),
    trail: number(0, { unit: "s", range: [0, LONGEST_MEMORY], help: "How much of its path is drawn." }),
  },
  {
    ...OBSERVER,
    transform: () => ({}),
    complete(entity, surroundings) {
      if (entity.subject === null) throw new InputError("subject must be the id of an entity");
      surroundings.entity(entity.subject);
      return entity;
    },
  },
);

const control = defineKind(
  "control",
  "A slider that sets one number of an entity or of the world. Its name is its label.",
  {
    subject: reference({ help: "The entity that it adjusts, or null for the world." }),
    property: text("gravity.y", {
      help: 'A number, such as "density", or part of a pair, such as "gravity.y".',
    }),
    lowest: number(0, { help: "The value at its left end." }),
    highest: number(1, { help: "The value at its right end." }),
    increment: number(0, { range: [0, 1e12], help: "Values are multiples of this. With 0, any is allowed." }),
    setsStart: boolean(false, {
      help: "Whether it sets a starting value, such as a launch speed. Moving it then starts the scene again.",
    }),
    ...cardProperties([3, 0.7]),
  },
  {
    ...CARD_RULES,
    complete(entity, surroundings) {
      if (entity.subject !== null) surroundings.entity(entity.subject);
      return entity;
    },
  },
);

const note = defineKind(
  "note",
  "Words for the reader.",
  {
    text: text("", { help: "What it says. The words wrap, and shrink to fit." }),
    color: color([1, 0.96, 0.76, 1], { help: "The colour of the paper." }),
    ...cardProperties([3, 1.2]),
  },
  CARD_RULES,
);

const ruler = defineKind(
  "ruler",
  "Shows the distance between two points.",
  {
    from: vector(ORIGIN, { unit: "m", help: "Where it starts." }),
    to: vector([1, 0], { unit: "m", help: "Where it ends." }),
  },
  { ...OBSERVER, transform: ({ from, to }, { carry }) => ({ from: carry(from), to: carry(to) }) },
);

const protractor = defineKind(
  "protractor",
  "Shows the angle between two arms.",
  {
    corner: vector(ORIGIN, { unit: "m", help: "Where the arms meet." }),
    from: vector([1, 0], { unit: "m", help: "The end of the first arm." }),
    to: vector([0, 1], { unit: "m", help: "The end of the second arm." }),
  },
  {
    ...OBSERVER,
    transform: ({ corner, from, to }, { carry }) => ({
      corner: carry(corner),
      from: carry(from),
      to: carry(to),
    }),
  },
);

export const instrumentKinds = [plot, arrows, control, note, ruler, protractor, ...scoreKinds] as const;

export type Plot = EntityOfKind<typeof plot>;
export type Arrows = EntityOfKind<typeof arrows>;
export type Control = EntityOfKind<typeof control>;
export type Note = EntityOfKind<typeof note>;
export type Ruler = EntityOfKind<typeof ruler>;
export type Protractor = EntityOfKind<typeof protractor>;
export type CardInstrument = Plot | Control | Note | Score;
export type Instrument = CardInstrument | Arrows | Ruler | Protractor;
