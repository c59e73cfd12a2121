// Small files that ask for vast work. Each is refused by name, or cut short with a warning, within the caps.
import { expect, test } from "vitest";
import { pixelsPromisedBy } from "../../src/base/picture-size.ts";
import { Random } from "../../src/base/random.ts";
import { canvasHost } from "../../src/cli/canvas.ts";
import { encodeBmp } from "../../src/formats/picture/encode.ts";
import { scratchFolder } from "../support/cli.ts";
import { png } from "../support/pictures.ts";
import { simulationOf } from "../support/scripts.ts";
import { capped, many, packedZeros, refusalOf } from "./support.ts";

const RUN = ["run", "--steps", "1", "--threads", "1"];
const pathOf = (scene) => scratchFolder({ file: JSON.stringify({ jostle: 1, ...scene }) })("file");
const GRID = { id: 1, kind: "sand", size: [4096, 4096] };
const random = new Random(1);
const scattered = (count) => many(count, () => [random.next(), random.next()]);
const physics = (prefix) => many(250, (index) => `element ${prefix}_${index} 0 0 0 1 1 1 1 1`).join("\n");

test.each([
  [
    "fills",
    [{ ...GRID, fill: Array(20_000).fill({ element: "Sand", rect: [0, 0, 999, 999] }) }],
    /cells to fill/,
  ],
  ["tiny grids", Array(20_000).fill({ kind: "sand", size: [1, 1] }), /sand grids.* 64/],
  ["large grids", Array(5).fill({ kind: "sand", size: [4096, 4096] }), /sand cells.* 67,108,864/],
  [
    "rule tables",
    many(60, (index) => ({ kind: "sand", size: [1, 1], physics: physics(index) })),
    /pairs of elements/,
  ],
  ["ticks in a step", [{ ...GRID, tickRate: 10_000 }], /tick in one step/],
  ["shapes in one place", Array(10_000).fill({ kind: "box" }), /shapes in the same place/],
  [
    "vertices in one place",
    [{ kind: "vertexObject", vertices: packedZeros(4e5) }],
    /vertices in the same place/,
  ],
  ["attractors", many(20_000, (x) => ({ kind: "circle", position: [x, 1], attraction: 1 })), /that attract/],
  ["masses", Array(3).fill({ kind: "springModel", positions: packedZeros(1e6) }), /too many masses/],
  ["corners", [{ kind: "polygon", rings: [scattered(10_001)] }], /too many corners/],
  ["crossings", [{ kind: "polygon", rings: [scattered(3000)] }], /crosses itself/],
])("too many %s are refused by name", (_, entities, message) => {
  expect(refusalOf(pathOf({ entities }), RUN)).toMatch(message);
});

const STOPPED = /more work than the limit/;

test.each([
  ["adds large grids", "for(200, (i)=>{ Scene.addSand { size := [4096, 4096] } })", /too many sand cells/],
  ["edits a large grid", "for(9999, (i)=>{ it.walls = !it.walls; Scene.castRay([0, 0], [1, 1]) })", STOPPED],
  ["counts a large grid", "for(50000, (i)=>{ it.counts })", STOPPED],
  [
    "floods a large grid",
    'for(50000, (i)=>{ Scene.act(it, { element := "Wall"; flood := [1, 1] }) })',
    STOPPED,
  ],
  ["builds in vain", "for(9000, (i)=>{ Scene.buildOutline([[[0, 0], [99, 99], [99, 99.01]]]) })", STOPPED],
  ["heaps shapes", "for(10000, (i)=>{ Scene.addCircle {} })", /shapes in the same place/],
  [
    "makes spiky polygons",
    `ring := []; for(3000, (i)=>{ ring = ring ++ [[math.cos(i / 478.0), math.sin(i / 478.0)] * (1 + i % 2)] });
     for(400, (i)=>{ Scene.addPolygon { pos := [-5 * i, 9]; rings := [ring] } })`,
    STOPPED,
  ],
  [
    "starts itself again",
    'again := "Scene.edit { type := \\"settings\\"; values := { startup := { more := again } } }"; eval(again)',
    /more is not run/,
  ],
])("a script that %s is stopped", (name, source, message) => {
  const entities = name.includes("a large grid") ? [GRID] : [];
  const startup = { program: `it := Scene.entityByID(1); ${source}` };
  const { status, stderr } = capped("run", "--steps", "0", pathOf({ world: { startup }, entities }));
  expect([status, stderr]).toEqual([0, expect.stringMatching(message)]);
});

