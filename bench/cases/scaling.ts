import { openFile, saveFile } from "../../src/formats/index.ts";
import { readScene } from "../../src/scene/scene.ts";
import { createWorld } from "../../src/world/world.ts";
import type { BenchCase, Contender, Duel } from "../harness.ts";
import {
  boxesScene,
  chargeCloud,
  collidingBlocks,
  contenderOf,
  crates,
  dam,
  damScene,
  sandfall,
} from "../scenes.ts";

const FACTOR = 10;

/** Both worlds pass through the same moments, and the small one's time counts tenfold. */
function scaling(what: string, size: number, create: (size: number) => Promise<Contender>, turns = 10): Duel {
  return {
    name: `scaling-${what}`,
    peer: `a tenth of the ${what}, × ${FACTOR}`,
    peerWeight: FACTOR,
    warmUp: Math.ceil(turns / 2),
    turnLength: Math.ceil(turns / 5),
    turns,
    prepare: async () => ({ ours: await create(size), peer: await create(size / FACTOR) }),
  };
}

/** From the bytes of a file with so many boxes, and ten times as many vertices, to a world. */
async function opener(boxes: number): Promise<Contender> {
  const entities = [boxesScene(crates(boxes)), collidingBlocks(10 * boxes)].flatMap(
    (scene) => scene.entities,
  );
  const { bytes } = saveFile(readScene({ entities }));
  return { run: async () => (await createWorld(openFile(bytes).scene)).dispose() };
}

export const cases: BenchCase[] = [
  {
    name: "scaling",
    worstOf: [
      scaling("vertices", 65_536, (count) => contenderOf(collidingBlocks(count))),
      scaling("water", 40_000, (count) => contenderOf(damScene(dam(count)))),
      scaling("cells", 2048 * 2048, (count) => contenderOf(sandfall(count))),
      scaling("charges", 20_000, (count) => contenderOf(chargeCloud(count)), 5),
      scaling("file", 5000, opener, 5),
    ],
  },
];
