// Every kind of entity, through every operation that must keep what is attached in place.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { distance } from "../../src/base/vector.ts";
import { openFile } from "../../src/formats/index.ts";
import { pointsOf } from "../../src/runtime/editing/outlines.ts";
import { kindOf, kinds } from "../../src/scene/kinds/index.ts";
import { FORMAT_VERSION } from "../../src/scene/migrations.ts";
import { readScene, saveScene } from "../../src/scene/scene.ts";
import { sitesOf } from "../../src/scene/site.ts";
import { FREE_SPACE } from "../support/measure.ts";
import { near, start } from "./support.ts";

const SAMPLE = openFile(
  readFileSync(new URL(`../scene/versions/${FORMAT_VERSION}.jostle`, import.meta.url)),
).scene;

/** Where each of an entity's sites is in the world. */
const sitePoints = (world, id) =>
  sitesOf(world.find(id), (held) => world.find(held)).flatMap((site) =>
    site.on === null && !site.at ? [] : [world.positionOf(site)],
  );

/** Points that an entity lies at. A scale gives water other particles, so only their middle can be followed. */
function placeOf(world, id) {
  const entity = world.find(id);
  if (kindOf(entity).sites.length > 0) return sitePoints(world, id);
  if (entity.kind === "sand")
    return [entity.origin.map((corner, axis) => corner + (entity.size[axis] * entity.cellSize) / 2)];
  if (entity.kind === "atmosphere")
    return [entity.origin.map((corner, axis) => corner + entity.size[axis] / 2)];
  const points = pointsOf(entity);
  if (entity.kind !== "water") return points;
  return [[0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis] / points.length, 0))];
}

function expectSound(runtime) {
  const warnings = [];
  readScene(saveScene(runtime.world.toScene()), (warning) => warnings.push(warning));
  runtime.world.step(3);
  expect([...warnings, runtime.world.totals().kinetic]).toEqual([expect.toSatisfy(Number.isFinite)]);
}

test("the sample has every kind", () => {
  expect(new Set(SAMPLE.entities.map(({ kind }) => kind))).toEqual(new Set(kinds.keys()));
});

describe("the whole sample", () => {
  const ids = SAMPLE.entities.map(({ id }) => id);

  test.each([
    ["mirrored", { scale: [-1, 1], pivot: [1, 0] }, ([x, y]) => [2 - x, y]],
    ["mirrored upside down", { scale: [1, -1], pivot: [0, 10] }, ([x, y]) => [x, 20 - y]],
    ["doubled", { scale: [2, 2] }, ([x, y]) => [2 * x, 2 * y]],
    ["stretched", { scale: [2, 1] }, ([x, y]) => [2 * x, y]],
    ["turned", { angle: Math.PI / 2, offset: [0, 20] }, ([x, y]) => [-y, x + 20]],
  ])("%s, has every entity and every site where it belongs", async (_name, transform, carry) => {
    const { runtime, run } = await start(SAMPLE.entities);
    const before = ids.map((id) => placeOf(runtime.world, id));
    await run("transform", { ids, ...transform });
    for (const [index, { id, kind }] of SAMPLE.entities.entries())
      expect(placeOf(runtime.world, id), `${kind} ${id}`).toEqual(near(before[index].map(carry), 3));
    expectSound(runtime);
  });

  test.each([
    ["mirrored twice", [-1, 1], [-1, 1]],
    ["doubled and halved", [2, 2], [0.5, 0.5]],
  ])("%s, has the strengths, limits and keys that it had", async (_name, there, back) => {
    const { runtime, run } = await start(SAMPLE.entities);
    const before = ids.map((id) => runtime.world.find(id));
    for (const scale of [there, back]) await run("transform", { ids, scale });
    for (const old of before) {
      const now = runtime.world.find(old.id);
      for (const [name, { type, unit }] of Object.entries(kindOf(old).properties)) {
        const label = `${name} of ${old.kind} ${old.id}`;
        // A stick's strength is a share, which stops at 1.
        if (name === "strength") continue;
        if (unit === "rad") expect(Math.cos(now[name] - old[name]), label).toBeCloseTo(1);
        else if (type === "number" && Number.isFinite(old[name]))
          expect(now[name], label).toBeCloseTo(old[name], 5);
        else if (["text", "choice", "boolean"].includes(type)) expect(now[name], label).toBe(old[name]);
      }
    }
  });

  test("copied, gives one more of each, on the copies", async () => {
    const { runtime, run } = await start(SAMPLE.entities);
    const copies = await run("duplicate", { ids, offset: [0, 30] });
    expect(copies.map((id) => runtime.world.find(id).kind)).toEqual(SAMPLE.entities.map(({ kind }) => kind));
    for (const [index, id] of copies.entries())
      expect(placeOf(runtime.world, id), `copy of ${ids[index]}`).toEqual(
        near(
          placeOf(runtime.world, ids[index]).map(([x, y]) => [x, y + 30]),
          3,
        ),
      );
    expectSound(runtime);
  });
});