const mirror = (y, angle) => ({ kind: "plane", position: [0, y], angle, refractiveIndex: "inf" });

test.each([
  [
    "masses in one place",
    [{ kind: "springModel", collisions: true, positions: packedZeros(2e5) }],
    /misses collisions/,
  ],
  ["tiny steps", [{ kind: "springModel", positions: packedZeros(2e5), timeStep: 1e-9 }], /runs slow/],
  [
    "plots of a large grid",
    [GRID, ...Array(300).fill({ kind: "plot", subjects: [1], y: "counts.Sand" })],
    /^$/,
  ],
  [
    "lasers between mirrors",
    [
      mirror(1, Math.PI / 2),
      mirror(2, -Math.PI / 2),
      ...Array(3000).fill({ kind: "laser", anchor: [0, 1.5], angle: 1.57, maxRays: 10_000, range: 1e5 }),
    ],
    /^$/,
  ],
])("a step with %s ends", (_, entities, message) => {
  expect(capped(...RUN, pathOf({ entities }))).toEqual({ status: 0, stderr: expect.stringMatching(message) });
});

test("a step whose contacts would fill the memory is refused, and a snapshot brings the world back", async () => {
  const { simulation, world } = await simulationOf({ entities: [{ kind: "circle", position: [0, 99] }] });
  const start = simulation.snapshot();
  const entities = [
    ...Array(2500).fill({ kind: "box", static: true, size: [50, 50] }),
    ...many(2500, (index) => ({
      kind: "circle",
      radius: 0.05,
      position: [(index % 50) / 5, 1 + index / 250],
    })),
  ];
  simulation.edit({ type: "add", entities });
  for (const _ of ["first", "again"])
    expect(() => simulation.step()).toThrow(/contacts pass the limit of \d+ MB/);
  simulation.restore(start);
  simulation.step(120);
  expect(world.find(1).velocity[1]).toBeCloseTo(-9.81, 2);
});

test("one stroke cannot paint without end", async () => {
  const { simulation } = await simulationOf({ entities: [{ id: 1, kind: "sand" }] });
  const action = { element: "Sand", size: 4096, path: many(100_000, (index) => [index % 2, 1]) };
  expect(() => simulation.edit({ type: "act", id: 1, action })).toThrow("too many sand cells to paint");
});

test("a texture is measured before it is decoded", () => {
  const { canvas } = canvasHost.createContext(300, 70);
  const files = [["png"], ["jpeg"], ["gif"], ["webp", 50], ["webp", 100]].map((form) =>
    canvas.encodeSync(...form),
  );
  const bmp = encodeBmp({ width: 300, height: 70, rgba: new Uint8Array(4 * 21_000) });
  expect([...files, bmp].map(pixelsPromisedBy)).toEqual(Array(6).fill(21_000));
  expect(pixelsPromisedBy(files[1].subarray(0, 9))).toBeUndefined();

  const vast = Buffer.from(png(1, 1, () => [0, 0, 0]));
  for (const offset of [16, 20]) vast.writeUInt32BE(30_000, offset);
  const path = pathOf({
    entities: [{ kind: "box", texture: "vast" }],
    textures: { vast: vast.toString("base64") },
  });
  expect(capped("render", path, "-o", `${path}.png`).stderr).toContain(
    '"vast" cannot be read, or is too large',
  );
});
