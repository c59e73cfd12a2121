// What a person makes belongs to the start, and what the simulation does belongs to the run.
import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { near, start } from "../editor/support.ts";

const BALL = { id: 1, kind: "circle", position: [0, 5], radius: 0.5 };
const SLIDER = { id: 1, kind: "box", position: [0, 5], size: [2, 1], velocity: [4, 0], spin: 1 };
const WEIGHTLESS = { gravity: [0, 0] };
const BAR = {
  id: 1,
  kind: "vertexObject",
  vertices: [
    [0, 5],
    [1, 5],
    [2, 5],
    [3, 5],
  ],
  rods: [
    [0, 1],
    [1, 2],
    [2, 3],
  ],
};
const GRID = {
  id: 1,
  kind: "sand",
  origin: [0, 0],
  size: [80, 80],
  fill: [{ element: "Sand", rect: [0, 1.5, 0.5, 2] }],
};

/** A scene that has run for half a second. */
async function running(entities, world = {}) {
  const editor = await start(entities, world);
  const { run, runtime } = editor;
  await run("step", { count: 60 });
  return {
    ...editor,
    add: (...added) => run("edit", { edit: { type: "add", entities: added } }),
    set: (id, values) => run("edit", { edit: { type: "set", ids: [id], values } }),
    /** Resets, and checks that the start was kept and that saving it gives the same run. */
    async reset(forcedStarts = 0) {
      const saved = await start([]);
      await saved.run("open", await run("saveStart", { name: ".jostle" }));
      await run("reset");
      expect(runtime.status.forcedStarts).toBe(forcedStarts);
      expect(saved.runtime.simulation.hash()).toBe(runtime.simulation.hash());
    },
  };
}

test("a drawing and a plot of it are in the start, as they were made", async () => {
  const { add, run, reset, find } = await running([BALL]);
  const [hill] = await add({ kind: "box", position: [4, 3] });
  await run("step", { count: 30 });
  const [plot] = await add({ kind: "plot", subjects: [hill], y: "speed" });
  await reset();
  expect([find(1).position, find(hill).position, find(plot).subjects]).toEqual([[0, 5], [4, 3], [hill]]);
});

test("the real start outlasts reopening, and undoing a reset", async () => {
  const { set, run, find } = await running([BALL]);
  await set(1, { density: 7 });
  const fallen = find(1).position;
  const { present, start: first } = await run("saveWork");
  for (const comeBack of [() => run("undo"), () => run("open", { bytes: present, start: first })]) {
    await run("reset");
    await comeBack();
    expect(find(1).position).toEqual(near(fallen));
    await run("reset");
    expect(find(1)).toMatchObject({ position: [0, 5], velocity: [0, 0], density: 7 });
  }
});

test("editing one script leaves the running variables out of the start", async () => {
  const scripts = {
    _score: "0",
    _kept: "0",
    text: "{ _score }",
    postStep: "(e)=>{ _score = _score + 1; _kept = 3 }",
  };
  const { run, set, reset, runtime } = await running([{ kind: "box", id: 1, scripts }]);
  await run("setSource", { ids: [1], name: "text", source: '{ "Score " + _score }' });
  await run("setSource", { ids: [1], name: "_kept", source: "3" });
  await set(1, { scripts: { ...runtime.simulation.find(1).scripts, _more: "1" } });
  expect(runtime.simulation.find(1).scripts._score).toBe("60");
  await reset();
  expect(runtime.simulation.find(1).scripts).toEqual({
    ...scripts,
    text: '{ "Score " + _score }',
    _kept: "3",
    _more: "1",
  });
});

test("a new name, new wiring, a register's value and the console's definitions are all kept", async () => {
  const register = { id: 2, kind: "logic" };
  const counter = { id: 3, kind: "logic", operation: "increment" };
  const shown = { id: 4, kind: "logic", operation: "display" };
  const world = {
    scripts: { steps: "0" },
    globals: { "Scene.postStep": "(e)=>{ Scene.my.steps = Scene.my.steps + 1 }" },
  };
  const { add, set, run, reset, find } = await running([BALL, register, counter, shown], world);
  await set(1, { name: "Ball" });
  const [sum] = await add({ kind: "logic", operation: "add", inputs: [2, 3] });
  await set(4, { inputs: [sum] });
  await set(2, { v: 5 });
  await run("script", {
    source: "Scene.my.x = 8; Scene.entityByID(1)._tag = 2; Scene.addBox { pos := [9, 9] }",
  });
  await reset();
  expect([find(1), find(2).v, find(3).v, find(4).inputs]).toMatchObject([
    { name: "Ball", position: [0, 5] },
    5,
    0,
    [sum],
  ]);
  const { value } = await run("script", { source: "[Scene.my.x, Scene.my.steps, Scene.entityByID(1)._tag]" });
  expect([value, find(sum + 1).position]).toEqual(["[8, 0, 2]", [9, 9]]);
});

