import { expect, onTestFinished, test } from "vitest";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { Runtime } from "../../src/runtime/runtime.ts";
import { kinds } from "../../src/scene/kinds/index.ts";
import { FREE_SPACE } from "../support/measure.ts";
import { simulationOf } from "../support/scripts.ts";

const reopened = (simulation) => simulationOf(openFile(saveFile(simulation.toScene()).bytes).scene);

test("every kind has its Scene.add function", async () => {
  const { simulation } = await simulationOf();
  const names = simulation.namesAfter(["scene"]).map((name) => name.toLowerCase());
  for (const kind of [...kinds.keys(), "laserPen"]) expect(names).toContain(`add${kind.toLowerCase()}`);
});

test("Algodoo's names and ours reach the same properties", async () => {
  const { named, evaluate } = await simulationOf();
  evaluate(`
    b := Scene.addBox { name := "b"; pos := [1, 2]; density := 3; size := [2, 1]; geomID := 7; _mine := 1 };
    b.colorHSVA = [240, 1, 1, 1]; b.ANGVEL = 2; b.velocity = b.vel + [1, 0]; b.collideSet = -1;
    Scene.addHinge { name := "h"; geom0 := 7; geom1 := 0; world0pos := [2, 2]; motorSpeed := 3 };
    Scene.addSpring { name := "s"; a := b; atA := b.pos; atB := [1, 5]; constant := 9 };
    Scene.addPen { name := "p"; pos := [1.5, 2] }`);
  const box = named("b");
  expect(box).toMatchObject({
    position: [1, 2],
    color: [0, 0, 1, 1],
    spin: 2,
    velocity: [1, 0],
    layers: 0xffff_ffff,
  });
  expect(named("h")).toMatchObject({ a: box.id, b: null, anchorA: [1, 0], motorSpeed: -3 });
  expect(named("s")).toMatchObject({ a: box.id, stiffness: 9, length: 3 });
  expect(named("p")).toMatchObject({ shape: box.id, anchor: [0.5, 0] });
  expect(evaluate("[b.mass, b.collideSet, b._mine, Scene.entityByGeomID(7) == b]")).toBe(
    "[6.0, -1, 1, true]",
  );
});

test.each([
  [{}, 3],
  [{ "Sim.solveIter": "30" }, 0],
])("with the imported settings %j, a bare `spin = 3` leaves the spin at %d", async (imported, spin) => {
  const scripts = { onClick: "(e)=>{ spin = 3; mass = 4; density = spin + mass }" };
  const { simulation, world } = await simulationOf({
    world: { imported },
    entities: [{ id: 1, kind: "box", scripts }],
  });
  simulation.click(1, [0, 0]);
  expect(world.find(1)).toMatchObject({ spin, density: 7 });
});

test("the keys that scripts want are listed, so that the app lets them through", async () => {
  const { simulation, evaluate } = await simulationOf();
  evaluate('Keys.bind("R", {}); Keys.isDown("left"); Scene.onKey = (e)=>{ e.keyCode == "space" }');
  expect(simulation.boundKeys().map(([key]) => key)).toEqual(["r", "left", "space"]);
});

test("a negative motor speed, set again and again, keeps its direction", async () => {
  const { world, evaluate } = await simulationOf({
    entities: [
      { id: 1, kind: "circle" },
      { id: 2, kind: "hinge", a: 1, motorSpeed: 1 },
    ],
  });
  evaluate("h := Scene.entityByID(2); h.motorSpeed = -3; h.motorSpeed = -4");
  expect(world.find(2).motorSpeed).toBe(-4);
  evaluate("h.ccw = false");
  expect(world.find(2).motorSpeed).toBe(4);
});

test("scripts reach vertices, settings and any edit", async () => {
  const { world, named, evaluate } = await simulationOf();
  evaluate(`
    v := Scene.addVertexObject { name := "v"; vertices := [[0, 1], [1, 1]]; rods := [[0, 1]] };
    v.pos = [2.5, 3]; Sim.gravityStrength = 2; Sim.airSwitch = true;
    Scene.edit { type := "move"; ids := [v]; offset := [0, 1] }`);
  expect([...named("v").vertices]).toEqual([2, 4, 3, 4]);
  expect(evaluate("v.vertices(1) ++ v.pos")).toBe("[3.0, 4.0, 2.5, 4.0]");
  expect(world.settings).toMatchObject({ gravity: [0, -2], air: true });
  expect(evaluate("Scene.removeEntity(v); [Scene.entities(), v.pos]")).toBe("[[], undefined]");
});

