import * as v from "valibot";
import { InputError } from "../../base/errors.ts";
import { ORIGIN } from "../../base/vector.ts";
import { defineKind, type EntityOfKind } from "../kind.ts";
import {
  boolean,
  choice,
  idSchema,
  integer,
  number,
  type Property,
  type PropertyNotes,
  references,
  text,
  vector,
} from "../property.ts";

export interface OperationNotes {
  /** As it is written on the component. Phyz's own are Phyz's. */
  readonly sign: string;
  readonly help: string;
  /** What each input is, in order. */
  readonly inputs: readonly string[];
  /** Whether it takes any number of inputs. */
  readonly isOpen?: boolean;
  /** Which of the properties that only some operations use. */
  readonly uses?: readonly string[];
}

const notes = {
  register: { sign: "REG", help: "Holds a value.", inputs: [] },
  add: { sign: "ADD", help: "The sum of its inputs.", inputs: [], isOpen: true },
  subtract: { sign: "SUB", help: "Its first input, less the others.", inputs: [], isOpen: true },
  multiply: { sign: "MUL", help: "The product of its inputs.", inputs: [], isOpen: true },
  divide: { sign: "DIV", help: "Its first input, divided by the others.", inputs: [], isOpen: true },
  increment: { sign: "INC", help: "Its input plus 1. With no input, it counts.", inputs: ["value"] },
  compare: {
    sign: "CMP",
    help: "1 if the comparison holds, or else 0.",
    inputs: ["left", "right"],
    uses: ["comparison"],
  },
  select: {
    sign: "SEL",
    help: "One of two inputs, as a third decides.",
    inputs: ["test", "if not 0", "if 0"],
  },
  copy: {
    sign: "CPY",
    help: "Copies its input into another component.",
    inputs: ["source"],
    uses: ["target"],
  },
  key: { sign: "KEY", help: "1 while a key is down, or else 0.", inputs: [], uses: ["key"] },
  clock: { sign: "CLOCK", help: "Seconds of world time.", inputs: [], uses: ["period"] },
  contact: {
    sign: "TOUCH",
    help: "How many things touch its target.",
    inputs: [],
    uses: ["target", "other"],
  },
  read: {
    sign: "READ",
    help: "A property of anything, or a world setting.",
    inputs: [],
    uses: ["target", "property"],
  },
  write: {
    sign: "WRITE",
    help: "Sets a property or a world setting, or applies a force.",
    inputs: ["value"],
    uses: ["target", "property"],
  },
  newVertex: {
    sign: "NEWV",
    help: "Makes a vertex, which joins the target or else is a new object.",
    inputs: ["x", "y", "speed x", "speed y"],
    uses: ["target"],
  },
  display: { sign: "SHOW", help: "Shows its input in large figures.", inputs: ["value"] },
} satisfies Record<string, OperationNotes>;

export type Operation = keyof typeof notes;

export const OPERATIONS: Readonly<Record<Operation, OperationNotes>> = notes;

/** One other entity or none. It is a list in memory, so that removing that entity leaves this one. */
export function link(help: PropertyNotes): Property<readonly number[]> {
  const schema = v.pipe(
    v.unknown(),
    v.transform((value) => (value === null || value === -1 ? [] : Array.isArray(value) ? value : [value])),
    v.array(idSchema),
    v.maxLength(1, "one id, or null"),
  );
  return { ...references(help), schema, save: ([id = null]) => id };
}

/** Those that only some operations use are hidden, and the logic panel shows the ones that apply. */
const logicProperties = {
  operation: choice(Object.keys(notes) as Operation[], "register", { help: "What it does." }),
  v: number(0, { range: [-Infinity, Infinity], isState: true, help: "Its value." }),
  enabled: boolean(true, { help: "Whether it runs." }),
  edge: integer(0, {
    help: "With a pc, the value at which it runs. Without: 0 repeats arithmetic until it settles; any other runs once a step.",
  }),
  pc: link({ help: "The component whose value must equal edge for this one to run." }),
  inputs: references({ help: "The components whose values it takes, in order." }),
  target: link({ help: "The entity that it reads, changes or watches." }),
  other: link({ help: "If given, the only entity whose touch counts." }),
  property: text("", {
    isHidden: true,
    help: 'Such as "angle", "velocity.x" or "vertices.3.y". It may also write "force.x", "force.y" and "torque".',
  }),
  comparison: choice(["<", "<=", "==", "!=", ">=", ">"], "<", {
    isHidden: true,
    help: "Of left with right.",
  }),
  key: text("", { isHidden: true, help: "The key that it listens to." }),
  period: number(0, {
    unit: "s",
    range: [0, 1e9],
    isHidden: true,
    help: "If not 0, the clock starts again after this long.",
  }),
  position: vector(ORIGIN, { unit: "m", help: "Where it is drawn." }),
  size: number(0.8, { unit: "m", range: [1e-3, 1e4], help: "How wide it is drawn." }),
  showWires: boolean(true, { help: "Whether the wires that lead to it are drawn." }),
};

const logic = defineKind("logic", "A component of a circuit, which holds one number.", logicProperties, {
  sites: [],
  transform: ({ position, size }, { carry, factor }) => ({ position: carry(position), size: size * factor }),
  complete(entity, surroundings) {
    const { operation, inputs, pc, target, other } = entity;
    const kindOf = (id: number): string => surroundings.entity(id).kind;
    for (const id of [...inputs, ...pc])
      if (kindOf(id) !== "logic") throw new InputError(`${kindOf(id)} ${id} is not a logic component`);
    for (const id of [...target, ...other]) kindOf(id);
    const needed = operation === "copy" ? "logic" : operation === "newVertex" ? "vertexObject" : undefined;
    if (needed && target.length > 0 && kindOf(target[0]) !== needed)
      throw new InputError(`the target of ${operation} must be a ${needed}, not a ${kindOf(target[0])}`);
    return entity;
  },
});

export type Logic = EntityOfKind<typeof logic>;

export const logicKinds = [logic] as const;
