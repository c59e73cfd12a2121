// The coupled solve. Shapes and masses are copied into the vertex kernel as proxies, sand joins them as contacts and
// forces, and all is solved together in small steps. The real shapes and masses then follow their proxies.
import { ORIGIN } from "../../base/vector.ts";
import { gravityOf, stepSeconds } from "../../scene/settings.ts";
import type { Body } from "../../solvers/rigid/body.ts";
import type { StepContext } from "../matter.ts";
import type { Matters } from "../matters.ts";
import { ShapeProxies } from "../shape-proxies.ts";
import { Bonds } from "./bonds.ts";
import type { CellField } from "./cell-field.ts";
import { Holders } from "./holders.ts";
import { type IsPinned, leanOnWalls, meetOtherModels, meetShapes } from "./mass-contacts.ts";
import { addMassJoint } from "./mass-joints.ts";
import { listMasses, MassProxies } from "./mass-proxies.ts";
import { pressOnMasses, pressOnVertices, standMassesOnCells, touchesOfVertices } from "./sand-on-discs.ts";
import { bodiesNearCells, pressOnBody, standOnCells } from "./sand-on-shapes.ts";

export function solveCoupled(matters: Matters, context: StepContext): void {
  const { vertices, springModels, coupling } = matters;
  const [rigid, { solver }, { settings }] = [matters.rigid.solver, vertices, context];
  const [seconds, gravity] = [stepSeconds(settings), gravityOf(settings)];
  const fields = coupling.fields();
  const sorts =
    springModels.solvers.size + fields.length + coupling.joints.size + Math.sign(rigid.structure.parts.size);
  if (solver.count === 0 && sorts < 2) {
    springModels.advance(context);
    rigid.step(seconds);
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
  const shapes = new ShapeProxies(rigid, proxies, gravity, seconds);
  const masses = new MassProxies(before, proxies, seconds);
  const holders = new Holders(rigid, shapes);
  for (const [body, kilograms] of carried) shapes.lend(body, kilograms);
  if (bounds) {
    shapes.addBodiesWithin(bounds);
    masses.addDiscsWithin(bounds);
    tieVertices(matters, shapes, masses, holders);
  }

  const bonds = new Bonds(proxies, coupling.forces, context.wantsContactEvents);
  for (const [index, field] of fields.entries()) {
    for (const near of nearCells[index]) standOnCells(field, rigid, near, holders, bonds, seconds);
    standMassesOnCells(field, masses, holders, bonds, seconds);
  }
  if (masses.all.length > 0) {
    const joints = [...coupling.joints.values()];
    const isPinned: IsPinned = (model, other) =>
      joints.some(({ kind, a, b }) => kind === "massPin" && a === model && b === other);
    meetShapes(masses, rigid, holders, bonds, isPinned, seconds);
    meetOtherModels(masses, bonds, isPinned);
    for (const joint of joints) addMassJoint(joint, masses, rigid, holders, bonds);
    leanOnWalls(masses, holders, bonds);
  }

  if (bounds) {
    const touches = fields.flatMap((field) => touchesOfVertices(field, solver, holders, seconds));
    solver.finishStep(settings, () => {
      for (const touch of touches) proxies.addTouch(touch);
      shapes.tieTouchedBodies();
    });
  } else if (bonds.count > 0) {
    shapes.tieTouchedBodies();
    proxies.solveAlone(seconds);
  }
  coupling.keep(bonds, context);
  shapes.applyImpulses();
  masses.applyMoves();
  if (velocities) vertices.emitCollisions(context, velocities);
  coupling.notePoses();
  rigid.step(seconds);
  if (bounds) vertices.settle(context, shapes.killers);
}

/** Ends the vertices' pins and springs on their shapes and masses. One whose mass is gone holds on where it is. */
function tieVertices(
  { vertices: { solver }, springModels }: Matters,
  shapes: ShapeProxies,
  masses: MassProxies,
  holders: Holders,
): void {
  const { shapeTies, ties } = solver.status.rigging;
  for (const { tie, shape: owner, anchor } of shapeTies) {
    const { constraint, a } = ties[tie];
    if (!springModels.solvers.has(owner) || !("massB" in constraint)) {
      solver.tieToProxy(tie, ...shapes.holdOf(owner, anchor));
      continue;
    }
    const mass = masses.find(owner, constraint.massB);
    if (mass) solver.tieToProxy(tie, masses.holderOf(mass).proxy, ORIGIN);
    else
      solver.tieToProxy(tie, holders.background.proxy, [
        solver.positions[2 * a],
        solver.positions[2 * a + 1],
      ]);
  }
}
