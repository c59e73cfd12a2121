import { add, distance, scale, subtract, type Vector } from "../../../base/vector.ts";
import { headingOf, type Path } from "../../marks.ts";

/** A link's thickness, as a share of its length. */
const THICKNESS = 0.3;
const MOST_LINKS = 500;

/** Points at equal distances along a path, about `spacing` apart, from one end to the other. */
export function pinsAlong(path: Path, spacing: number): Vector[] {
  const lengths = path.slice(1).map((point, index) => distance(path[index], point));
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const count = Math.min(Math.round(total / spacing), MOST_LINKS);
  let [stretch, before] = [0, 0];
  return Array.from({ length: count > 0 ? count + 1 : 0 }, (_, pin) => {
    const along = (total * pin) / count;
    while (stretch < lengths.length - 1 && before + lengths[stretch] < along) before += lengths[stretch++];
    return add(
      path[stretch],
      scale(subtract(path[stretch + 1], path[stretch]), (along - before) / (lengths[stretch] || 1)),
    );
  });
}

interface ChainOptions {
  /** What each end is hinged to: a shape, `null` for the background, or nothing. */
  readonly holders: readonly [number | null | undefined, number | null | undefined];
  /** An id that no entity has, nor any after it. */
  readonly firstId: number;
  readonly link: object;
  readonly hinge: object;
}

/** Boxes from pin to pin, with a hinge at each pin. */
export function chainOf(pins: readonly Vector[], { holders, firstId, link, hinge }: ChainOptions): object[] {
  const links = pins.slice(1).map((to, index) => {
    const [from, length] = [pins[index], distance(pins[index], to)];
    return {
      ...link,
      id: firstId + index,
      kind: "box",
      position: scale(add(from, to), 0.5),
      angle: headingOf(from, to),
      size: [length, THICKNESS * length],
    };
  });
  const sides = [holders[0], ...links.map(({ id }) => id), holders[1]];
  const hinges = pins.map((at, index) => ({
    ...hinge,
    kind: "hinge",
    a: sides[index + 1],
    b: sides[index],
    at,
    size: links[0].size[1],
  }));
  return [...links, ...hinges.filter(({ a, b }) => a !== undefined && b !== undefined)];
}
