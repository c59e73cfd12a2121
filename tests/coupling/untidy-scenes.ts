// Scenes as people draw them: every sort of matter, of any size and density, drawn over each other and joined at
// random, in a closed room. Nothing in them is a source of energy.
import { Random } from "../../src/base/random.ts";
import { createWorld } from "../../src/world/world.ts";
import { energyOf } from "../support/measure.ts";
import { lattice, SPACING } from "../support/scenes.ts";
import { pool, truss } from "./mixed-scene.ts";
import { cupRings, pointsOf } from "./support.ts";

const GRAVITY = 9.81;
/** Metres from the middle of the room to its walls. Its floor is at y = 0. */
const HALF_ROOM = 6;
/** m/s: the most at which things that overlap may part. */
const PARTING_SPEED = 2;
/** Of the energy that the scene could give up by falling to the floor. */
const ENERGY_TOLERANCE = 0.02;
/** Joules. Water that is made on a square lattice stirs a little as it settles. */
const SETTLING_ENERGY = 0.002;
/** Metres. A thin shape that is struck by a heavy one dents a wall for a few steps. It is lost if it is half way through. */
const DEEPEST_DENT = 0.25;
const SECONDS = 2;

export function diceOf(seed) {
  const random = new Random(seed);
  return {
    between: (least, most) => random.between(least, most),
    /** Each factor of ten is as likely as any other. */
    scale: (least, most) => least * (most / least) ** random.next(),
    count: (least, most) => Math.floor(random.between(least, most + 1)),
    pick: (list) => list[Math.floor(random.next() * list.length)],
  };
}

// A maker gives an entity about a point, with the half width and half height of a box around it.

function shape(dice, position, form, reach) {
  const isStatic = dice.between(0, 1) < 0.12;
  const entity = { position, density: dice.scale(0.05, 200), static: isStatic, ...form };
  return { entity, reach };
}

export const makers = {
  box(dice, position) {
    const size = [dice.scale(0.02, 5), dice.scale(0.02, 2)];
    const angle = dice.pick([0, dice.between(0, Math.PI)]);
    const [cosine, sine] = [Math.abs(Math.cos(angle)), Math.sin(angle)];
    const reach = [cosine * size[0] + sine * size[1], sine * size[0] + cosine * size[1]];
    return shape(dice, position, { kind: "box", size, angle }, [reach[0] / 2, reach[1] / 2]);
  },
  circle(dice, position) {
    const radius = dice.scale(0.01, 2.5);
    return shape(dice, position, { kind: "circle", radius }, [radius, radius]);
  },
  cup(dice, position) {
    const width = dice.scale(0.3, 3);
    const [ring] = cupRings(width, width, dice.scale(0.02, 0.1));
    const rings = [ring.map(([x, y]) => [x, y - width / 2])];
    return shape(dice, position, { kind: "polygon", rings }, [width / 2, width / 2]);
  },
  jelly: (dice, position) => block(dice, position, dice.count(2, 8), dice.count(2, 6)),
  rope: (dice, position) => block(dice, position, dice.count(2, 24), 1),
  grains(dice, position) {
    const { entity, reach } = block(dice, position, dice.count(1, 6), dice.count(1, 5));
    return { entity: { ...entity, rods: [] }, reach };
  },
  water(dice, [x, y]) {
    const reach = [0.05 * dice.count(1, 16), 0.05 * dice.count(1, 12)];
    return { entity: pool(x - reach[0], y - reach[1], x + reach[0], y + reach[1]), reach };
  },
  masses(dice, [x, y]) {
    const [columns, rows, spacing] = [dice.count(2, 4), dice.count(1, 3), dice.scale(7, 60)];
    const span = [columns, rows].map((count) => ((count - 1) * spacing) / 200);
    const springs = { stiffness: dice.scale(0.1, 1e6), damping: dice.scale(0.01, 1e3) };
    const properties = { ...springs, mass: dice.scale(0.1, 50) };
    const entity = truss(columns, rows, [x - span[0], y - span[1]], properties, spacing);
    return { entity, reach: span.map((half) => half + 0.1) };
  },
  sand(dice, [x]) {
    const reach = [dice.between(0.1, 0.8), dice.between(0.1, 0.5)];
    const fill = [
      { element: dice.pick(["Sand", "Water", "Wall"]), rect: [x - reach[0], 0, x + reach[0], 2 * reach[1]] },
    ];
    const entity = { kind: "sand", origin: [x - 1, 0], size: [40, 30], cellSize: 0.05, fill };
    return { entity: { ...entity, reactions: false }, reach, center: [x, reach[1]] };
  },
};

function block(dice, [x, y], columns, rows) {
  const span = [columns, rows].map((count) => ((count - 1) * SPACING) / 2);
  const vertexMass = dice.pick([0.02, dice.scale(0.05, 200) * SPACING * SPACING]);
  const entity = lattice(columns, rows, [x - span[0], y - span[1]], { vertexMass });
  return { entity, reach: span.map((half) => half + 0.05) };
}

/** A site of a thing, as the end "A" or "B" of a joint. A shape is held at `near` if that is given. */
function endOf(dice, { entity, center, reach }, end, near) {
  const on = { [end.toLowerCase()]: entity.id };
  if (entity.vertices) {
    const vertex = dice.count(0, entity.vertices.length - 1);
    return { point: entity.vertices[vertex], values: { ...on, [`vertex${end}`]: vertex } };
  }
  if (entity.positions) {
    const mass = dice.count(0, entity.positions.length - 1);
    const point = entity.positions[mass].map((part, axis) => entity.origin[axis] + part / 100);
    return { point, values: { ...on, [`mass${end}`]: mass + 1 } };
  }
  const point = near ?? center.map((part, axis) => part + dice.between(-0.7, 0.7) * reach[axis]);
  return { point, values: { ...on, [`at${end}`]: point } };
}