test("typing one coordinate leaves the other as it started", async () => {
  const { set, reset, find } = await running([BALL]);
  await set(1, { position: [3, find(1).position[1]] });
  await reset();
  expect(find(1).position).toEqual([3, 5]);
});

test("a hinge to the background keeps its place on a body that has moved", async () => {
  const { add, reset, find, anchors } = await running([SLIDER], WEIGHTLESS);
  const { position, angle } = find(1);
  const [hinge] = await add({
    kind: "hinge",
    a: 1,
    at: [position[0] + Math.cos(angle), position[1] + Math.sin(angle)],
  });
  await reset();
  expect(anchors(hinge)).toEqual(
    near([
      [1, 5],
      [1, 5],
    ]),
  );
});

test.each(["hinge", "glue"])(
  "a new wheel that is fastened to a moved body by a %s goes back with it",
  async (way) => {
    const { add, run, reset, find } = await running([SLIDER], WEIGHTLESS);
    const { position, angle } = find(1);
    const at = [position[0] + Math.cos(angle), position[1] + Math.sin(angle)];
    const [wheel] = await add({ kind: "circle", position: at });
    if (way === "hinge") await add({ kind: "hinge", a: 1, b: wheel, at });
    else await run("edit", { edit: { type: "set", ids: [1, wheel], values: { body: 1 } } });
    await reset();
    expect([find(1).position, find(wheel).position]).toEqual(
      near([
        [0, 5],
        [1, 5],
      ]),
    );
  },
);

test("a rope stays where it was tied if it reaches, and otherwise goes back with its body", async () => {
  const { add, reset, find, anchors } = await running([{ ...SLIDER, spin: 0 }], WEIGHTLESS);
  const tied = (anchorB) => ({ kind: "rope", a: 1, anchorB });
  const [trailer] = await add({ kind: "circle", position: [5, 5] });
  const [slack, short] = await add(tied([0, 8]), tied([3, 5]), { kind: "rope", a: 1, b: trailer });
  await reset();
  expect([anchors(slack)[1], anchors(short)[1], find(trailer).position]).toEqual(
    near([
      [0, 8],
      [1, 5],
      [3, 5],
    ]),
  );
});

test("an anchor on a vertex that has moved holds it where it started", async () => {
  const { add, run, reset, find } = await running([BAR]);
  await add({ kind: "anchor", a: 1, vertexA: 0 });
  await reset();
  await run("step", { count: 60 });
  expect([...find(1).vertices.slice(0, 2)]).toEqual(near([0, 5], 2));
});

test("a machine is moved and turned in the start as a whole", async () => {
  const arm = { id: 2, kind: "box", position: [2, 5], size: [2, 0.2] };
  const { run, reset, find, anchors } = await running([
    SLIDER,
    arm,
    { id: 3, kind: "hinge", a: 1, b: 2, at: [1, 5] },
  ]);
  const pivot = [0, 1].map((axis) => (find(1).position[axis] + find(2).position[axis]) / 2);
  await run("transform", { ids: [1, 2], pivot, angle: Math.PI / 2, offset: [0, 1] });
  await reset();
  expect([find(1).position, find(2).position, ...anchors(3)]).toEqual(
    near([
      [1, 5],
      [1, 7],
      [1, 6],
      [1, 6],
    ]),
  );
});

test("a shape is cut in the start where it was cut", async () => {
  const { run, reset, all, find } = await running([{ ...SLIDER, spin: 0 }], WEIGHTLESS);
  const x = find(1).position[0] + 0.5;
  await run("cut", {
    path: [
      [x, 0],
      [x, 9],
    ],
  });
  await reset();
  const spans = all("polygon").map(({ position, rings }) => {
    const xs = rings[0].map(([corner]) => position[0] + corner);
    return [Math.min(...xs), Math.max(...xs)];
  });
  expect(spans).toEqual(
    near(
      [
        [-1, 0.5],
        [0.5, 1],
      ],
      2,
    ),
  );
});

test("vertices that are cut apart, erased or moved start where they did", async () => {
  const { run, reset, all, find } = await running([BAR]);
  const [first, , , last] = find(1).vertexIds;
  await run("transform", { ids: [1], vertexIds: [first], offset: [0, 0.5] });
  await run("erase", { ids: [1], vertexIds: [last] });
  await run("cut", {
    path: [
      [1.5, 0],
      [1.5, 9],
    ],
  });
  await reset();
  expect(all("vertexObject").map(({ vertices, velocity }) => [...vertices, ...velocity])).toEqual(
    near([
      [0, 5.5, 1, 5, 0, 0],
      [2, 5, 0, 0],
    ]),
  );
});

