import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { WATER_SPACING } from "../../src/scene/kinds/water.ts";
import { type Bin, FRAME_SECONDS, floorAndWallsOf, GRAVITY } from "../scenes.ts";

/** LiquidFun's particles rest three quarters of a diameter apart. */
const RADIUS = WATER_SPACING / 0.75 / 2;

/** As many as LiquidFun's own `b2CalculateParticleIterations` advises. */
export const ADVISED_ITERATIONS = Math.ceil(Math.sqrt(GRAVITY / (0.01 * RADIUS)) * FRAME_SECONDS);

/** The SIMD build of `liquidfun-wasm`, filled with water. */
export async function liquidFun(
  bin: Bin,
  iterations: number,
): Promise<{ run(): void; points(): Float32Array }> {
  const require = createRequire(import.meta.url);
  const build = require.resolve("liquidfun-wasm").replace(/entry\.js$/, "Box2D.simd");
  const api = await require(`${build}.js`)({ wasmBinary: readFileSync(`${build}.wasm`) });
  const world = new api.b2World(new api.b2Vec2(0, -GRAVITY));
  const ground = world.CreateBody(new api.b2BodyDef());
  for (const { center, size } of floorAndWallsOf(bin)) {
    const shape = new api.b2PolygonShape();
    shape.SetAsBox(size[0] / 2, size[1] / 2, new api.b2Vec2(...center), 0);
    ground.CreateFixture(shape, 0);
  }
  const definition = new api.b2ParticleSystemDef();
  definition.radius = RADIUS;
  const system = world.CreateParticleSystem(definition);
  const particle = new api.b2ParticleDef();
  for (const point of bin.points) {
    particle.position.Set(...point);
    system.CreateParticle(particle);
  }
  return {
    run: () => world.Step(FRAME_SECONDS, 1, 1, iterations),
    points: () =>
      new Float32Array(api.HEAPF32.buffer, api.getPointer(system.GetPositionBuffer()), 2 * bin.points.length),
  };
}