/** Every joint is made at rest: a pin has no gap, and a spring no stretch. */
function jointOf(dice, things) {
  const soft = things.filter(({ entity }) => entity.vertices || entity.positions);
  if (soft.length === 0) return [];
  const first = dice.pick(soft);
  const a = endOf(dice, first, "A");
  const others = things.filter((thing) => thing !== first && !["water", "sand"].includes(thing.entity.kind));
  const second = dice.pick([...others, ...others, undefined]);
  if (!second) return { kind: "anchor", ...a.values };
  const isShape = !soft.includes(second);
  const kind = dice.pick(isShape ? ["pin", "pin", "spring", "rope"] : ["spring", "rope"]);
  const b = endOf(dice, second, "B", kind === "pin" ? a.point : undefined);
  const spring = kind === "spring" && { stiffness: dice.scale(1, 1e5), damping: dice.scale(0.01, 10) };
  return { kind, ...a.values, ...b.values, ...spring };
}

const ROOM = [
  { position: [-HALF_ROOM - 0.25, HALF_ROOM], size: [0.5, 2 * HALF_ROOM + 1] },
  { position: [HALF_ROOM + 0.25, HALF_ROOM], size: [0.5, 2 * HALF_ROOM + 1] },
  { position: [0, 2 * HALF_ROOM + 0.25], size: [2 * HALF_ROOM + 1, 0.5] },
].map((wall) => ({ kind: "box", static: true, ...wall }));

function untidyScene(seed) {
  const dice = diceOf(seed);
  const names = Object.keys(makers);
  const things = [];
  for (let id = 1, count = dice.count(2, 6); id <= count; id++) {
    const name = dice.pick(names);
    // Loose vertices that overlap are meant to burst, so there is one heap at most.
    if (name === "grains" || name === "sand") names.splice(names.indexOf(name), 1);
    const x = dice.between(-0.8, 0.8);
    const rise = dice.between(0, 1.5);
    const shapeSeed = dice.count(0, 2 ** 30);
    const { reach } = makers[name](diceOf(shapeSeed), [x, 0]);
    const center = [x, reach[1] + rise];
    const thing = { center, ...makers[name](diceOf(shapeSeed), center) };
    things.push({ ...thing, entity: { ...thing.entity, id } });
  }
  const joints = Array.from({ length: dice.count(0, 4) }, () => jointOf(dice, things)).flat();
  const gravity = dice.pick([GRAVITY, GRAVITY, 0]);
  const entities = [...things.map(({ entity }) => entity), ...joints, ...ROOM];
  return { things, gravity, scene: { world: { gravity: [0, -gravity] }, entities } };
}

function massOf(world, { id, particles, positions, mass, static: isStatic }) {
  if (particles) return 0.01 * particles.length;
  if (positions) return 0.02 * mass * positions.length;
  return isStatic ? 0 : (world.report().entities.find((each) => each.id === id).mass ?? 0);
}

/** Joules to lift each thing clear of those that it overlaps, and to set it moving at the speed of parting. */
function partingEnergy(world, things, gravity) {
  let joules = 0;
  for (const thing of things) {
    const depths = things.flatMap((other) => {
      const room = [0, 1].map((axis) => thing.reach[axis] + other.reach[axis]);
      const offset = [0, 1].map((axis) => thing.center[axis] - other.center[axis]);
      const overlaps = other !== thing && offset.every((part, axis) => Math.abs(part) < room[axis]);
      return overlaps ? room[1] - offset[1] : [];
    });
    if (depths.length > 0)
      joules += massOf(world, thing.entity) * (gravity * Math.max(...depths) + PARTING_SPEED ** 2 / 2);
  }
  return joules;
}

const isInRoom = ([x, y], dent) => Math.abs(x) < HALF_ROOM + dent && y > -dent && y < 2 * HALF_ROOM + dent;

/** No vertex, particle or mass may so much as enter a wall. */
const isLost = (world, { id, density }) =>
  !pointsOf(world, id).every((point) => isInRoom(point, density ? DEEPEST_DENT : 0));

/** Runs a seed's scene, and returns the first thing that goes wrong, in words. */
export async function faultOf(seed) {
  const { things, gravity, scene } = untidyScene(seed);
  const world = await createWorld(scene);
  try {
    const start = energyOf(world);
    const allowed = ENERGY_TOLERANCE * start + partingEnergy(world, things, gravity) + SETTLING_ENERGY;
    const movers = things.map(({ entity }) => entity).filter(({ kind }) => kind !== "sand");
    while (world.time < SECONDS) {
      world.step(4);
      const when = `at ${world.time.toFixed(2)} s`;
      if (world.warnings.length > 0) return `${world.warnings[0]} ${when}`;
      if (!(energyOf(world) - start <= allowed))
        return `gains ${energyOf(world) - start} J of ${allowed} ${when}`;
      const lost = movers.find((entity) => isLost(world, entity));
      if (lost) return `${lost.kind} ${lost.id} is out of the room ${when}`;
    }
    return undefined;
  } finally {
    world.dispose();
  }
}
