// What a step does to counters, timers and leaderboards.
import { distance, type Vector } from "../../../base/vector.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import type { Leaderboard, Score, Timer } from "../../../scene/kinds/scores.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { stepSeconds } from "../../../scene/settings.ts";
import type { StepContext } from "../../context.ts";
import type { SensorSystem, Visit } from "../sensors/sensor-system.ts";
import type { ForceGauge } from "./force-gauge.ts";
import type { Standing } from "./picture.ts";

const entriesTo = (sensors: SensorSystem, [sensor]: readonly number[]): Visit[] =>
  sensors.visitsTo(sensor).filter(({ isNew }) => isNew);

/** It starts and stops within a step, at the moment of the touch. */
function timed(timer: Timer, sensors: SensorSystem, seconds: number): Timer {
  if (timer.status === "stopped") return timer;
  const waits = timer.status === "waiting" && timer.start.length > 0;
  const [starter] = waits ? entriesTo(sensors, timer.start) : [];
  if (waits && !starter) return timer;
  const from = starter?.share ?? 0;
  const stopper = entriesTo(sensors, timer.stop).find((visit) => visit !== starter && visit.share >= from);
  return {
    ...timer,
    seconds: timer.seconds + ((stopper?.share ?? 1) - from) * seconds,
    status: stopper ? "stopped" : "running",
  };
}

function isRacer({ racers }: Leaderboard, entity: Entity): boolean {
  if (racers.length > 0) return racers.includes(entity.id);
  if (entity.name === "") return false;
  return isShape(entity)
    ? !entity.static && !entity.sensor && entity.kind !== "plane"
    : entity.kind === "vertexObject";
}

const nameOf = ({ name, kind, id }: Entity): string => name || `${kind} ${id}`;

function withFinishers(board: Leaderboard, sensors: SensorSystem, context: StepContext): Leaderboard {
  const finishers = entriesTo(sensors, board.finish).flatMap(({ id, share }) => {
    const entity = context.entities.get(id);
    if (!entity || !isRacer(board, entity) || board.results.some((result) => result.id === id)) return [];
    return { id, name: nameOf(entity), time: context.time + share * stepSeconds(context.settings) };
  });
  return finishers.length > 0 ? { ...board, results: [...board.results, ...finishers] } : board;
}

export function scored(score: Score, sensors: SensorSystem, context: StepContext): Score {
  if (score.kind === "timer") return timed(score, sensors, stepSeconds(context.settings));
  if (score.kind === "leaderboard") return withFinishers(score, sensors, context);
  return { ...score, count: score.count + entriesTo(sensors, score.sensor).length };
}

/** Less is better. */
const LAGS: Readonly<
  Record<Leaderboard["leader"], (position: Vector, finish: Vector | undefined) => number>
> = {
  nearest: (position, finish) => (finish ? distance(position, finish) : 0),
  lowest: ([, y]) => y,
  highest: ([, y]) => -y,
  leftmost: ([x]) => x,
  rightmost: ([x]) => -x,
};

/** Those that have finished, and then the rest from the leader back. */
export function standingsOf(board: Leaderboard, gauge: ForceGauge, context: StepContext): Standing[] {
  const standingOf = (id: number, name: string, time?: number): Standing => {
    const entity = context.entities.get(id);
    const color = entity && "color" in entity ? (entity.color ?? undefined) : undefined;
    return { id, name, time, color, position: gauge.movementOf(id, context)?.position };
  };
  const finish = board.finish.length > 0 ? gauge.movementOf(board.finish[0], context)?.position : undefined;
  const lagOf = ({ position }: Standing): number =>
    position ? LAGS[board.leader](position, finish) : Number.MAX_VALUE;
  const finished = new Set(board.results.map(({ id }) => id));
  const racing = [...context.entities.values()]
    .filter((entity) => isRacer(board, entity) && !finished.has(entity.id))
    .map((entity) => standingOf(entity.id, nameOf(entity)))
    .sort((a, b) => lagOf(a) - lagOf(b));
  return [...board.results.map(({ id, name, time }) => standingOf(id, name, time)), ...racing];
}