test("scripts build soft bodies and water, and paint and read sand", async () => {
  const { world, evaluate } = await simulationOf({
    entities: [{ id: 1, kind: "sand", origin: [0, 0], size: [40, 40] }],
  });
  const id = Number(
    evaluate("Scene.buildRectangle([0, 5], [1, 1], { spacing := 0.25; autoConnect := 0 }).id"),
  );
  expect(world.stateOf(id).position).toEqual([0, 5]);
  expect(world.find(id).rods).toHaveLength(0);
  expect(
    Number(evaluate("string.length(Scene.buildWater([[[2, 0], [3, 0], [3, 1], [2, 1]]]).particles)")),
  ).toBeGreaterThan(80);
  evaluate('Scene.act(1, { element := "Wall"; rings := [[[0, 0], [0.5, 0], [0.5, 0.5], [0, 0.5]]] })');
  expect(evaluate("[Scene.query(1, { at := [0.2, 0.2] }).element, Scene.entityByID(1).counts.Wall]")).toBe(
    '["Wall", 400.0]',
  );
});

test("a value that is refused fails its statement and changes nothing", async () => {
  const { simulation, world } = await simulationOf({ entities: [{ id: 1, kind: "circle" }] });
  const { faults } = simulation.run(
    "c := Scene.entityByID(1);\nc.radius = -1;\nc.pos = [NaN, 0];\nc.mass = 1;\nScene.applyForce(c, [+inf, 0])",
  );
  expect(faults.map(({ line }) => line)).toEqual([2, 3, 4, 5]);
  expect(world.find(1)).toMatchObject({ radius: 0.5, position: [0, 0] });
});

test("a live property follows its block until it is given a value", async () => {
  const { simulation, world, evaluate } = await simulationOf({
    entities: [{ id: 1, kind: "box", static: true, scripts: { text: '{ "tick " + Sim.tick }' } }],
  });
  evaluate("b := Scene.entityByID(1); b.angle = { size(0) * Sim.tick / 100 }");
  simulation.step(11);
  expect(world.find(1).text).toBe("tick 10");
  expect(world.find(1).angle).toBeCloseTo(0.1, 5);
  evaluate('b.text = "still"');
  simulation.step(2);
  expect(world.find(1).text).toBe("still");
});

test("a force acts for one step: Δv = F·t / m", async () => {
  const { simulation, world } = await simulationOf({
    world: FREE_SPACE,
    entities: [
      {
        id: 1,
        kind: "box",
        scripts: {
          postStep:
            "(e)=>{ Sim.tick <= 60 ? { Scene.applyForce(e.this, [6, 0]); friction = Sim.time } : {} }",
        },
      },
    ],
  });
  simulation.step(120);
  expect(world.find(1).velocity[0]).toBeCloseTo((6 * 0.5) / 2, 4);
});

test("all nine events arrive, with their fields", async () => {
  const say = (name, fields = "") => [name, `(e)=>{ print("${name}", e.this.name${fields}) }`];
  const { simulation, world, printed } = await simulationOf({
    world: FREE_SPACE,
    entities: [
      {
        ...{ id: 1, kind: "circle", name: "ball", velocity: [4, 0], timeToLive: 0.5 },
        scripts: Object.fromEntries([
          ...[say("onSpawn"), say("postStep"), say("update"), say("onClick", ", e.pos")],
          say("onKey", ', e.keyCode, e.pressed, Keys.isDown("A")'),
          say("onCollide", ", e.other.name, math.round(e.normal(0)), math.round(e.pos(0) * 2)"),
          say("onDie", ", radius"),
        ]),
      },
      {
        id: 2,
        kind: "box",
        name: "wall",
        position: [2, 0],
        size: [1, 9],
        static: true,
        scripts: Object.fromEntries([say("onHitByLaser", ", e.laser.name")]),
      },
      {
        id: 3,
        kind: "laser",
        name: "laser",
        at: [0, 3],
        scripts: Object.fromEntries([say("onLaserHit", ", e.geom.name")]),
      },
    ],
  });
  world.setKey("a", true);
  simulation.click(1, [0.25, 0]);
  simulation.step(10);
  const count = (line) => printed.filter((each) => each === line).length;
  expect([count("onSpawn ball"), count("postStep ball"), count("update ball")]).toEqual([1, 10, 5]);
  simulation.step(70);
  expect(world.warnings).toEqual([]);
  expect([...new Set(printed)].sort()).toEqual([
    "onClick ball [0.25, 0.0]",
    "onCollide ball wall 1.0 3.0",
    "onDie ball 0.5",
    "onHitByLaser wall laser",
    "onKey ball a true true",
    "onLaserHit laser wall",
    "onSpawn ball",
    "postStep ball",
    "update ball",
  ]);
});

