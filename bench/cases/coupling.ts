import { createWorld } from "../../src/world/world.ts";
import { mixedParts } from "../../tests/coupling/mixed-scene.ts";
import type { BenchCase } from "../harness.ts";

export const cases: BenchCase[] = [
  {
    name: "coupling-overhead",
    peer: "its parts run apart",
    warmUp: 120,
    turnLength: 30,
    turns: 20,
    async prepare() {
      const { walls, ...made } = mixedParts();
      // Flow has rows of its own.
      const parts = Object.values(made).map((part) =>
        part.map((each) => (each.kind === "sand" ? { ...each, flow: false } : each)),
      );
      const mixed = await createWorld({ entities: [...walls, ...parts.flat()] });
      const apart = await Promise.all(parts.map((part) => createWorld({ entities: [...walls, ...part] })));
      return {
        ours: { run: () => mixed.step(), dispose: () => mixed.dispose() },
        peer: {
          run: () => apart.map((world) => world.step()),
          dispose: () => apart.map((world) => world.dispose()),
        },
        check() {
          // Run apart, the shapes fall to the ground. Here, sand, water and vertices bear all that do not roll over a wall.
          const heights = mixed
            .toScene()
            .entities.flatMap((each) =>
              each.kind === "box" || each.kind === "circle" ? each.position[1] : [],
            );
          if (heights.filter((height) => height > 1).length < 0.8 * heights.length)
            throw new Error("The parts did not meet.");
        },
      };
    },
  },
];
