// The coupled solve. Shapes and masses are copied into the vertex kernel as proxies, sand joins them as contacts and
// forces, and all is solved together in solver substeps. The real shapes and masses then follow their proxies.

import { MultiMap } from "../../base/multi-map.ts";
import { ORIGIN } from "../../base/vector.ts";
import { gravityOf, stepSeconds } from "../../scene/settings.ts";
import type { Body } from "../../solvers/rigid/body.ts";
import type { IsActive } from "../../solvers/rigid/motors.ts";
import type { StepContext } from "../context.ts";
import { isActive } from "../keys.ts";
import type { Matters } from "../matter/matters.ts";
import { GROUND_ID } from "../matter/rigid/roster.ts";
import { weightIn } from "../matter/sand/flowing.ts";
import type { Meeting } from "./contact-ledger.ts";
import type { Coupling } from "./coupling.ts";
import { Holders } from "./holders.ts";
import type { RowJoint } from "./joint-rows.ts";
import { addJointRows } from "./joint-rows.ts";
import { type IsPinned, leanOnWalls, meetOtherModels, meetShapes } from "./mass-contacts.ts";
import { listMasses, MassProxies } from "./mass-proxies.ts";
import { Rows } from "./rows.ts";
import { contactsOfVertices, pressOnMasses, pressOnVertices, standMassesOnCells } from "./sand-on-discs.ts";
import { bodiesNearCells, pressOnBody, standOnCells } from "./sand-on-shapes.ts";
import { ShapeProxies } from "./shape-proxies.ts";
import { Squeezes } from "./squeezes.ts";

export interface Solved {
  /** Only if they were asked for. */
  readonly meetings: readonly Meeting[];
  /** The shapes near water that remove what they touch. */
  readonly killers: ReadonlySet<number>;
  /** Call it once the shapes have moved, so that none has passed over a vertex. */
  readonly afterShapes: () => void;
}

const UNCOUPLED: Solved = { meetings: [], killers: new Set(), afterShapes: () => {} };

/**
 * Moves the vertices, the water and the masses, and leaves on each shape the force that they gave it. `addedMasses`
 * are the kilograms of inertia, with no weight, that the air gives bodies for this step.
 */
