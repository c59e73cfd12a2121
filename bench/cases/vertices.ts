import type { VertexObject } from "../../src/scene/kinds/vertex-object.ts";
import { readScene } from "../../src/scene/scene.ts";
import { stepSeconds } from "../../src/scene/settings.ts";
import { createWorld } from "../../src/world/world.ts";
import { lattice } from "../../tests/support/scenes.ts";
import type { BenchCase } from "../harness.ts";
import { PlainVertices } from "../plain/vertices.ts";

/** Sixteen braced blocks of 64 × 64, so 65,536 vertices and 256,032 rods, that drift into each other in free space. */
function collidingBlocks(): object {
  const entities = Array.from({ length: 16 }, (_, index) => {
    const [column, row] = [index % 4, index >> 2];
    const velocity = [0.3 * (1.5 - column), 0.3 * (1.5 - row)];
    return lattice(64, 64, [8.02 * column + 0.03 * row, 8.02 * row + 0.03 * column], { velocity });
  });
  return { world: { gravity: [0, 0], groundPlane: false }, entities };
}

export const cases: BenchCase[] = [
  {
    name: "vertices-vs-plain",
    peer: "plain TypeScript",
    warmUp: 20,
    turnLength: 5,
    turns: 20,
    async prepare() {
      const scene = readScene(collidingBlocks());
      const world = await createWorld(scene);
      const plain = new PlainVertices(scene.entities as VertexObject[]);
      const startEnergy = world.report().energy.kinetic;
      return {
        ours: { run: () => world.step(), dispose: () => world.dispose() },
        peer: { run: () => plain.step(stepSeconds(scene.world), scene.world.gravity) },
        check() {
          const haveCollided = plain.pairCount > 0 && world.report().energy.kinetic < 0.9 * startEnergy;
          if (!haveCollided) throw new Error("The blocks did not collide.");
        },
      };
    },
  },
];
