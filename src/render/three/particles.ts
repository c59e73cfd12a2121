// Masses, vertices and water, with their springs and rods.

import { Color } from "three";
import { clamp } from "../../base/math.ts";
import { isJoint } from "../../scene/kinds/joints.ts";
import { VERTEX_DIAMETER, vertexObject } from "../../scene/kinds/vertex-object.ts";
import type { Frame } from "../../world/frame.ts";
import { pointsOfFitting } from "../../world/joints/picture.ts";
import type { SpringModelPicture } from "../../world/matter/masses/picture.ts";
import type { VertexPicture } from "../../world/matter/vertices/picture.ts";
import { FIXED_COLOR, STRAIN_COLORS, strainLevel } from "../paint-spring-model.ts";
import { toColor } from "./batch.ts";
import type { Depths } from "./depths.ts";
import { addCoil, type Kit } from "./kit.ts";

/** Shaded spheres, or octahedra whose volume follows the mass. */
export type Style = "spheres" | "poly";

/** Past these counts the detail would not be seen, and would only cost time. */
const [MOST_SPHERES, MOST_COILS, MOST_RODS] = [2000, 500, 50_000];
/** Model units. */
const [COIL_RADIUS, SPRING_RADIUS, UNIT_OCTAHEDRON] = [1.8, 0.7, 5];
/** Metres. Drops are larger than their spacing, so that they merge. */
const [ROD_RADIUS, DROP_RADIUS] = [0.016, 0.085];
/** Of an octahedron, in those of the usual mass. */
const [SMALLEST_SIZE, LARGEST_SIZE] = [0.4, 6];

const strainColors = STRAIN_COLORS.map((color) => new Color(color));

const octahedronSize = (mass: number): number => clamp(Math.cbrt(mass), SMALLEST_SIZE, LARGEST_SIZE);

export function addSpringModels(kit: Kit, picture: SpringModelPicture, depths: Depths, style: Style): void {
  for (const [place, { model, radii, isFixed }] of picture.layout.entries()) {
    const [positions, unit, z] = [
      picture.positions[place],
      model.metresPerUnit,
      depths.of(model.layers).middle,
    ];
    const colors = [toColor(model.color), toColor(FIXED_COLOR)];
    const spheres = radii.length > MOST_SPHERES ? kit.beads : kit.spheres;
    for (const [mass, radius] of radii.entries()) {
      const [x, y, color] = [positions[2 * mass], positions[2 * mass + 1], colors[isFixed[mass]]];
      if (style === "spheres") spheres.ball(x, y, z, radius * unit, color);
      else kit.octahedra.ball(x, y, z, UNIT_OCTAHEDRON * octahedronSize(model.masses[mass]) * unit, color);
    }
    const count = model.showSprings ? model.restLengths.length : 0;
    const hasCoils = style === "spheres" && count <= MOST_COILS;
    for (let spring = 0; spring < count; spring++) {
      const [a, b] = [2 * model.springs[2 * spring], 2 * model.springs[2 * spring + 1]];
      const [x1, y1, x2, y2] = [positions[a], positions[a + 1], positions[b], positions[b + 1]];
      const color = strainColors[strainLevel(model, spring, Math.hypot(x2 - x1, y2 - y1))];
      if (hasCoils)
        addCoil(kit, [x1, y1, x2, y2], z, model.restLengths[spring] * unit, COIL_RADIUS * unit, color);
      else kit.rods.link(x1, y1, x2, y2, z, SPRING_RADIUS * unit, color);
    }
  }
}

export function addVertices(
  kit: Kit,
  { layout, positions }: VertexPicture,
  depths: Depths,
  style: Style,
): void {
  const spheres = positions.length / 2 > MOST_SPHERES ? kit.beads : kit.spheres;
  const usualMass = vertexObject.properties.vertexMass.default as number;
  for (const object of layout.objects) {
    const { middle, thickness } = depths.of(object.layers);
    const [color, rodColor] = [toColor(object.color), toColor(object.color, 0.7)];
    const size =
      0.6 *
      VERTEX_DIAMETER *
      (object.vertexMass < Infinity ? octahedronSize(object.vertexMass / usualMass) : 1);
    for (let vertex = object.firstVertex; vertex < object.firstVertex + object.vertexCount; vertex++) {
      const [x, y] = [positions[2 * vertex], positions[2 * vertex + 1]];
      if (object.isWater) kit.drops.add(x, y, middle, 0, DROP_RADIUS, DROP_RADIUS, thickness / 2, color);
      else if (style === "poly") kit.octahedra.ball(x, y, middle, size, color);
      else spheres.ball(x, y, middle, VERTEX_DIAMETER / 2, color);
    }
    if (layout.rodEnds.length / 2 > MOST_RODS) continue;
    for (let rod = object.firstRod; rod < object.firstRod + object.rodCount; rod++) {
      const [a, b] = [2 * layout.rodEnds[2 * rod], 2 * layout.rodEnds[2 * rod + 1]];
      kit.rods.link(
        positions[a],
        positions[a + 1],
        positions[b],
        positions[b + 1],
        middle,
        ROD_RADIUS,
        rodColor,
      );
    }
  }
}

/** The joints that hold a vertex or a mass. */
export function addFittings(kit: Kit, { joints, vertices, springModels }: Frame, depths: Depths): void {
  if (joints.layout.length === 0) return;
  const holders = [...vertices.layout.objects, ...springModels.layout.map(({ model }) => model)];
  const layersOf = new Map<number | null, number>(holders.map(({ id, layers }) => [id, layers]));
  for (const [place, joint] of joints.layout.entries()) {
    if (!isJoint(joint)) continue;
    const [[x1, y1], [x2, y2]] = pointsOfFitting(joints, place);
    const z = depths.of(layersOf.get(joint.a) ?? layersOf.get(joint.b) ?? 1).middle;
    const color = toColor(joint.color);
    if (joint.kind === "spring" && joints.layout.length <= MOST_COILS)
      addCoil(kit, [x1, y1, x2, y2], z, joint.length ?? 0, 2 * ROD_RADIUS, color);
    else kit.rods.link(x1, y1, x2, y2, z, ROD_RADIUS, color);
  }
}
