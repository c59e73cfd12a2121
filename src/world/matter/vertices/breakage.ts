// What a step does to the entities themselves: breaking, splitting, running away, and leaving the universe.

import { followedBy } from "../../../scene/change.ts";
import { IdCounter } from "../../../scene/entities.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import type { VertexObject } from "../../../scene/kinds/vertex-object.ts";
import { placeOfPart } from "../../../scene/site.ts";
import { planRemoval, planReplace } from "../../../scene/topology.ts";
import { rowsAt, splitObject } from "../../../scene/vertex-parts.ts";
import { ownerOf } from "../../../solvers/vertices/arrangement.ts";
import type { VertexSolver } from "../../../solvers/vertices/solver.ts";
import type { StepContext } from "../../context.ts";
import { commitWithEvents } from "../../context.ts";

/** Splitting lays the whole kernel out anew, so it waits a step for every this many vertices and rods, up to a limit. */
const PARTS_PER_STEP = 2048;
const LONGEST_WAIT = 60;

/** Returns the objects that have broken and are still to be split. */
export function settleStep(
  solver: VertexSolver,
  context: StepContext,
  waiting: ReadonlySet<number>,
  killers: ReadonlySet<number>,
): ReadonlySet<number> {
  const { settings } = context;
  const runaways = solver.runaways();
  if (runaways.length > 0) {
    for (const { object } of new Set(runaways.map((vertex) => ownerOf(solver.status.arrangement, vertex)))) {
      const what = object.kind === "water" ? `part of water ${object.id}` : `${object.kind} ${object.id}`;
      context.warn(`${what} ran away, and was removed: it was too fast or too far off to simulate`);
    }
    // This lays the kernel out anew, so what the step has left in it is of no more use.
    removeLost(solver, runaways, context);
    return waiting;
  }
  const breaks = solver.breakRods(settings);
  const snapped = settings.breakable ? solver.overloadedJoints(settings.breakingForce) : [];
  const lost = solver.enforceEdge(settings);
  // One event of each type for an object in a step, since a bomb breaks thousands of sticks at once.
  const firsts = new Map(breaks.map((each) => [`${each.object} ${!each.blast}`, each]));
  for (const { object, point, blast } of firsts.values())
    context.emit({ type: blast ? "explosion" : "break", id: object, point });
  for (const { id, point } of snapped) context.emit({ type: "break", id, point });
  if (snapped.length > 0)
    remove(
      snapped.map(({ id }) => id),
      [],
      context,
    );

  const broken = breaks.length > 0 ? new Set([...waiting, ...breaks.map(({ object }) => object)]) : waiting;
  const { sizes, slots } = solver.status.arrangement;
  const wait = Math.min(1 + Math.floor((sizes.vertices + slots.length) / PARTS_PER_STEP), LONGEST_WAIT);
  if (context.stepCount % wait !== 0) return broken;
  if (broken.size === 0) {
    for (const particle of solver.waterTouching(killers)) lost.push(particle);
    if (lost.length > 0) removeLost(solver, lost, context);
    return broken;
  }
  // Splitting comes first, so that a splinter that leaves does not take its old object with it.
  split(solver, broken, context);
  const stillLost = lost.length > 0 ? solver.enforceEdge(settings) : [];
  if (stillLost.length > 0) removeLost(solver, stillLost, context);
  return new Set();
}

function remove(ids: readonly number[], put: readonly Entity[], context: StepContext): void {
  commitWithEvents(followedBy({ put, removed: [] }, planRemoval(ids, context)), context);
}

function split(solver: VertexSolver, broken: ReadonlySet<number>, context: StepContext): void {
  const ids = new IdCounter(context.nextId);
  const { arrangement, mouseJoint } = solver.status;
  const replacements = [...broken]
    .filter((id) => arrangement.placements.has(id))
    .map((id) => solver.read(id) as VertexObject)
    .map((old) => ({ old, pieces: splitObject(old, ids) }));
  commitWithEvents(planReplace(replacements, context, ids), context);

  // The mouse joint goes with the vertex under the pointer, and lets go of those in other pieces.
  const { old, pieces } = replacements.find((each) => each.old.id === mouseJoint?.object) ?? {};
  if (!mouseJoint || !old) return;
  const parts = mouseJoint.held.map((place) => old.vertexIds[place]);
  const piece = pieces?.find(({ vertexIds }) => vertexIds.includes(parts[0])) as VertexObject;
  const held = parts.map((part) => placeOfPart(piece.vertexIds, part)).filter((place) => place >= 0);
  solver.update({ mouseJoint: { ...mouseJoint, object: piece.id, held } });
}

/** An object goes whole; water goes particle by particle. */
function removeLost(solver: VertexSolver, vertices: readonly number[], context: StepContext): void {
  const lost = new Set(vertices);
  const owners = new Set(vertices.map((vertex) => ownerOf(solver.status.arrangement, vertex)));
  const [removed, put]: [number[], Entity[]] = [[], []];
  for (const { object, firstVertex, vertexCount } of owners) {
    const current = object.kind === "water" ? solver.read(object.id) : object;
    const kept = [...Array(vertexCount).keys()].filter((particle) => !lost.has(firstVertex + particle));
    if (current.kind !== "water" || kept.length === 0) removed.push(object.id);
    else
      put.push({
        ...current,
        particles: rowsAt(current.particles, kept, 2),
        velocities: rowsAt(current.velocities, kept, 2),
      });
  }
  remove(removed, put, context);
}
