// Random shapes, joints and restitutions, with no motor, against the laws that every such scene must keep.
import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { FREE_SPACE, runFor, worldOf } from "../support/measure.ts";

const SEEDS = Array.from({ length: 30 }, (_, index) => index + 1);
const SHAPES = 6;

/** Shapes in cells of their own, which fly at the middle. With `side` −1 it is the mirror image. */
function sceneOf(seed, side = 1) {
  const random = new Random(seed);
  const between = (least, most) => random.between(least, most);
  const pick = (choices) => choices[Math.floor(between(0, choices.length))];
  const point = (x, y) => [side * x, y];
  const shapes = Array.from({ length: SHAPES }, (_, index) => {
    const [x, y] = [1.3 * (index % 3) - 1.3, 1 + 1.3 * Math.floor(index / 3)];
    const corners = pick([3, 5, 6]);
    const ring = Array.from({ length: corners }, (_, corner) => {
      const [radius, angle] = [between(0.3, 0.5), (2 * Math.PI * corner) / corners];
      return point(radius * Math.cos(angle), radius * Math.sin(angle));
    });
    const form = pick([
      { kind: "circle", radius: between(0.2, 0.5) },
      { kind: "box", size: [between(0.2, 0.8), between(0.2, 0.8)] },
      { kind: "polygon", rings: [ring] },
    ]);
    return {
      ...form,
      id: index + 1,
      position: point(x, y),
      angle: side * between(-3, 3),
      velocity: point(between(-1, 1) - 1.5 * x, between(-1, 1) - 1.5 * (y - 1.65)),
      spin: side * between(-3, 3),
      density: between(1, 8),
      friction: pick([0, between(0, 1)]),
      restitution: pick([0, 1, between(0, 1), between(0, 1)]),
    };
  });
  const joints = [0, 3].flatMap((index) => {
    const [a, b] = [shapes[index], shapes[index + 1]];
    const at = a.position.map((coordinate, axis) => (coordinate + b.position[axis]) / 2);
    const ends = { atA: a.position, atB: b.position };
    const joint = pick([
      { kind: "hinge", at },
      { kind: "slider", at, axis: side > 0 ? between(0, 3) : Math.PI - between(0, 3) },
      { kind: "fixjoint", at },
      { kind: "rope", ...ends },
      { kind: "spring", ...ends, stiffness: between(10, 200) },
      undefined,
    ]);
    return joint ? [{ ...joint, id: 10 + index, a: a.id, b: b.id }] : [];
  });
  return [...shapes, ...joints];
}

/** About the origin, and the sum of the sizes of its terms. */
function angularMomentumOf(world) {
  const { structure, states } = world.subsystems.rigid.solver;
  const terms = [...structure.bodies.values()].flatMap((body) => {
    const { position, velocity, spin } = states.motion(body);
    return [body.inertia * spin, body.mass * (position[0] * velocity[1] - position[1] * velocity[0])];
  });
  return [terms.reduce((sum, term) => sum + term), terms.reduce((sum, term) => sum + Math.abs(term), 0)];
}

test.each(SEEDS)("scene %s never gains energy on the ground", async (seed) => {
  const world = await worldOf(sceneOf(seed));
  const start = world.report().energy.total;
  runFor(world, 3, () => expect(world.report().energy.total).toBeLessThan(1.01 * start));
});

test.each(SEEDS)("scene %s keeps its momentum and angular momentum in free space", async (seed) => {
  const world = await worldOf(sceneOf(seed), FREE_SPACE);
  const start = world.report();
  const [angular, scale] = angularMomentumOf(world);
  runFor(world, 2, () => expect(world.report().energy.total).toBeLessThan(1.01 * start.energy.total));
  expect(world.report().momentum).toEqual(start.momentum.map((each) => expect.closeTo(each, 2)));
  expect(Math.abs(angularMomentumOf(world)[0] - angular)).toBeLessThan(0.005 * scale);
});

async function placesAfterASecond(entities, side) {
  const world = await worldOf(entities);
  runFor(world, 1);
  return entities
    .slice(0, SHAPES)
    .flatMap(({ id }) => [side * world.find(id).position[0], world.find(id).position[1]]);
}

const farthest = (places, others) => Math.max(...places.map((each, index) => Math.abs(each - others[index])));

test.each(SEEDS)("scene %s has a mirror image that moves as its mirror image", async (seed) => {
  const places = await placesAfterASecond(sceneOf(seed), 1);
  const difference = farthest(places, await placesAfterASecond(sceneOf(seed, -1), -1));
  // Rounding differs in a mirror, and chaos can magnify that. Then a tenth of a millimetre must do as much.
  const nudged = sceneOf(seed).map((each) =>
    each.position
      ? { ...each, position: [each.position[0], each.position[1] + (each.id % 2 ? 1e-4 : -1e-4)] }
      : each,
  );
  expect(difference).toBeLessThan(0.01 + farthest(places, await placesAfterASecond(nudged, 1)));
});
