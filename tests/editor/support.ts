import { expect, onTestFinished } from "vitest";
import { toWorld } from "../../src/base/vector.ts";
import { Runtime } from "../../src/runtime/runtime.ts";

export async function start(entities, world = {}) {
  const runtime = await Runtime.create({ world, entities });
  onTestFinished(() => runtime.dispose());
  const run = (type, fields = {}) => runtime.execute({ type, ...fields });
  const find = (id) => runtime.world.find(id);
  const all = (kind) => runtime.world.toScene().entities.filter((entity) => entity.kind === kind);
  const anchors = (id) => {
    const { a, b, anchorA, anchorB } = find(id);
    return [
      a === null ? anchorA : toWorld(find(a), anchorA),
      b === null ? anchorB : toWorld(find(b), anchorB),
    ];
  };
  return { runtime, run, find, all, anchors };
}

export const near = (values, digits = 4) =>
  values.map((value) => (Array.isArray(value) ? near(value, digits) : expect.closeTo(value, digits)));