test("a shape that is turned into vertices starts where the shape did", async () => {
  const { run, reset, all } = await running([BALL]);
  await run("edit", { edit: { type: "act", id: 1, action: { type: "convert" } } });
  await reset();
  const heights = all("vertexObject")[0].vertices.filter((_, index) => index % 2 === 1);
  expect(heights.reduce((sum, y) => sum + y) / heights.length).toBeCloseTo(5, 1);
});

test("paint is added to the start, in which the sand has not fallen", async () => {
  const { run, reset, runtime } = await running([GRID]);
  const action = {
    element: "Wall",
    rings: [
      [
        [1, 1],
        [1.5, 1],
        [1.5, 1.5],
        [1, 1.5],
      ],
    ],
  };
  await run("edit", { edit: { type: "act", id: 1, action } });
  // The sand has left this place, so the eraser takes nothing.
  await run("edit", { edit: { type: "act", id: 1, action: { element: "Empty", path: [[0.2, 1.95]] } } });
  await reset();
  expect(runtime.world.stateOf(1).counts).toMatchObject({ Sand: 400, Wall: 400 });
  expect(runtime.world.query(1, { at: [0.2, 1.98] }).element).toBe("Sand");
});

test("a grid that is resized, grown and given other physics keeps its unfallen sand", async () => {
  const { set, run, reset, runtime } = await running([
    GRID,
    { id: 2, kind: "box", position: [0, 1], static: true, size: [1, 0.1], layers: 0 },
  ]);
  await set(1, { size: [90, 90] });
  await run("edit", {
    edit: { type: "act", id: 2, action: { type: "convert", to: "sand", element: "Wall" } },
  });
  await set(1, {
    physics: "element Empty 0 0 0 0 1 0 0 1\nelement Wall 9 9 9 0 0 9 0 1\nelement Sand 9 9 0 1 1 1 0 1\n",
  });
  await reset();
  expect(runtime.world.stateOf(1).counts).toMatchObject({ Sand: 400, Wall: 160 });
  expect(runtime.world.query(1, { at: [0.48, 1.98] }).element).toBe("Sand");
});

test("a loop in a reopened scene returns to the real start", async () => {
  const { run, find, runtime } = await running([BALL], { lastFrame: 40, onLastFrame: "loopAndReset" });
  const { present, start: first } = await run("saveWork");
  await run("open", { bytes: present, start: first });
  await run("play");
  for (let step = 0; step < 161; step++) runtime.advance(1 / 120);
  expect([runtime.world.time, find(1).position[1]]).toEqual(near([1 / 120, 5], 2));
});

test("deleting a thing leaves in the start what the run has destroyed", async () => {
  const others = [
    { id: 2, kind: "box", position: [3, 3] },
    { id: 3, kind: "plot", subjects: [1, 2] },
  ];
  const { run, reset, find } = await running([{ ...BALL, timeToLive: 0.1 }, ...others]);
  await run("erase", { ids: [2] });
  await reset();
  expect([find(1).timeToLive, find(2), find(3).subjects]).toEqual([0.1, undefined, [1]]);
});

const SPAWNING = {
  ...BALL,
  scripts: { postStep: "(e)=>{ Sim.tick == 5 ? Scene.addBox { pos := [5, 5] } : {} }" },
};

test("a joint to what only the run has made makes that moment the start, until it is undone", async () => {
  const { add, run, reset, find, runtime } = await running([SPAWNING]);
  const fallen = find(1).position;
  const [joint] = await add({ kind: "spring", a: 1, b: 2 });
  await run("step", { count: 20 });
  await reset(1);
  expect([find(1).position, find(joint).b, runtime.world.time]).toEqual([near(fallen), 2, 0.5]);
  await run("undo");
  await run("undo");
  await reset(1);
  expect([find(1).position, find(2), runtime.world.time]).toEqual([[0, 5], undefined, 0]);
});

test("a hinge between two bodies that start apart makes its moment the start", async () => {
  const { add, reset, find, anchors } = await running(
    [SLIDER, { id: 2, kind: "circle", position: [2, 8] }],
    WEIGHTLESS,
  );
  const [hinge] = await add({ kind: "hinge", a: 1, b: 2, at: find(1).position });
  await reset(1);
  expect(anchors(hinge)[0]).toEqual(near(anchors(hinge)[1]));
});

