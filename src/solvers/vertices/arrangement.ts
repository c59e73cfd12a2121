// Where each object's vertices and rods lie in the kernel. To the kernel a stick is a rod, and water is vertices.
import { constants } from "#generated/vertices-kernel";
import { DisjointSets } from "../../base/disjoint-sets.ts";
import { PARTICLE_MASS } from "../../scene/kinds/water.ts";
import { type Chamber, findChambers } from "./chambers.ts";
import type { Sizes } from "./kernel.ts";
import type { Cluster, Placement } from "./placement.ts";
import { colorRods, findCrowded, type RodColoring, Treatment } from "./rod-colors.ts";
import { treatmentsOf } from "./treatments.ts";
import { trianglesOf } from "./triangles.ts";

export type { Cluster, Placement };

export const isCluster = (entity: { readonly kind: string }): entity is Cluster =>
  entity.kind === "vertexObject" || entity.kind === "water";

/** An edit makes a new one, so snapshots and frames can share it. */
export interface Arrangement extends RodColoring {
  readonly placements: ReadonlyMap<number, Placement>;
  /** The same, in the order of storage. */
  readonly ordered: readonly Placement[];
  readonly sizes: Sizes;
  /** The two vertices of every rod, counted through all objects. */
  readonly rodEnds: Uint32Array;
  /** For each vertex, the first of all that rods and sticks connect it to. */
  readonly components: Int32Array;
  /** For each vertex, whether its rods are solved twice in a solver substep. */
  readonly isCrowded: Uint8Array;
  /** For each vertex, the gain of its rods if they are soft or firm, and else 0. */
  readonly gains: Float32Array;
  readonly firmVertices: readonly number[];
  readonly chambers: ReadonlyMap<number, Chamber>;
}

export const pointsOf = (cluster: Cluster): Float64Array =>
  cluster.kind === "water" ? cluster.particles : cluster.vertices;

export const vertexMassOf = (cluster: Cluster): number =>
  cluster.kind === "water" ? PARTICLE_MASS : cluster.vertexMass;

export function arrange(clusters: readonly Cluster[], joints: number): Arrangement {
  let [vertices, particles, rods] = [0, 0, 0];
  const waterLast = [...clusters].sort((a, b) => Number(a.kind === "water") - Number(b.kind === "water"));
  const ordered = waterLast.map((object): Placement => {
    const vertexCount = pointsOf(object).length / 2;
    const rodCount = object.kind === "water" ? 0 : (object.rods.length + object.sticks.length) / 2;
    if (object.kind === "water") particles += vertexCount;
    vertices += vertexCount;
    rods += rodCount;
    return { object, firstVertex: vertices - vertexCount, vertexCount, firstRod: rods - rodCount, rodCount };
  });

  const rodEnds = new Uint32Array(2 * rods);
  const positions = new Float32Array(2 * vertices);
  for (const { object, firstVertex, firstRod, rodCount } of ordered) {
    if (object.kind === "water") continue;
    positions.set(object.vertices, 2 * firstVertex);
    rodEnds.set(object.rods, 2 * firstRod);
    rodEnds.set(object.sticks, 2 * firstRod + object.rods.length);
    for (let end = 2 * firstRod; end < 2 * (firstRod + rodCount); end++) rodEnds[end] += firstVertex;
  }
  const sets = new DisjointSets(vertices);
  for (let end = 0; end < rodEnds.length; end += 2) sets.join(rodEnds[end], rodEnds[end + 1]);
  const components = new Int32Array(vertices).map((_, vertex) => sets.find(vertex));
  const { treatments, gains, firmVertices } = treatmentsOf(
    ordered,
    findCrowded(rodEnds, positions, components),
  );
  const coloring = colorRods(rodEnds, treatments);
  const { colorStarts, softColors, firmColors } = coloring;
  const colors = colorStarts.length - 1;
  const chambers = findChambers(ordered, positions);
  return {
    ...coloring,
    placements: new Map(ordered.map((placement) => [placement.object.id, placement])),
    ordered,
    rodEnds,
    components,
    isCrowded: treatments.map((treatment) => Number(treatment === Treatment.crowded)),
    gains,
    firmVertices,
    chambers,
    sizes: {
      vertices,
      particles,
      joints,
      colors,
      rodBlocks: colorStarts[colors],
      materialBlocks: colorStarts[colors] - colorStarts[colors - softColors.length - firmColors.length],
      firmVertices: firmVertices.length,
      triangles: ordered.reduce((sum, placement) => sum + trianglesOf(placement).leastAreas.length, 0),
      chambers: chambers.size,
      chamberEdges: [...chambers.values()].reduce((sum, { rods }) => sum + rods.length, 0),
    },
  };
}

/** The placement that a vertex belongs to. */
export function ownerOf({ ordered }: Arrangement, vertex: number): Placement {
  let [low, high] = [0, ordered.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (ordered[middle].firstVertex <= vertex) low = middle;
    else high = middle - 1;
  }
  return ordered[low];
}

/** Vertices of one group do not collide: all water, and connected vertices if they have rods. With sticks alone they do. */
export function groupsOf({ ordered, components, sizes }: Arrangement): Int32Array {
  const groups = new Int32Array(sizes.vertices).map((_, vertex) => vertex);
  groups.fill(constants.WATER_GROUP, sizes.vertices - sizes.particles);
  for (const { object, firstVertex } of ordered) {
    if (object.kind === "water") continue;
    for (const vertex of object.rods)
      groups[firstVertex + vertex] = components.length + components[firstVertex + vertex];
  }
  return groups;
}
