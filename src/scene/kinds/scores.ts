// Cards that keep score of what sensors notice. Logic and scripts can read them, so they are part of the hash.
import * as v from "valibot";
import { defineKind, type EntityOfKind, type Surroundings } from "../kind.ts";
import { boolean, choice, data, idSchema, integer, number, references } from "../property.ts";
import { cardProperties, transformCard } from "./cards.ts";
import { link } from "./logic.ts";

const RULES = { sites: [], transform: transformCard };

/** Refuses an id in these lists that is no entity's. */
const checking =
  <Name extends string>(...names: Name[]) =>
  <Entity extends Record<Name, readonly number[]>>(entity: Entity, surroundings: Surroundings): Entity => {
    for (const name of names) for (const id of entity[name]) surroundings.entity(id);
    return entity;
  };

const counter = defineKind(
  "counter",
  "Counts what enters a sensor. Its name is its label.",
  {
    sensor: link({ help: "The sensor that it watches." }),
    count: integer(0, { range: [-1e15, 1e15], isState: true, help: "The number that it shows." }),
    ...cardProperties([1.75, 0.9]),
  },
  { ...RULES, complete: checking("sensor") },
);

const timer = defineKind(
  "timer",
  "A stopwatch that sensors start and stop. Its name is its label.",
  {
    start: link({ help: "The sensor that starts it. With none, it runs at once." }),
    stop: link({ help: "The sensor that stops it." }),
    seconds: number(0, { unit: "s", range: [-1e12, 1e12], isState: true, help: "The time that it shows." }),
    status: choice(["waiting", "running", "stopped"], "waiting", {
      isState: true,
      help: "What it is doing.",
    }),
    ...cardProperties([1.75, 0.9]),
  },
  { ...RULES, complete: checking("start", "stop") },
);

const resultSchema = v.object(
  { id: idSchema, name: v.string("text"), time: v.pipe(v.number("a number"), v.finite("finite")) },
  "an id, a name and a time",
);

const leaderboard = defineKind(
  "leaderboard",
  "Lists the racers in their order, with the times of those that have finished.",
  {
    finish: link({ help: "The sensor that is the finish line." }),
    racers: references({ help: "With none, every shape or vertex object that has a name and can move." }),
    leader: choice(["nearest", "lowest", "highest", "leftmost", "rightmost"], "nearest", {
      help: "Who is ahead on the way: the nearest to the finish, or the farthest in one direction.",
    }),
    cameraFollows: boolean(false, { help: "Whether the camera follows the leader." }),
    results: data(v.array(resultSchema, "a list"), [], {
      isState: true,
      help: "The id, name and time of each that has finished, in order.",
    }),
    ...cardProperties([2.75, 3.1]),
  },
  { ...RULES, complete: checking("finish", "racers") },
);

export const scoreKinds = [counter, timer, leaderboard] as const;

export type Counter = EntityOfKind<typeof counter>;
export type Timer = EntityOfKind<typeof timer>;
export type Leaderboard = EntityOfKind<typeof leaderboard>;
export type Score = Counter | Timer | Leaderboard;

export const isScore = (entity: { readonly kind: string }): entity is Score =>
  scoreKinds.some(({ name }) => name === entity.kind);
