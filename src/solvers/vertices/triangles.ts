// The triangles of soft and yielding objects; see kernels/vertices/triangles.ts.
import { layouts } from "#generated/vertices-kernel";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import type { VertexKernel } from "./kernel.ts";
import type { Placement } from "./placement.ts";
import { isStretchy } from "./treatments.ts";

/** The share of its area at rest that a triangle keeps. */
const LEAST_SHARE = 0.5;
/** One that yields keeps more, so that clay spreads and is not crushed like foam. */
const LEAST_YIELDING_SHARE = 0.85;
/** A vertex with more links is a hub. Its triangles are many and thin, and are left out. */
const MOST_LINKS = 16;
/** The doubled area over the longest side squared. A flatter triangle has no clear side. */
const LEAST_PLUMPNESS = 0.1;

const TRIANGLE_WORDS = layouts.Triangle.bytes / 4;

export interface Triangles {
  /** Three vertices for each, counter-clockwise and counted within the object. */
  readonly corners: Uint32Array;
  /** m², doubled. */
  readonly leastAreas: Float32Array;
}

/** Any three vertices that are linked to each other. Which they are does not depend on how the object is bent. */
function findTriangles({
  vertices,
  rods,
  rodLengths,
  sticks,
  stickLengths,
  yieldForce,
}: VertexObject): Triangles {
  const leastShare = yieldForce < Infinity ? LEAST_YIELDING_SHARE : LEAST_SHARE;
  const laterLinks = Array.from({ length: vertices.length / 2 }, () => new Map<number, number>());
  for (const [ends, lengths] of [
    [rods, rodLengths],
    [sticks, stickLengths],
  ])
    for (const [link, length] of lengths.entries()) {
      const [a, b] = ends.subarray(2 * link, 2 * link + 2);
      laterLinks[Math.min(a, b)].set(Math.max(a, b), length);
    }
  const offset = (from: number, to: number, axis: number): number =>
    vertices[2 * to + axis] - vertices[2 * from + axis];
  const corners: number[] = [];
  const leastAreas: number[] = [];
  for (const [a, links] of laterLinks.entries()) {
    if (links.size > MOST_LINKS) continue;
    for (const [b, ab] of links)
      for (const [c, ac] of links) {
        const bc = laterLinks[b].get(c);
        if (bc === undefined) continue;
        // Heron's formula, doubled.
        const area = Math.sqrt((ab + ac + bc) * (ab + ac - bc) * (ab - ac + bc) * (ac + bc - ab)) / 2;
        const longest = Math.max(ab, ac, bc);
        if (!(area > LEAST_PLUMPNESS * longest * longest)) continue;
        const turn = offset(a, b, 0) * offset(a, c, 1) - offset(a, b, 1) * offset(a, c, 0);
        corners.push(a, turn < 0 ? c : b, turn < 0 ? b : c);
        leastAreas.push(leastShare * area);
      }
  }
  return { corners: new Uint32Array(corners), leastAreas: new Float32Array(leastAreas) };
}

const NO_TRIANGLES: Triangles = { corners: new Uint32Array(), leastAreas: new Float32Array() };
/** By the array of vertices, which an object keeps until it is edited. */
const known = new WeakMap<
  Float64Array,
  { readonly sources: readonly unknown[]; readonly triangles: Triangles }
>();

export function trianglesOf({ object }: Placement): Triangles {
  if (object.kind === "water" || object.vertexMass === Infinity || !isStretchy(object)) return NO_TRIANGLES;
  const sources = [object.rods, object.rodLengths, object.sticks, object.stickLengths, object.yieldForce];
  const kept = known.get(object.vertices);
  const triangles = kept?.sources.every((source, place) => source === sources[place])
    ? kept.triangles
    : findTriangles(object);
  known.set(object.vertices, { sources, triangles });
  return triangles;
}

export function uploadTriangles(kernel: VertexKernel, ordered: readonly Placement[]): void {
  const integers = kernel.integers("triangles", TRIANGLE_WORDS * kernel.state.triangleCount);
  const floats = kernel.floats("triangles", TRIANGLE_WORDS * kernel.state.triangleCount);
  let word = 0;
  for (const placement of ordered) {
    const { corners, leastAreas } = trianglesOf(placement);
    for (const [triangle, leastArea] of leastAreas.entries()) {
      for (let corner = 0; corner < 3; corner++)
        integers[word++] = placement.firstVertex + corners[3 * triangle + corner];
      floats[word++] = leastArea;
    }
  }
}
