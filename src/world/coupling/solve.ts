// The coupled solve. Shapes and masses are copied into the vertex kernel as proxies, sand joins them as contacts and
// forces, and all is solved together in solver substeps. The real shapes and masses then follow their proxies.
import { ORIGIN } from "../../base/vector.ts";
import { gravityOf, stepSeconds } from "../../scene/settings.ts";
import type { Body } from "../../solvers/rigid/body.ts";
import { isActive } from "../keys.ts";
import type { StepContext } from "../matter/matter.ts";
import type { Matters } from "../subsystems.ts";
import type { CellField } from "./cell-field.ts";
import { Holders } from "./holders.ts";
import { type IsPinned, leanOnWalls, meetOtherModels, meetShapes } from "./mass-contacts.ts";
import { addMassJoint } from "./mass-joints.ts";
import { listMasses, MassProxies } from "./mass-proxies.ts";
import { Rows } from "./rows.ts";
import { contactsOfVertices, pressOnMasses, pressOnVertices, standMassesOnCells } from "./sand-on-discs.ts";
import { bodiesNearCells, pressOnBody, standOnCells } from "./sand-on-shapes.ts";
import { ShapeProxies } from "./shape-proxies.ts";

export function solveCoupled(matters: Matters, context: StepContext): void {
  const { vertices, springModels, coupling } = matters;
  const [rigid, { solver }, { settings }] = [matters.rigid.solver, vertices, context];
  const [seconds, gravity] = [stepSeconds(settings), gravityOf(settings)];
  const fields = coupling.fields();
  const sorts =
    springModels.solvers.size + fields.length + coupling.joints.size + Math.sign(rigid.structure.parts.size);
  if (solver.count === 0 && sorts < 2) {
    springModels.advance(context);
    matters.rigid.solve(context);
    coupling.keep(undefined, context);
    return;
  }

  // Cells always fall toward the bottom of their grid, and weigh by the part of gravity that points there.
  const weightIn = ({ entity }: CellField): number => (entity.gravity ? Math.max(0, -gravity[1]) : 0);
  const before = listMasses(springModels.solvers.values());
  for (const field of fields) pressOnMasses(field, before, weightIn(field), seconds);
  springModels.advance(context);
  const nearCells = fields.map((field) => bodiesNearCells(field, rigid, seconds));
  const carried = new Map<Body, number>();
  for (const [index, field] of fields.entries()) {
    for (const near of nearCells[index]) {
      const kilograms = pressOnBody(field, rigid, near, weightIn(field), seconds);
      carried.set(near.body, (carried.get(near.body) ?? 0) + kilograms);
    }
  }

  const { proxies } = solver;
  const velocities = context.wantsContactEvents && solver.count > 0 ? solver.velocities.slice() : undefined;
  const bounds =
    solver.count > 0 &&
    solver.beginStep(vertices.conditions(context), (forces) => {
      for (const field of fields) pressOnVertices(field, solver, forces, weightIn(field), seconds);
    });
  proxies.clear(rigid.structure.bodies.size + 1 + before.length);
  const shapes = new ShapeProxies(rigid, proxies, gravity, seconds, (binding) =>
    isActive(context.keys, binding),
  );
  const masses = new MassProxies(before, proxies, seconds);
  const holders = new Holders(rigid, shapes);
  for (const [body, kilograms] of carried) shapes.addMass(body, kilograms);
  if (bounds) {
    shapes.addBodiesWithin(bounds);
    masses.addDiscsWithin(bounds);
    endJointsOnProxies(matters, shapes, masses, holders);
  }

  const rows = new Rows(proxies, coupling.forces, context.wantsContactEvents);
  for (const [index, field] of fields.entries()) {
    for (const near of nearCells[index]) standOnCells(field, rigid, near, holders, rows, seconds);
    standMassesOnCells(field, masses, holders, rows, seconds);
  }
  if (masses.all.length > 0) {
    const joints = [...coupling.joints.values()];
    const isPinned: IsPinned = (model, other) =>
      joints.some(({ kind, a, b }) => kind === "massPin" && a === model && b === other);
    meetShapes(masses, rigid, holders, rows, isPinned, seconds);
    meetOtherModels(masses, rows, isPinned);
    for (const joint of joints) addMassJoint(joint, masses, rigid, holders, rows);
    leanOnWalls(masses, holders, rows);
  }

  if (bounds) {
    const contacts = fields.flatMap((field) => contactsOfVertices(field, solver, holders, seconds));
    solver.finishStep(settings, () => {
      for (const contact of contacts) proxies.addContact(contact);
      shapes.copyIslands();
    });
  } else if (rows.count > 0) {
    shapes.copyIslands();
    proxies.solveAlone(seconds);
  }
  coupling.keep(rows, context);
  shapes.applyImpulses();
  masses.applyMoves();
  if (velocities) vertices.emitCollisions(context, velocities);
  coupling.notePoses();
  matters.rigid.solve(context);
  if (bounds) vertices.settle(context, shapes.killers);
}

/** Ends the vertices' pins and springs on their shapes and masses. One whose mass is gone holds on where it is. */
function endJointsOnProxies(
  { vertices: { solver }, springModels }: Matters,
  shapes: ShapeProxies,
  masses: MassProxies,
  holders: Holders,
): void {
  const { proxyEnds, joints } = solver.status.rigging;
  for (const { joint, shape: owner, anchor } of proxyEnds) {
    const { constraint, a } = joints[joint];
    if (!springModels.solvers.has(owner) || !("massB" in constraint)) {
      solver.endOnProxy(joint, ...shapes.holdOf(owner, anchor));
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
