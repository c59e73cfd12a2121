import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeText } from "../../src/base/bytes.ts";
import { InputError } from "../../src/base/errors.ts";
import { isShape } from "../../src/scene/kinds/shapes.ts";
import { saveScene } from "../../src/scene/scene.ts";
import { buildWater } from "../../src/scene/vertex-builders.ts";
import { pool, truss } from "../coupling/mixed-scene.ts";
import { mixedScene } from "../support/scenes.ts";
import { start } from "./support.ts";

const [BLOCK, MODEL, GRID, OVERLAPPING] = [8, 10, 11, 12];

const SCENE = [
  ...mixedScene().entities,
  truss(3, 2, [3, 1], { id: MODEL }),
  {
    id: GRID,
    kind: "sand",
    origin: [-2, 0],
    size: [160, 96],
    fill: [{ element: "Stone", rect: [1, 0, 1.5, 0.5] }],
  },
  { id: OVERLAPPING, kind: "circle", position: [1, 2.3], radius: 0.3, layers: 2 },
  pool(3.5, 0, 4.5, 0.5),
  { kind: "anchor", a: BLOCK, vertexA: 50 },
  { kind: "spring", a: MODEL, b: 1, atB: [2.5, 1], stiffness: 20, damping: 0.05 },
];

/** Chance seldom picks a whole object that has rods. */
const ON_BLOCK = { picks: [BLOCK - 1], wantsParts: false, steps: 1 };

const metres = fc.integer({ min: -24, max: 24 }).map((quarters) => quarters / 4);
const point = fc.tuple(metres, metres);
const factor = fc.constantFrom(-2, -1, 0.5, 1, 1.5);
const gesture = fc.record({
  at: point,
  to: point,
  scale: fc.tuple(factor, factor),
  picks: fc.array(fc.nat(), { minLength: 1, maxLength: 4 }),
  wantsParts: fc.boolean(),
  steps: fc.nat(4),
});

const act = (run, id, action) => run("edit", { edit: { type: "act", id, action } });
const modelOf = async (run, chosen) => encodeText(await run("copy", chosen));

/** Each is one gesture of the editor, on what is `chosen`. */
const EDITS = {
  move: ({ run, chosen, at, to }) => run("transform", { ...chosen, offset: at, angle: to[0] }),
  stretch: ({ run, chosen, at, scale }) => run("transform", { ...chosen, pivot: at, scale }),
  duplicate: ({ run, chosen, at }) => run("duplicate", { ...chosen, offset: at }),
  erase: ({ run, chosen }) => run("erase", chosen),
  freeze: ({ run, chosen }) => run("freeze", chosen),
  relax: ({ run, chosen }) => run("relax", chosen),
  sticks: ({ run }) => run("replaceRods", { ids: [BLOCK], with: "sticks" }),
  springs: ({ run, chosen }) => run("replaceRods", { ...chosen, with: "springs" }),
  parts: ({ run, chosen, at }) => run("changeParts", { ...chosen, values: { velocity: at, length: 0.2 } }),
  cut: ({ run, at, to }) => run("cut", { path: [at, to] }),
  union: ({ run, shapes }) => run("combine", { ids: shapes, operation: "union" }),
  subtract: ({ run, shapes }) => run("combine", { ids: shapes, operation: "subtract" }),
  intersect: ({ run }) => run("combine", { ids: [4, OVERLAPPING], operation: "intersect" }),
  reorder: ({ run, chosen, steps }) => run("reorder", { ...chosen, to: steps % 2 ? "front" : "back" }),
  paste: async ({ run, chosen, at }) => run("insert", { bytes: await modelOf(run, chosen), at }),
  merge: ({ run, original }) => run("merge", { bytes: original }),
  draw: ({ run, at }) => run("edit", { edit: { type: "add", entities: [{ kind: "circle", position: at }] } }),
  pour: ({ run, at: [x, y] }) =>
    run("edit", {
      edit: {
        type: "add",
        entities: [
          buildWater([
            [
              [x, y],
              [x + 0.5, y],
              [x, y + 0.5],
            ],
          ]),
        ],
      },
    }),
  group: ({ run, chosen }) =>
    run("edit", { edit: { type: "revise", add: [{ kind: "group", members: chosen.ids }] } }),
  glue: ({ run, shapes }) => run("edit", { edit: { type: "set", ids: shapes, values: { body: 1 } } }),
  gravity: ({ run, at }) => run("edit", { edit: { type: "settings", values: { gravity: at } } }),
  convert: ({ run, shapes, steps }) =>
    act(run, shapes[0] ?? 1, { type: "convert", to: ["vertexObject", "water", "sand"][steps % 3] }),
  paint: ({ run, at, to }) => act(run, GRID, { element: "Sand", path: [at, to] }),
  cellsToShape: ({ run }) => act(run, GRID, { type: "convert", at: [1.25, 0.25] }),
  connect: ({ run, steps }) =>
    act(run, BLOCK, { type: "connect", with: "stick", vertex: 0, other: 9, otherVertex: steps }),
  addMass: ({ run, at }) => act(run, MODEL, { type: "addMass", at }),
};

test("any run of edits, undone, restores the scene exactly, and redone, the edited one", async () => {
  const unmade = new Set(Object.keys(EDITS));
  const runs = fc.array(fc.tuple(fc.constantFrom(...unmade), gesture), { minLength: 6, maxLength: 14 });
  await fc.assert(
    fc.asyncProperty(runs, async (gestures) => {
      const { run, runtime } = await start(SCENE);
      const state = () => [runtime.world.hash(), saveScene(runtime.world.toScene())];
      const inputs = () => runtime.session.history.now.inputs;
      const original = await modelOf(run, await run("thingsWithin"));
      const states = [];
      let last = state();
      for (const [name, { picks, wantsParts, ...given }] of gestures) {
        await run("step", { count: given.steps });
        const some = (list) =>
          list.length > 0 ? [...new Set(picks.map((pick) => list[pick % list.length]))] : [];
        const { ids, vertexIds, massIds } = await run("thingsWithin", { wantsParts });
        const chosen = vertexIds
          ? { ids, vertexIds: some(vertexIds) }
          : massIds
            ? { ids, massIds: some(massIds) }
            : { ids: some(ids) };
        const shapes = some(
          runtime.world
            .toScene()
            .entities.filter(isShape)
            .map(({ id }) => id),
        );
        const [before, inputsBefore] = [state(), inputs()];
        const outcome = await EDITS[name]({ run, chosen, shapes, original, ...given }).catch(
          (error) => error,
        );
        if (outcome instanceof Error) {
          expect(outcome).toBeInstanceOf(InputError);
          expect(state()).toEqual(before);
        }
        if (inputs() > inputsBefore) {
          states.push(before);
          unmade.delete(name);
        }
        last = state();
      }
      for (const before of states.toReversed()) {
        await run("undo");
        expect(state()).toEqual(before);
      }
      expect(runtime.status.canUndo).toBe(false);
      for (const _ of states) await run("redo");
      await run("seek", { step: runtime.status.lastStep });
      expect(state()).toEqual(last);
    }),
    { seed: 8, numRuns: 30, examples: [[[["springs", ON_BLOCK]]]] },
  );
  // An edit that was always refused, or never changed anything, would prove nothing.
  expect([...unmade]).toEqual([]);
});