test("Start from here makes the present the start, and can be undone", async () => {
  const { run, reset, find } = await running([BALL]);
  const { position, velocity } = find(1);
  await run("startHere");
  await run("step", { count: 20 });
  await reset();
  expect([find(1).position, find(1).velocity]).toEqual(near([position, velocity]));
  await run("undo");
  await run("undo");
  await reset();
  expect(find(1).position).toEqual([0, 5]);
});

test("acting in the past brings along what was made later, and the saved run replays that", async () => {
  const { add, run, find, runtime } = await running([BALL]);
  const [hill] = await add({ kind: "box", position: [4, 3], static: true });
  await run("seek", { step: 10 });
  expect(find(hill)).toBeUndefined();
  const [other] = await add({ kind: "circle", position: [8, 3] });
  expect([find(hill).kind, find(other).kind, runtime.status.lastStep]).toEqual(["box", "circle", 10]);
  await run("step", { count: 20 });
  const hash = runtime.simulation.hash();
  await run("open", { bytes: await run("saveRun") });
  await run("seek", { step: 30 });
  expect(runtime.simulation.hash()).toBe(hash);
  await run("reset");
  expect([find(1).position, find(hill).position, find(other).position]).toEqual([
    [0, 5],
    [4, 3],
    [8, 3],
  ]);
});

test("what a remote program does during a run is play, apart from the properties that it sets", async () => {
  const { run, reset, find, runtime } = await running([BALL]);
  const edits = [
    { type: "add", entities: [{ kind: "box" }] },
    { type: "set", ids: [1], values: { density: 9, position: [7, 7] } },
    { type: "settings", values: { gravity: [0, -1] } },
    { type: "remove", ids: [1] },
  ];
  for (const edit of edits) await run("edit", { edit, isPlay: true });
  await run("script", { source: "Scene.addBox {}", isPlay: true });
  await reset();
  expect([runtime.world.entities.size, runtime.world.settings.gravity]).toEqual([1, [0, -1]]);
  expect(find(1)).toMatchObject({ density: 9, position: [0, 5] });
});

test("the saved start's view goes back with what it follows", async () => {
  const { add, run } = await running([SLIDER], WEIGHTLESS);
  await add({ kind: "group", name: "tracked", members: [1] });
  const { bytes } = await run("saveStart", { name: ".jostle", camera: { center: [2, 6], zoom: 50 } });
  expect(openFile(bytes).scene.camera.center).toEqual(near([0, 6]));
});

test("dragging a keyframed shape poses it, and moving it with other things takes its path along", async () => {
  const animation = { id: 2, kind: "animation", shape: 1, keyframes: [[0, 0, 5, 0]] };
  const { run, find } = await start([BALL, animation, { id: 3, kind: "box", position: [5, 1] }]);
  await run("transform", { ids: [1], offset: [2, 0] });
  expect(find(2).keyframes).toEqual([[0, 0, 5, 0]]);
  await run("transform", { ids: [1, 3], offset: [0, 1] });
  expect(find(2).keyframes).toEqual([[0, 0, 6, 0]]);
});

test("plotting one more quantity keeps the curve so far, even after a mistyped name", async () => {
  const { run, set, find } = await running([BALL, { id: 2, kind: "plot", subjects: [1], y: "speed" }]);
  await run("step", { count: 140 });
  const before = await run("samples", { id: 2 });
  for (const y of ["speed, nonsense", "speed, position.y"]) await set(2, { y });
  await run("step");
  const { numbers } = await run("samples", { id: 2 });
  const speeds = numbers.filter((_, index) => index % 3 === 1);
  expect(speeds.slice(0, -1)).toEqual(before.numbers.filter((_, index) => index % 2 === 1));
  expect([speeds.length, numbers[2], numbers.at(-1)]).toEqual([
    202,
    Number.NaN,
    expect.closeTo(find(1).position[1]),
  ]);
});

test("converting a shape across a grid's edge grows the grid, and loses no cell", async () => {
  const { run, runtime, find } = await start([
    GRID,
    { id: 2, kind: "box", position: [0, 1], size: [1, 0.5] },
  ]);
  await run("edit", {
    edit: { type: "act", id: 2, action: { type: "convert", to: "sand", element: "Wall" } },
  });
  expect([find(1).origin, find(1).size]).toEqual([
    [-0.5, 0],
    [100, 80],
  ]);
  expect(runtime.world.stateOf(1).counts).toMatchObject({ Sand: 400, Wall: 800 });
  expect(runtime.world.query(1, { at: [0.48, 1.98] }).element).toBe("Sand");
});