const FOUNTAIN = `
  Scene.my.count = 0;
  next := { n := 0; ()=>{ n = n + 1 } }();
  tally := alloc; tally -> { hits := 0; note := ()=>{ hits = hits + 1 } };
  Keys.bind("r", { Scene.my.count = 0 });
  Scene.postStep = (e)=>{
    Sim.tick % 20 == 0 ? {
      number := next();
      Scene.my.count = Scene.my.count + 1;
      Scene.my.last = Scene.addCircle {
        pos := [rand.uniform01, 2]; vel := rand.direction2D * 3; radius := 0.2;
        onCollide := (e)=>{ tally.note(); name = "ball " + number }
      }
    } : {}
  }`;
const fountain = (seed = 1) => simulationOf({ world: { seed, startup: { fountain: FOUNTAIN } } });

test("chance comes from the seed", async () => {
  const places = [];
  for (const seed of [1, 1, 2]) {
    const { simulation, evaluate } = await fountain(seed);
    simulation.step(40);
    places.push(evaluate("Scene.my.last.pos"));
  }
  expect(places[1]).toBe(places[0]);
  expect(places[2]).not.toBe(places[0]);
});

test("a snapshot resumes scripts exactly, as often as it is restored", async () => {
  const { simulation, world, evaluate } = await fountain();
  simulation.step(110);
  const snapshot = simulation.snapshot();
  const outcome = () => {
    simulation.step(130);
    return [simulation.hash(), evaluate("[next(), tally.hits, Scene.my.last.pos]")];
  };
  const first = outcome();
  for (const _ of [1, 2]) {
    simulation.restore(snapshot);
    expect(outcome()).toEqual(first);
  }
  expect(world.warnings).toEqual([]);
});

test("the hash covers what scripts remember", async () => {
  const { simulation, evaluate } = await fountain();
  const before = simulation.hash();
  evaluate("next()");
  expect(simulation.hash()).not.toBe(before);
});

test("a saved scene keeps variables, objects, captured values, entities and key bindings", async () => {
  const first = await fountain();
  first.simulation.step(200);
  const hits = Number(first.evaluate("tally.hits"));
  const { simulation, world, evaluate, named } = await reopened(first.simulation);
  expect(evaluate("[Scene.my.count, next(), tally.hits, Scene.my.last.radius]")).toBe(
    `[10, 11, ${hits}, 0.2]`,
  );
  expect(named("ball 10")).toBeUndefined();
  world.setKey("r", true);
  simulation.step(200);
  expect(named("ball 10").id).toBe(Number(first.evaluate("Scene.my.last.id")));
  expect(Number(evaluate("tally.hits"))).toBeGreaterThan(hits);
  expect(evaluate("Scene.my.count")).toBe("10");
  expect(world.warnings).toEqual([]);
  const again = await reopened(simulation);
  expect(again.simulation.toScene().world.globals).toEqual(simulation.toScene().world.globals);
});