const FITTING = 5;
/** Each is 3 m long about (0, 2). A cut at x = 0.5 leaves the id on the left, and the fitting is on the right. */
const PLANK = { id: 1, kind: "box", position: [0, 2], size: [3, 0.4], element: "Wood" };
const ROW = {
  id: 1,
  kind: "vertexObject",
  vertices: Array.from({ length: 16 }, (_, place) => [-1.5 + 0.2 * place + 0.05, 2]),
  rods: Array.from({ length: 15 }, (_, place) => [place, place + 1]),
};

const attachable = [...kinds.values()].filter(({ sites }) => sites.length > 0);
const holding = (name) => attachable.filter(({ sites }) => sites[0][name]).map((kind) => kind.name);

function fittingOn(kind, values) {
  const [{ on, anchor, vertex }, second] = kinds.get(kind).sites;
  const own = values.anchor ? { [anchor]: values.anchor } : { [vertex]: values.vertex };
  const far = second?.anchor === "anchorB" && {
    anchorB: ["spring", "rope", "pulley"].includes(kind) ? [1, 4] : [1, 2],
  };
  return {
    id: FITTING,
    kind,
    [on]: 1,
    ...own,
    ...far,
    ...(kind === "pulley" && { wheelA: [1, 3], wheelB: [2, 5] }),
  };
}

const CUTS = {
  knife: ({ run }) =>
    run("cut", {
      path: [
        [0.5, 1],
        [0.5, 3],
      ],
    }),
  async laser({ run, runtime }) {
    const [laser] = await run("edit", {
      edit: { type: "add", entities: [{ kind: "laser", at: [0.5, 3], angle: -Math.PI / 2, cuts: true }] },
    });
    runtime.world.step();
    runtime.world.edit({ type: "remove", ids: [laser] });
  },
};

function expectOnSmallerPiece(world, point) {
  const [{ on }] = sitesOf(world.find(FITTING), (id) => world.find(id));
  expect(on).not.toBe(1);
  expect(distance(sitePoints(world, FITTING)[0], point)).toBeLessThan(0.005);
}

describe.each(holding("anchor"))("a %s on a plank", (kind) => {
  const begin = () =>
    start([PLANK, fittingOn(kind, { anchor: [1, 0] }), { id: 6, kind: "group", members: [1] }], FREE_SPACE);

  test.each(Object.keys(CUTS))("stays on its piece when a %s cuts", async (tool) => {
    const editor = await begin();
    await CUTS[tool](editor);
    expectOnSmallerPiece(editor.runtime.world, [1, 2]);
    expectSound(editor.runtime);
  });

  test("goes to the nearest vertex when the plank is converted, or is named as lost", async () => {
    const { runtime, run, find } = await begin();
    const [object] = await run("edit", { edit: { type: "act", id: 1, action: { type: "convert" } } });
    expect(find(6).members).toEqual([object]);
    if (["slider", "pulley", "pen", "laser", "fan", "gauge"].includes(kind)) {
      expect(runtime.world.warnings).toEqual([`${kind} ${FITTING} is removed: only a shape can have one`]);
      return;
    }
    const successor = { hinge: "pin", fixjoint: "pin", thruster: "rocket" }[kind] ?? kind;
    expect(find(FITTING)).toMatchObject({ kind: successor, a: object });
    expect(distance(sitePoints(runtime.world, FITTING)[0], [1, 2])).toBeLessThan(0.1);
    expect(runtime.world.stateOf(FITTING).gap ?? 0).toBeLessThan(1e-6);
    expectSound(runtime);
  });

  test("is removed when the plank turns to water", async () => {
    const { runtime, run, find } = await begin();
    await run("edit", { edit: { type: "act", id: 1, action: { type: "convert", to: "water" } } });
    expect(find(FITTING)).toBeUndefined();
    expectSound(runtime);
  });
});

test.each(holding("vertex"))(
  "a %s on a vertex stays on it when the knife splits its object",
  async (kind) => {
    const editor = await start([ROW, fittingOn(kind, { vertex: 12 })], FREE_SPACE);
    await CUTS.knife(editor);
    expectOnSmallerPiece(editor.runtime.world, [0.95, 2]);
    expectSound(editor.runtime);
  },
);

test("a vertex's pin on a plank goes to the piece that a laser cuts off", async () => {
  const vertex = { id: 2, kind: "vertexObject", vertices: [[1, 2]] };
  const editor = await start([PLANK, vertex, { id: FITTING, kind: "pin", a: 2, b: 1 }], FREE_SPACE);
  await CUTS.laser(editor);
  expect(editor.find(FITTING).b).not.toBe(1);
  expect(editor.runtime.world.stateOf(FITTING).gap).toBeLessThan(0.001);
});

test("a hinged plank still swings from its hinge once it is vertices, and a glued one stays put", async () => {
  for (const kind of ["hinge", "fixjoint"]) {
    const short = { id: 1, kind: "box", position: [0, 3], size: [1, 0.4] };
    const { runtime, run } = await start([short, { kind, a: 1, at: [-0.3, 3] }]);
    const [object] = await run("edit", { edit: { type: "act", id: 1, action: { type: "convert" } } });
    runtime.world.step(45);
    const { position } = runtime.world.stateOf(object);
    expect(distance(position, [-0.3, 3])).toBeCloseTo(0.3, 0.7);
    expect(position[1] < 2.9, kind).toBe(kind === "hinge");
  }
});