export function solveCoupled(
  matters: Matters,
  coupling: Coupling,
  joints: readonly RowJoint[],
  addedMasses: ReadonlyMap<Body, number>,
  findsMeetings: boolean,
  context: StepContext,
): Solved {
  const { springModels } = matters;
  const { solver } = matters.vertices;
  const rigid = matters.rigid.solver;
  const { settings } = context;
  const seconds = stepSeconds(settings);
  const gravity = gravityOf(settings);
  const fields = coupling.fields();
  const sorts =
    springModels.solvers.size + fields.length + joints.length + Math.sign(rigid.structure.parts.size);
  if (solver.count + addedMasses.size === 0 && sorts < 2) {
    springModels.advance(context);
    if (coupling.forces.size > 0) coupling.forces = new Map();
    coupling.tangles.clear();
    return UNCOUPLED;
  }

  for (const field of fields) field.gravity = weightIn(field.entity, settings);
  const before = listMasses(springModels.solvers.values(), seconds, gravity);
  for (const field of fields) pressOnMasses(field, before, seconds);
  springModels.advance(context);
  const nearCells = fields.map((field) => bodiesNearCells(field, rigid, seconds));
  const carried = new Map(addedMasses);
  for (const [index, field] of fields.entries()) {
    for (const near of nearCells[index]) {
      const kilograms = pressOnBody(field, rigid, near, seconds);
      carried.set(near.body, (carried.get(near.body) ?? 0) + kilograms);
    }
  }

  const { proxies } = solver;
  const velocities = findsMeetings && solver.count > 0 ? solver.velocities.slice() : undefined;
  const bounds =
    solver.count > 0 &&
    solver.beginStep(context, (forces) => {
      for (const field of fields) pressOnVertices(field, coupling.vertexCopies, forces, seconds);
    });
  proxies.clear(rigid.structure.bodies.size + 1 + before.length);
  coupling.tangles.beginStep(settings);
  const squeezes = new Squeezes(coupling.squeezedMasses, seconds);
  const isPressed: IsActive = (binding) => isActive(context.keys, binding);
  const shapes = new ShapeProxies(rigid, proxies, gravity, seconds, isPressed, squeezes);
  const masses = new MassProxies(before, proxies, seconds);
  const holders = new Holders(rigid, shapes);
  for (const [body, kilograms] of carried) shapes.addMass(body, kilograms);
  if (bounds) {
    shapes.addBodiesWithin(bounds);
    masses.addDiscsWithin(bounds);
    endJointsOnProxies(matters, shapes, masses, holders);
  }

  const rows = new Rows(proxies, solver.tangles, coupling.forces, coupling.embeddings, findsMeetings);
  for (const [index, field] of fields.entries()) {
    for (const near of nearCells[index]) standOnCells(field, rigid, near, holders, rows, seconds);
    standMassesOnCells(field, masses, holders, rows, seconds);
  }
  if (masses.all.length > 0) {
    const pins = new MultiMap<number | null, number | null>();
    for (const { joint, law } of joints) if (law.type === "point") pins.add(joint.a, joint.b);
    const isPinned: IsPinned = (model, other) => pins.get(model).has(other);
    meetShapes(masses, rigid, holders, rows, isPinned, seconds);
    meetOtherModels(masses, rows, isPinned);
    for (const rowJoint of joints) {
      addJointRows(rowJoint, masses, rigid, holders, rows);
      const { joint } = rowJoint;
      if (joint.kind === "spring" && joint.b !== null && rigid.structure.parts.has(joint.b))
        shapes.addSpring(joint.b, joint.stiffness);
    }
    masses.copyStiffModels(rows);
    leanOnWalls(masses, holders, rows);
  }

  if (bounds) {
    const contacts = fields.flatMap((field) =>
      contactsOfVertices(field, coupling.vertexCopies, holders, seconds),
    );
    solver.finishStep(settings, contacts, () => shapes.copyIslands());
  } else if (rows.count > 0) {
    shapes.copyIslands();
    proxies.solveAlone(seconds);
  }
  coupling.forces = rows.forces();
  coupling.embeddings = rows.embeddings;
  shapes.applyImpulses();
  shapes.noteSqueezes();
  coupling.squeezedMasses = squeezes.next;
  masses.applyMoves();
  const ofVertices = (velocities ? solver.contacts(velocities) : []).map(
    ({ island: _island, ...contact }): Meeting => ({
      ...contact,
      other: contact.other === GROUND_ID >>> 0 ? null : contact.other,
      isTouching: true,
    }),
  );
  const afterShapes = (): void => {
    shapes.followBodies();
    if (bounds) {
      solver.keepOutsideProxies();
      solver.rest(settings);
    }
    coupling.tangles.endStep(fields, context);
  };
  return { meetings: [...rows.meetings(), ...ofVertices], killers: shapes.killers, afterShapes };
}

/** Ends the vertices' joints on their shapes and masses. One whose mass is gone holds on where it is. */
function endJointsOnProxies(
  { vertices: { solver }, springModels }: Matters,
  shapes: ShapeProxies,
  masses: MassProxies,
  holders: Holders,
): void {
  const { proxyEnds, joints } = solver.status.rigging;
  for (const { joint, constraint } of proxyEnds) {
    const { a } = joints[joint];
    const owner = constraint.b as number;
    if (!springModels.solvers.has(owner)) {
      solver.endOnProxy(joint, ...shapes.holdOf(owner, constraint.anchorB ?? ORIGIN));
      if (constraint.kind === "spring") shapes.addSpring(owner, solver.joints.at(joint).solvedStiffness);
      continue;
    }
    const mass = masses.find(owner, constraint.massB);
    if (mass) solver.endOnProxy(joint, masses.holderOf(mass).proxy, ORIGIN);
    else
      solver.endOnProxy(joint, holders.background.proxy, [
        solver.positions[2 * a],
        solver.positions[2 * a + 1],
      ]);
  }
}