test("what scripts share is still shared after saving, time and again", async () => {
  let opened = await simulationOf();
  opened.evaluate(`
    score := alloc; score.points = 0; score.itself = score; Scene.my.scores = [score];
    ball := Scene.addCircle { name := "ball"; _score := score };
    other := alloc; other.points = 0; total := 0;
    wire := ()=>{
      count := 0;
      Scene.my.raise = ()=>{ count = count + 1; total = total + 10 };
      Scene.my.readers = [(step)=>{ ()=>{ count * step } }(2), ()=>{ count }]
    };
    wire()`);
  for (const round of [1, 2, 3]) {
    opened = await reopened(opened.simulation);
    opened.evaluate("score.points = score.points + 1; Scene.my.raise()");
    const scores = "Scene.my.scores(0).points, ball._score.points, score.itself.itself.points, other.points";
    expect(opened.evaluate(`[${scores}]`)).toBe(`[${round}, ${round}, ${round}, 0]`);
    expect(opened.evaluate("[Scene.my.readers(0)(), Scene.my.readers(1)(), total]")).toBe(
      `[${2 * round}, ${round}, ${10 * round}]`,
    );
    expect(opened.world.warnings).toEqual([]);
  }
});

test("a handler with a fault of syntax is reported and kept as written", async () => {
  const scripts = { postStep: "(e)=>{\n pos = [1, " };
  const { simulation, world } = await simulationOf({ entities: [{ id: 1, kind: "box", scripts }] });
  simulation.step(2);
  expect(world.warnings).toEqual([expect.stringMatching(/^box 1: postStep, line 2: expected/)]);
  expect(simulation.find(1).scripts).toEqual(scripts);
});

test("editing one script leaves the others' state, and a missing name removes its script", async () => {
  const scripts = { _n: "0", postStep: "(e)=>{ _n = _n + 1 }", onKey: "(e)=>{ 1 }" };
  const { simulation } = await simulationOf({ entities: [{ id: 1, kind: "box", scripts }] });
  simulation.step(3);
  const changed = { _n: simulation.find(1).scripts._n, postStep: "(e)=>{ _n = _n * 2 }" };
  simulation.edit({ type: "set", ids: [1], values: { scripts: changed } });
  simulation.step(1);
  expect(simulation.find(1).scripts).toEqual({ ...changed, _n: "6" });
});

async function runtimeOf(scene) {
  const runtime = await Runtime.create(scene);
  onTestFinished(() => runtime.dispose());
  return { runtime, send: (type, rest) => runtime.execute({ type, ...rest }) };
}

test("console commands are undone, redone and replayed", async () => {
  const { runtime, send } = await runtimeOf({});
  await send("script", { source: FOUNTAIN });
  await send("step", { count: 150 });
  await send("script", { source: "Scene.my.count = 100" });
  await send("step", { count: 150 });
  const { hash } = await send("report");
  await send("seek", { step: 30 });
  expect((await send("scene")).world.scripts.count).toBe("1");
  await send("seek", { step: 300 });
  expect((await send("report")).hash).toBe(hash);
  await send("undo");
  expect(runtime.simulation.toScene().world.scripts.count).toBe("7");
});

test("a reset does not repeat what onSpawn made, and a script can pause", async () => {
  const scripts = { onSpawn: "(e)=>{ Scene.addCircle {} }", postStep: "(e)=>{ Sim.running = Sim.tick < 3 }" };
  const { runtime, send } = await runtimeOf({ entities: [{ kind: "box", scripts }] });
  for (const _ of [1, 2]) {
    await send("play");
    expect(runtime.advance(0.1)).toBe(3);
    expect((await send("scene")).entities).toHaveLength(2);
    await send("reset");
  }
});

test("a press reaches the shape and the scene, and scripts can follow the pointer", async () => {
  const { runtime, send } = await runtimeOf({
    world: { globals: { "Scene.onClick": "(e)=>{ print(e.this, App.mousePos) }" } },
    entities: [
      { id: 1, kind: "box", position: [0, 2], scripts: { onClick: "(e)=>{ Scene.removeEntity(e.this) }" } },
    ],
  });
  for (const point of [
    [0, 2],
    [5, 5],
  ])
    expect(await send("grab", { point })).toBeUndefined();
  expect((await send("scene")).entities).toEqual([]);
  expect((await send("log")).lines.map(({ text }) => text)).toEqual([
    "Scene.entityByID(1) [0.0, 2.0]",
    "null [5.0, 5.0]",
  ]);
  expect(runtime.status.wantsPointer).toBe(true);
});
