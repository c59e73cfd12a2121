// The small meshes of which masses, vertices, springs, joints and grains are made.
import {
  BoxGeometry,
  type Color,
  Curve,
  CylinderGeometry,
  IcosahedronGeometry,
  MeshStandardMaterial,
  type Object3D,
  OctahedronGeometry,
  SphereGeometry,
  TubeGeometry,
  Vector3,
} from "three";
import { clamp, TAU } from "../../base/math.ts";
import { Batch } from "./batch.ts";

const [COIL_TURNS, POINTS_PER_TURN] = [3, 8];
/** In radii of the coil. Its wire is round at this length. */
const [COIL_LENGTH, WIRE_RADIUS] = [6, 0.28];
const MOST_PIECES = 16;

class Helix extends Curve<Vector3> {
  // biome-ignore lint/complexity/noUselessConstructor: the base's constructor is protected.
  constructor() {
    super();
  }

  override getPoint(share: number, point = new Vector3()): Vector3 {
    const angle = TAU * COIL_TURNS * share;
    return point.set(Math.cos(angle), (share - 0.5) * COIL_LENGTH, Math.sin(angle));
  }
}

/** A spring is a row of short coils, as many as fit its rest length, so that all springs are wound alike. */
export function addCoil(
  kit: Kit,
  [x1, y1, x2, y2]: readonly number[],
  z: number,
  restLength: number,
  radius: number,
  color: Color,
): void {
  const pieces = clamp(Math.round(restLength / (COIL_LENGTH * radius)), 1, MOST_PIECES);
  const [dx, dy] = [(x2 - x1) / pieces, (y2 - y1) / pieces];
  for (let piece = 0.5; piece < pieces; piece++)
    kit.coils.add(x1 + piece * dx, y1 + piece * dy, z, dx, dy, radius, radius, color);
}

export function createKit(parent: Object3D) {
  const glossy = new MeshStandardMaterial({ roughness: 0.3 });
  const faceted = new MeshStandardMaterial({ roughness: 0.4, flatShading: true });
  const matte = new MeshStandardMaterial({ roughness: 0.9 });
  const wet = new MeshStandardMaterial({ roughness: 0.12, transparent: true, opacity: 0.8 });
  const bead = new IcosahedronGeometry(1, 0);
  // Normals that point from the middle make twenty faces shade as a ball does.
  bead.setAttribute("normal", bead.getAttribute("position").clone());
  const coil = new TubeGeometry(new Helix(), COIL_TURNS * POINTS_PER_TURN, WIRE_RADIUS, 4).scale(
    1,
    1 / COIL_LENGTH,
    1,
  );
  return {
    spheres: new Batch(parent, new SphereGeometry(1, 18, 12), glossy),
    /** Spheres, for when there are very many. */
    beads: new Batch(parent, bead, glossy),
    drops: new Batch(parent, bead, wet),
    octahedra: new Batch(parent, new OctahedronGeometry(1), faceted),
    rods: new Batch(parent, new CylinderGeometry(1, 1, 1, 5, 1, true), glossy),
    coils: new Batch(parent, coil, glossy),
    /** Cylinders along z, one deep. */
    pins: new Batch(parent, new CylinderGeometry(1, 1, 1, 20).rotateX(TAU / 4), glossy),
    cubes: new Batch(parent, new BoxGeometry(), matte),
  };
}

export type Kit = ReturnType<typeof createKit>;
