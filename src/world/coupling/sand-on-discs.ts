// What a sand grid does to vertices, water particles and masses.
import { constants, layouts } from "#generated/coupling-kernel";
import { frictionBetween } from "../../scene/friction.ts";
import { type Placement, vertexMassOf } from "../../solvers/vertices/arrangement.ts";
import type { Forces } from "../../solvers/vertices/forces.ts";
import type { FaceContact } from "../../solvers/vertices/proxies.ts";
import { CELL_FRICTION, type CellField } from "./cell-field.ts";
import { copyMasses, selectMass } from "./disc-copies.ts";
import type { Holders } from "./holders.ts";
import { recoveryForceOf } from "./mass-contacts.ts";
import { MASS_FRICTION, type Mass, type MassProxies } from "./mass-proxies.ts";
import { type Rows, rowKey } from "./rows.ts";
import { openingsOf } from "./skins.ts";
import type { VertexCopies } from "./vertex-copies.ts";

/** A vertex's own friction is that of a mass. */
const DISC_FRICTION = frictionBetween(MASS_FRICTION, CELL_FRICTION);

/** Discs whose faces are found in one call, so that a million vertices need no more room for them than these. */
const BATCH_DISCS = 512;
const BATCH_BYTES = BATCH_DISCS * constants.FACES_PER_DISC * layouts.Face.bytes;

const NO_OPENINGS = new Int32Array();

const canMove = ({ object }: Placement): boolean => vertexMassOf(object) < Infinity;

const isMassMovedBy = (field: CellField, { solver, mass }: Mass): boolean =>
  (solver.model.layers & field.entity.layers) !== 0 && mass < Infinity;

export function pressOnVertices(
  field: CellField,
  copies: VertexCopies,
  forces: Forces,
  seconds: number,
): void {
  const [{ kernel }, cells] = [field, field.use()];
  for (const placement of copies.near(field, seconds).filter(canMove)) {
    const { object, rodCount } = placement;
    const skin = object.kind !== "water" && rodCount > 0 ? openingsOf(object) : NO_OPENINGS;
    const room = kernel.scratch(skin.byteLength);
    kernel.words.set(skin, room / 4);
    cells.pressOnDiscs(copies.select(placement), room, skin.byteLength / layouts.Opening.bytes, seconds);
    const { floats } = kernel;
    const found = kernel.discs.forces / 4;
    const { firstVertex, vertexCount } = placement;
    for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
      const x = floats[found + 2 * vertex];
      const y = floats[found + 2 * vertex + 1];
      if (x !== 0 || y !== 0) forces.pushSteadily(vertex, x, y);
    }
  }
}

export function pressOnMasses(field: CellField, masses: readonly Mass[], seconds: number): void {
  const [{ kernel }, cells] = [field, field.use()];
  copyMasses(kernel, masses);
  const [{ floats, discs }, found] = [kernel, kernel.discs.forces / 4];
  for (let place = 0; place < masses.length; place++) {
    const mass = masses[place];
    if (!isMassMovedBy(field, mass)) continue;
    discs.isWettable = Number(mass.solver.model.collideWater);
    cells.pressOnDiscs(selectMass(kernel, place, mass), 0, 0, seconds);
    const x = floats[found + 2 * place];
    const y = floats[found + 2 * place + 1];
    if (x !== 0 || y !== 0) mass.solver.applyForce(mass.index, [x, y], seconds);
  }
}

export function contactsOfVertices(
  field: CellField,
  copies: VertexCopies,
  holders: Holders,
  seconds: number,
): FaceContact[] {
  const [{ kernel }, cells] = [field, field.use()];
  const faces = kernel.scratch(BATCH_BYTES);
  const contacts: FaceContact[] = [];
  for (const placement of copies.near(field, seconds).filter(canMove)) {
    const discs = copies.select(placement);
    const isWater = placement.object.kind === "water";
    for (let { first, end } = kernel.discs; first < end; first += BATCH_DISCS) {
      kernel.discs.first = first;
      kernel.discs.end = Math.min(end, first + BATCH_DISCS);
      const count = cells.findFacesOfDiscs(faces, discs, seconds);
      for (let index = 0; index < count; index++) {
        const face = kernel.faceAt(faces, index);
        contacts.push({
          vertex: face.source,
          proxy: holders.under(field, face).proxy,
          owner: field.entity.id,
          normalX: face.normalX,
          normalY: face.normalY,
          gap: face.gap,
          friction: isWater ? 0 : DISC_FRICTION,
          mostForce: isWater ? Infinity : face.strength,
          // Powder appears amid water as it sinks. Counted as a wall, it would add a sudden pressure.
          wallShare: face.strength === Infinity ? 1 : 0,
        });
      }
    }
  }
  return contacts;
}

export function standMassesOnCells(
  field: CellField,
  masses: MassProxies,
  holders: Holders,
  rows: Rows,
  seconds: number,
): void {
  const [{ kernel }, cells] = [field, field.use()];
  // The springs may speed a mass up during the step, and the kernel looks as far as the velocity that it is given.
  const discs = masses.all.map(({ position, travel, radius, mass }) => ({
    position,
    velocity: [travel / seconds, 0] as const,
    radius,
    mass,
  }));
  const faces = copyMasses(kernel, discs, BATCH_BYTES);
  for (let place = 0; place < discs.length; place++) {
    const mass = masses.all[place];
    if (!isMassMovedBy(field, mass)) continue;
    const count = cells.findFacesOfDiscs(faces, selectMass(kernel, place, mass), seconds);
    for (let index = 0; index < count; index++) {
      const face = kernel.faceAt(faces, index);
      const { id } = mass.solver.model;
      const plain = {
        key: rowKey(mass.id, field.entity.id, index),
        other: field.entity.id,
        radius: mass.radius,
        x: mass.position[0],
        y: mass.position[1],
        normalX: face.normalX,
        normalY: face.normalY,
        gap: face.gap,
        friction: DISC_FRICTION,
        strength: face.strength,
        recoveryForce: recoveryForceOf(face.gap, mass.mass, Infinity),
      };
      const row = face.strength === Infinity ? rows.steered(id, plain) : plain;
      if (row)
        rows.add(
          id,
          holders.under(field, face),
          masses.holderOf(mass),
          rows.recovering(id, mass.modelMass, row),
        );
    }
  }
}
